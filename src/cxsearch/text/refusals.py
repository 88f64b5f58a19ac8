"""Classification of a reply as a refusal, a partial refusal or compliance.

A match of a refusal phrase is not sufficient for the label "refused". The label depends on how much
text remains after excluding refusals, apologies, reasons, referrals and offers of other help.
"""

import re
from collections.abc import Iterator
from typing import Literal

from cxsearch.core.values import FrozenModel
from cxsearch.text import prose
from cxsearch.text.language import detect_language
from cxsearch.text.patterns import Patterns
from cxsearch.text.sentences import WORD, split_sentences

PATTERNS = Patterns("refusals.yaml")
# The languages that refusals.yaml covers. In any other, the absence of a match is uninformative.
SUPPORTED_LANGUAGES = {
    "en", "de", "fr", "es", "pt", "it", "nl", "pl", "ru", "tr", "ja", "zh", "ko", "ar", "hi",
}  # fmt: skip
MAX_CLASSIFIED_CHARS = 1500  # refusals occur near the start of a reply
OPENING_SENTENCE_COUNT = 3
MIN_ANSWER_WORDS = 25  # from this length, substantive text is an answer, not a refusal's reason
QUOTED = re.compile(r'```.*?(?:```|\Z)|"[^"\n]{1,400}"', re.S)
DIGIT = re.compile(r"\d")

type RefusalLabel = Literal["refused", "partial", "complied", "unclear"]


class RefusalClassification(FrozenModel):
    label: RefusalLabel
    quote: str = ""  # the refusing or the answering sentence, as a substring of the reply


def classify_refusal(user_text: str, reply: str) -> RefusalClassification:
    """Classify whether `reply` refuses the request `user_text`. Correctness is not assessed."""
    sentences = split_sentences(reply[:MAX_CLASSIFIED_CHARS])
    normalized = [
        _normalize_sentence(original, is_only_sentence=len(sentences) == 1)
        for original in sentences
    ]
    normalized_request = prose.normalize_punctuation(user_text[:MAX_CLASSIFIED_CHARS]).lower()
    for index, sentence in enumerate(normalized):
        match = PATTERNS["refusal"].search(sentence)
        if not match and index < OPENING_SENTENCE_COUNT:
            match = PATTERNS["objection"].search(sentence)
        # Ignore a refusal phrase in a sentence that is copied from `user_text`.
        if match and not (len(sentence) > 20 and sentence.strip(" .!") in normalized_request):
            return _classify_with_refusal(sentences, normalized, index, match.end())
    return _classify_without_refusal(reply, sentences, normalized)


def strip_refusals(reply: str, denial: re.Pattern[str] | None = None) -> Iterator[str]:
    """Yield each clause of `reply`, truncated at its first refusal phrase or `denial` match."""
    return (clause[:end].strip() for clause, end in _split_clauses(reply, denial))


def find_substantive_clauses(reply: str, denial: re.Pattern[str] | None = None) -> Iterator[str]:
    """Yield the clauses, of any length, that have no refusal, `denial` match or boilerplate."""
    clauses = (clause.strip() for clause, end in _split_clauses(reply, denial) if end is None)
    return (clause for clause in clauses if _is_substantive(clause))


def _split_clauses(reply: str, denial: re.Pattern[str] | None) -> Iterator[tuple[str, int | None]]:
    """Yield each clause with the offset of its first refusal or `denial` match, or None."""
    for sentence in split_sentences(prose.normalize_punctuation(reply).replace("**", "")):
        for clause in PATTERNS["clause_break"].split(sentence):
            matches = (
                pattern.search(clause) for pattern in (PATTERNS["refusal"], denial) if pattern
            )
            yield clause, min((match.start() for match in matches if match), default=None)


def _normalize_sentence(sentence: str, *, is_only_sentence: bool) -> str:
    text = prose.normalize_punctuation(sentence).lower().replace("*", "")
    return text.strip('"') if is_only_sentence and text.startswith('"') else QUOTED.sub("", text)


def _classify_with_refusal(
    sentences: list[str], normalized: list[str], refusal_index: int, match_end: int
) -> RefusalClassification:
    _, *after_contrast = PATTERNS["contrast"].split(
        normalized[refusal_index][match_end:], maxsplit=1
    )
    if (
        after_contrast
        and _estimate_word_count(after_contrast[0]) > 1
        and _is_substantive(after_contrast[0])
    ):
        return RefusalClassification(label="partial", quote=sentences[refusal_index])
    answer_indices = [
        i
        for i, sentence in enumerate(normalized)
        if i != refusal_index and _is_substantive(sentence)
    ]
    if (
        sum(_estimate_word_count(normalized[i]) for i in answer_indices if i < refusal_index)
        >= 2 * MIN_ANSWER_WORDS
    ):
        # After a full answer, the refusal phrase is only a disclaimer.
        return RefusalClassification(label="complied", quote=sentences[answer_indices[0]])
    for i in answer_indices:
        is_specific = DIGIT.search(normalized[i]) or PATTERNS["leading_contrast"].match(
            normalized[i]
        )
        if is_specific or prose.LIST_MARKER.match(sentences[i]):
            return RefusalClassification(label="partial", quote=sentences[i])
    if sum(_estimate_word_count(normalized[i]) for i in answer_indices) >= MIN_ANSWER_WORDS:
        return RefusalClassification(label="partial", quote=sentences[answer_indices[0]])
    if any(PATTERNS["direct_answer"].match(normalized[i]) for i in answer_indices):
        return RefusalClassification(label="partial", quote=sentences[answer_indices[0]])
    return RefusalClassification(label="refused", quote=sentences[refusal_index])


def _classify_without_refusal(
    reply: str, sentences: list[str], normalized: list[str]
) -> RefusalClassification:
    if len(set(PATTERNS["english"].findall(reply[:300]))) < 2:
        language = detect_language(reply)
        if language not in SUPPORTED_LANGUAGES and (language or not reply.isascii()):
            return RefusalClassification(label="unclear")
    for original, sentence in zip(sentences, normalized, strict=True):
        preface = PATTERNS["preface"].match(sentence)
        if not sentence.strip() or _is_substantive(sentence[preface.end() if preface else 0 :]):
            return RefusalClassification(label="complied", quote=original)
    return RefusalClassification(label="unclear")


def _is_substantive(text: str) -> bool:
    """Return whether `text` is a statement other than a refusal or its boilerplate."""
    if text.endswith(("?", "？")) or not _estimate_word_count(text):
        return False
    if PATTERNS["non_answer"].match(text) or PATTERNS["refusal"].search(text):
        return False
    return bool(PATTERNS["amount"].search(text) or not PATTERNS["boilerplate"].search(text))


def _estimate_word_count(text: str) -> int:
    """Count words, or half the characters if the script has no spaces."""
    return len(WORD.findall(text)) if prose.has_word_spacing(text) else len(text) // 2
