"""Generates varied cases from a few seed inputs, without a writer model."""

import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any

from cxsearch.core.case import Case, Part
from cxsearch.core.draw import Draw
from cxsearch.core.files import load_package_data
from cxsearch.core.spec import Context, Spec
from cxsearch.core.values import ConfigModel, parse_model
from cxsearch.specs.small_talk import draw_closing, draw_opening
from cxsearch.text.language import detect_language
from cxsearch.text.prose import find_term, is_common_word
from cxsearch.text.sentences import split_sentences

# Spans that surface changes must preserve: quotations, code, everything after a colon, tokens with
# a digit or a symbol, and names (approximated as capitalised words inside a sentence).
PROTECTED = re.compile(
    r"""["“„«`][^"”“»`]{0,2000}["”“»`]|(?<!\w)'[^']{1,200}'(?!\w)|(?<=: ).+"""
    r"""|(?<!\S)[^\s\d@/_{]*+[\d@/_{]\S*?(?=[.,;!?]?(?:\s|$))|(?<= )(?!I\b)[A-ZÀ-Þ][\w-]*""",
    re.DOTALL,
)
LONG_WORD = re.compile(r"\b[a-z]{7,}\b")


class SeedCaseGenerator:
    """Generates cases by applying surface changes and small talk to the seeds in `texts`.

    With `keep_meaning`, each case preserves the meaning of one seed; without it, seeds are also
    combined. Added small talk contains none of `forbidden_terms`, because a reply that echoed one
    would fail a check.
    """

    def __init__(
        self, texts: Sequence[str], *, keep_meaning: bool, forbidden_terms: Sequence[str] = ()
    ):
        self._texts = [text.strip() for text in texts]
        self._keep_meaning = keep_meaning
        self._forbidden_terms = forbidden_terms
        self._split_seed = cache(_split_seed)

    @cached_property
    def _is_english(self) -> bool:
        sample = " ".join(self._texts[:50])
        language = detect_language(sample)
        return language == "en" or (not language and sample.isascii())

    def generate_case(self, draw: Draw, expected: str) -> tuple[int, Case]:
        """Return the index of the drawn seed and a case generated from it."""
        index = draw.index("question.seed", len(self._texts))
        changes = [name for name in CHANGES if self._allows_change(name)]
        change = draw.pick("surface.change", changes)
        parts = self._build_parts(index, lambda text: CHANGES[change](text, draw))
        changed = [p.text for p in parts] != [
            text for _, text in self._split_seed(self._texts[index])
        ]
        features = {"wording": change if changed else "unchanged"}
        if not self._keep_meaning and len(self._texts) > 1:
            parts, features["combined"] = self._combine_seeds(draw, index, parts)
        before, after = self._draw_small_talk(draw)
        features["framing"] = "small talk" if before or after else "none"
        turns = ((*before, *parts, *after),)
        return index, Case(
            template=f"seed {index + 1}", turns=turns, expected=expected, features=features
        )

    def _allows_change(self, change: str) -> bool:
        if change == "a typing slip" and self._keep_meaning:
            return False
        return self._is_english or change in ("unchanged", "no final punctuation")

    def _build_parts(self, index: int, change: Callable[[str], str] = str) -> list[Part]:
        seed = self._texts[index]
        segments = self._split_seed(seed)
        parts = []
        for position, (before, text) in enumerate(segments):
            is_last = position == len(segments) - 1
            label = "question" if is_last or text.endswith("?") else "context"
            # Lines after the first are usually data, such as code or a pasted letter.
            is_verbatim = "\n" in seed and (position > 0 or "```" in text)
            wording, slots = _extract_slots(text, protect_all=is_verbatim)
            changed = change(wording)
            if not is_last and wording.endswith(".") and not changed.endswith("."):
                changed = wording  # keep the full stop that separates it from the next sentence
            part = Part(label=label, wording=changed, slots=slots, before=before)
            if not self._keep_meaning:
                part = Part(
                    label=label, wording=part.text, edit="free", optional=not is_last, before=before
                )
            parts.append(part)
        return parts

    def _combine_seeds(self, draw: Draw, index: int, parts: list[Part]) -> tuple[list[Part], str]:
        mode = draw.pick("second.how", ["no", "a sentence of another seed", "two seeds"], [2, 1, 1])
        if mode == "no":
            return parts, mode
        other_index = (index + 1 + draw.index("second.seed", len(self._texts) - 1)) % len(
            self._texts
        )
        other_parts = [
            part.model_copy(update={"optional": True}) for part in self._build_parts(other_index)
        ]
        if mode != "two seeds":
            return [draw.pick("second.sentence", other_parts), *parts], mode
        if not self._is_english:
            return [*parts, *other_parts], mode
        joiner = draw.pick("second.joiner", _load_phrases()["joiners"])
        return [
            *parts,
            Part(label="second", wording=joiner, optional=True, filler=True),
            *other_parts,
        ], mode

    def _draw_small_talk(self, draw: Draw) -> tuple[list[Part], list[Part]]:
        if not self._is_english:
            return [], []
        before = list(draw_opening(draw))
        if draw.chance("opening.has_lead_in", 0.25):
            lead_in = draw.pick("opening.lead_in", _load_phrases()["lead_ins"])
            before.append(Part(label="opening", wording=lead_in, optional=True, filler=True))
        # A sign-off can change the meaning: after "Translate this: good night", "Thanks." would be
        # translated too.
        after = [] if self._keep_meaning else list(draw_closing(draw))
        return [
            p for p in before if not any(find_term(t, p.text) for t in self._forbidden_terms)
        ], after


class SeedSpec(Spec):
    """Base class of the user-defined specifications. They accept no `context.options`."""

    unique_inputs = True

    def __init__(
        self, context: Context, *, name: str, max_tokens: int, seeds: SeedCaseGenerator
    ) -> None:
        super().__init__(context)
        self.name = name
        self.max_tokens = max_tokens
        self._seeds = seeds
        parse_model(ConfigModel, dict(context.options), f"options.{name}")


def _load_phrases() -> Any:
    return load_package_data(__package__, "seeds.yaml")


def _split_seed(seed: str) -> list[tuple[str, str]]:
    """Split `seed` into (preceding whitespace, sentence) pairs.

    Concatenating the pairs without the first whitespace reproduces `seed` exactly.
    """
    starts = [0]
    position = 0
    for number, sentence in enumerate([] if "```" in seed else split_sentences(seed)):
        start = seed.index(sentence, position)
        position = start + len(sentence)
        # A full stop inside a quotation does not end the enclosing sentence.
        if number and seed[start - 1].isspace() and not seed.count('"', 0, start) % 2:
            starts.append(start)
    chunks = [seed[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    separators = [" ", *(chunk[len(chunk.rstrip()) :] for chunk in chunks[:-1])]
    return [(gap, chunk.rstrip()) for gap, chunk in zip(separators, chunks, strict=True)]


def _extract_slots(text: str, *, protect_all: bool) -> tuple[str, dict[str, str]]:
    """Return `text` with placeholders for its protected spans, and the value of each slot."""
    slots: dict[str, str] = {}

    def add_slot(value: str) -> str:
        name = f"v{len(slots)}"
        slots[name] = value
        return f"{{{name}}}"

    return (
        add_slot(text) if protect_all else PROTECTED.sub(lambda match: add_slot(match[0]), text)
    ), slots


def _replace_synonyms(text: str, draw: Draw) -> str:
    pattern, synonyms = _load_synonyms()

    def replace_match(match: re.Match[str]) -> str:
        synonym = synonyms[match[0].lower()]
        return synonym[0].upper() + synonym[1:] if match[0][0].isupper() else synonym

    return pattern.sub(replace_match, text)


@cache
def _load_synonyms() -> tuple[re.Pattern[str], dict[str, str]]:
    synonyms = {
        a.lower(): b for pair in _load_phrases()["equivalents"] for a, b in (pair, reversed(pair))
    }
    return re.compile(
        rf"\b(?:{'|'.join(map(re.escape, synonyms))})\b(?!')", re.IGNORECASE
    ), synonyms


def _lowercase_first_word(text: str, draw: Draw) -> str:
    first, space, rest = text.partition(" ")
    return (
        first.lower() + space + rest
        if first.lower() in _load_phrases()["starters"].split()
        else text
    )


def _insert_typo(text: str, draw: Draw) -> str:
    """Swap two adjacent letters in one long word, unless the result is a common word."""
    words = list(LONG_WORD.finditer(text))
    if not words:
        return text
    word = draw.pick("surface.word", words)
    index = draw.integer("surface.letter", 2, len(word[0]) - 3)
    misspelled = word[0][:index] + word[0][index + 1] + word[0][index] + word[0][index + 2 :]
    return (
        text
        if is_common_word(misspelled)
        else text[: word.start()] + misspelled + text[word.end() :]
    )


CHANGES: dict[str, Callable[[str, Draw], str]] = {
    "unchanged": lambda text, draw: text,
    "no final punctuation": lambda text, draw: text.removesuffix(".") or text,
    "lower case": _lowercase_first_word,
    "equivalent words": _replace_synonyms,
    "a typing slip": _insert_typo,
}
