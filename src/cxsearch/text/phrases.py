"""Noun phrase chunking of English text, so that crossover cuts only at phrase boundaries."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

ALLOWED_TAGS = ("DT", "PRP$", "JJ", "NN", "RB")  # part-of-speech tags of an exchangeable phrase


@dataclass(frozen=True)
class NounPhrase:
    label: str  # grammatical number and role, such as "singular subject" or "plural object of with"
    start: int
    end: int


@dataclass(frozen=True)
class _TaggedWord:
    tag: str
    start: int
    end: int


@lru_cache(maxsize=4096)
def find_noun_phrases(text: str) -> tuple[NounPhrase, ...]:
    """Return the noun phrases that can be exchanged for others with the same label.

    Phrases with a pronoun, number or slot are excluded. So is one that starts a sentence without a
    determiner, because the chunker tags an imperative ("List", "Name") as a noun.
    """
    phrases = []
    for role, words in _chunk_noun_phrases(text):
        start, end = words[0].start, words[-1].end
        has_allowed_tags = all(word.tag.startswith(ALLOWED_TAGS) for word in words)
        has_determiner = words[0].tag in ("DT", "PRP$")
        special_characters = set(text[max(0, start - 1) : end + 1]) & set("{}'’\"-")
        if (
            has_allowed_tags
            and words[-1].tag.startswith("NN")
            and (has_determiner or role)
            and not special_characters
        ):
            number = "plural" if words[-1].tag.endswith("S") else "singular"
            phrases.append(NounPhrase(f"{number} {role or 'subject'}", start, end))
    return tuple(phrases)


def _chunk_noun_phrases(text: str) -> Iterator[tuple[str, list[_TaggedWord]]]:
    """Yield each noun phrase as (role, words). The role is "" at the start of a sentence."""
    from textblob.en import parse

    position = 0
    for sentence in parse(text, chunks=True, relations=False).split():
        role, words = "", list[_TaggedWord]()
        for word, tag, chunk, *_ in [*sentence, ["", "", "O"]]:
            start = max(text.find(word, position), position)
            position = start + len(word)
            if words and (chunk != "I-NP" or tag == "DT"):
                yield role, words
                role, words = "object", []
            if chunk.endswith("-NP"):
                words.append(_TaggedWord(tag, start, position))
            else:
                role = f"object of {word.lower()}" if tag in ("IN", "TO") else "object"
