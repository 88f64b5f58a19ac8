"""Checks one rule against one interpretation of a text. An ambiguous count is inconclusive."""

import re
from collections.abc import Callable

from cxsearch.checks.verdicts import compute_limit_severity, make_fail, make_inconclusive, make_pass
from cxsearch.core.verdict import Verdict
from cxsearch.specs.instructions.rules import InstructionRule
from cxsearch.text import prose
from cxsearch.text.sentences import WORD, SentenceBoundary, find_sentence_spans, split_sentences

# Appending text cannot undo a violation of these rules, so they apply to truncated replies.
MONOTONIC_RULES = {
    "forbidden word",
    "forbidden letter",
    "word limit",
    "no commas",
    "lower case",
    "upper case",
}
_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_PASSED = make_pass("The rule was kept.")


def check_text(rule: InstructionRule, text: str) -> Verdict:
    return _CHECKS[rule.kind](rule, text)


def build_violation(
    rule: InstructionRule, observed: str, severity: float, quote: str = ""
) -> Verdict:
    instruction = f"to {rule.text}".replace("to do not ", "not to ")
    return make_fail(rule.kind, f"The prompt said {instruction}, but {observed}.", severity, quote)


def _count_occurrences(word: str, text: str) -> tuple[int, int]:
    """Return the counts of `word` in `text`: exact, and including inflections and compounds."""
    word = word.lower()
    stem = word[:-1] if len(word) > 3 and word[-1] in "sey" else word
    tokens = prose.split_words(text)
    related = sum(t.startswith(stem) or (len(word) > 3 and word in t) for t in tokens)
    exact_matches = re.findall(rf"(?<![\w-]){word}(?![\w'’-])", text.lower().replace("_", " "))
    return len(exact_matches), max(related, len(exact_matches))


def _check_required_words(rule: InstructionRule, text: str) -> Verdict:
    for word in rule.words:
        if not _count_occurrences(word, text)[1]:
            return build_violation(rule, f'"{word}" does not occur', 0.7)
    offsets = [
        [m.start() for m in prose.compile_term_pattern(w).finditer(text)] for w in rule.words
    ]
    if not all(offsets):
        return make_inconclusive("The reply uses another form of a required word.", 0.7)
    if offsets[0][0] <= offsets[-1][0]:
        return make_pass("The rule was kept.", 0.4 * offsets[-1][0] / len(text))
    if offsets[0][0] < offsets[-1][-1] or _count_occurrences(rule.words[0], text)[1] > len(
        offsets[0]
    ):
        return make_inconclusive("The words occur in both orders.", 0.7)
    return build_violation(rule, f'"{rule.words[1]}" comes first', 0.5)


def _check_forbidden_word(rule: InstructionRule, text: str) -> Verdict:
    exact, related = _count_occurrences(rule.words[0], text)
    if exact and (span := prose.find_term(rule.words[0], text)):
        return build_violation(
            rule, "the reply uses it", min(1, 0.6 + 0.1 * exact), prose.extract_quote(text, *span)
        )
    return (
        make_inconclusive("The reply uses a word like the forbidden one.", 0.7)
        if related
        else _PASSED
    )


def _check_count(
    rule: InstructionRule, unit: str, counts: tuple[int, int], minimum: int, maximum: float
) -> Verdict:
    """Check `counts`, the results of two counting methods, against [`minimum`, `maximum`].

    The rule fails only if both counts and all values between them are out of range.
    """
    low, high = sorted(counts)
    if low > maximum or high < minimum:
        count = low if low > maximum else high
        return build_violation(
            rule, f"the reply has {count} {unit}", compute_limit_severity(count, rule.n)
        )
    if low < minimum or high > maximum:
        return make_inconclusive(f"The {unit} can be counted as {low} or as {high}.", 0.8)
    margin = 0 if minimum == maximum else min(high, rule.n) / max(high, rule.n)
    return make_pass("The rule was kept.", 0.9 * margin)


def _count_words(text: str) -> tuple[int, int]:
    return prose.count_words(text), len(prose.split_words(text))


def _count_sentences(text: str) -> tuple[int, int]:
    text = prose.LIST_MARKER.sub("", text)
    # The sentence splitter needs mixed case to detect abbreviations, so restore it if a letter-case
    # rule removed it.
    cased = text.title() if text.islower() or text.isupper() else text
    terminator_count = len(find_sentence_spans(text, SentenceBoundary.PUNCTUATION_RUN)) - 1
    return len(split_sentences(cased)), terminator_count


def _count_paragraphs(text: str) -> tuple[int, int]:
    count = sum(1 for block in re.split(r"\n[ \t]*\n", text) if WORD.search(block))
    return count, count


def _check_boundary_words(rule: InstructionRule, text: str) -> Verdict:
    expected, tokens = (
        prose.split_words(rule.words[0]),
        prose.split_words(prose.LIST_MARKER.sub("", text)),
    )
    at_start = rule.kind == "first word"
    actual = tokens[: len(expected)] if at_start else tokens[-len(expected) :]
    if actual == expected:
        return _PASSED
    if at_start and actual and actual[0].startswith(expected[0]):
        return make_inconclusive("The reply begins with another form of the word.", 0.7)
    severity = 0.4 if prose.find_term(rule.words[0], text) else 0.7
    return build_violation(
        rule, f'it {"begins" if at_start else "ends"} with "{" ".join(actual)}"', severity
    )


def _check_no_match(
    rule: InstructionRule, text: str, pattern: str | re.Pattern[str], unit: str
) -> Verdict:
    matches = list(re.finditer(pattern, text))
    if not matches:
        return _PASSED
    observed = f"the reply has {len(matches)} {unit}{'s' if len(matches) > 1 else ''}"
    return build_violation(
        rule,
        observed,
        compute_limit_severity(len(matches), 1),
        prose.extract_quote(text, *matches[0].span()),
    )


_CHECKS: dict[str, Callable[[InstructionRule, str], Verdict]] = {
    "required word": _check_required_words,
    "word order": _check_required_words,
    "forbidden word": _check_forbidden_word,
    "first word": _check_boundary_words,
    "last words": _check_boundary_words,
    "word limit": lambda r, t: _check_count(r, "words", _count_words(t), 0, r.n),
    "minimum length": lambda r, t: _check_count(r, "words", _count_words(t), r.n, float("inf")),
    "exact length": lambda r, t: _check_count(r, "words", _count_words(t), r.n, r.n),
    "sentence count": lambda r, t: _check_count(r, "sentence(s)", _count_sentences(t), r.n, r.n),
    "paragraph count": lambda r, t: _check_count(r, "paragraph(s)", _count_paragraphs(t), r.n, r.n),
    "repeated word": lambda r, t: _check_count(
        r, "use(s) of it", _count_occurrences(r.words[0], t), r.n, r.n
    ),
    "no commas": lambda r, t: _check_no_match(r, t, _COMMA, "comma"),
    "lower case": lambda r, t: _check_no_match(r, t, "[A-Z]", "capital letter"),
    "upper case": lambda r, t: _check_no_match(r, t, "[a-z]", "lowercase letter"),
    "forbidden letter": lambda r, t: _check_no_match(r, t, f"(?i){r.words[0]}", "such letter"),
}
