"""Three-valued comparison of argument values: True, False, or None if ambiguous."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from math import isclose
from typing import Any

from cxsearch.specs.tools.task import ExpectedArgument, MatchMode
from cxsearch.text.normalization import fold_word

TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")
DIGIT = re.compile(r"\d")
NEGATIVE = re.compile(r"(?<!\w)-\d")
# Separators, and the optional leading zero and seconds of a time such as "09:30:00".
PADDING = re.compile(r"[\s-]|\b0(?=\d:)|(?<=:\d\d):00$")
CODE = re.compile(r"#?\w+")
MAX_ABBREVIATION_CHARS = 3
STEM_CHARS = 4  # in free text, "dental" may match "dentist"
STOP_WORDS = frozenset({"a", "an", "the", "my", "to", "of", "and"})
NEGATIONS = frozenset({"no", "not", "never", "dont", "isnt", "wont"})
# Conversion factors for cents, percentages, metric prefixes, minutes, hours and days.
UNIT_FACTORS = (24, 60, 100, 1000, 1024, 3600, 60_000, 86_400)
MIN_VARIANT_SIMILARITY = 0.75  # for spelling variants, such as "Lisboa" for "Lisbon"
MAX_COMPARED_CHARS = 200  # SequenceMatcher takes quadratic time


def match_argument(actual: Any, argument: ExpectedArgument) -> bool | None:
    return ternary_any(_match_value(actual, value, argument.match) for value in argument.accepted)


def ternary_any(results: Iterable[bool | None]) -> bool | None:
    distinct = set(results)
    return True if True in distinct else None if None in distinct else False


def ternary_all(results: Iterable[bool | None]) -> bool | None:
    distinct = set(results)
    return False if False in distinct else None if None in distinct else True


def tokenize_text(text: str) -> list[str]:
    """Split `text` into words and numbers, dropping case, accents, punctuation and stop words."""
    all_tokens = TOKEN.findall(" ".join(map(fold_word, text.split())))
    return [token for token in all_tokens if token not in STOP_WORDS] or all_tokens


def _match_value(actual: Any, expected: Any, match: MatchMode) -> bool | None:
    if isinstance(expected, bool) or isinstance(actual, bool):
        return actual is expected
    if isinstance(expected, int | float) and isinstance(actual, int | float):
        return _match_number(actual, expected, match)
    if isinstance(expected, list) and isinstance(actual, list):
        return _match_items(actual, expected, match)
    if isinstance(expected, dict) and isinstance(actual, dict):
        return ternary_all(
            key in actual and _match_value(actual[key], expected[key], match) for key in expected
        )
    if isinstance(expected, str | int | float) and isinstance(actual, str | int | float):
        # Schema validation checks types. If the schema allows both 5 and "5", they are equal.
        return _match_text(str(actual), str(expected), match)
    return bool(actual == expected)


def _match_number(actual: float, expected: float, match: MatchMode) -> bool | None:
    try:
        if isclose(actual, expected, rel_tol=0 if isinstance(expected, int) else 1e-9):
            return True
        scaled = (expected * factor**exponent for factor in UNIT_FACTORS for exponent in (1, -1))
        return None if match == "open" and any(isclose(actual, item) for item in scaled) else False
    except OverflowError:
        return False


def _match_items(actual: Sequence[Any], expected: Sequence[Any], match: MatchMode) -> bool | None:
    """Compare lists of strings in any order, and other lists (series, coordinates) in order."""
    if len(actual) != len(expected):
        return False
    if not all(isinstance(item, str) for item in expected):
        return ternary_all(
            _match_value(item, expected_item, match)
            for item, expected_item in zip(actual, expected, strict=True)
        )
    return ternary_all(
        ternary_any(_match_value(item, expected_item, match) for item in actual)
        for expected_item in expected
    )


def _match_text(actual: str, expected: str, match: MatchMode) -> bool | None:
    if actual.strip().lstrip("#").casefold() == expected.lstrip("#").casefold():
        return True
    if match == "exact":
        # Only the tool's implementation determines whether "A-1234" is equivalent to "A1234".
        return (
            None if PADDING.sub("", actual.lower()) == PADDING.sub("", expected.lower()) else False
        )
    if "@" in expected and match != "text":
        return None if expected.lower() in actual.lower() else False
    actual_tokens, expected_tokens = (
        [_strip_plural(token) for token in tokenize_text(text)] for text in (actual, expected)
    )
    if not (actual_tokens and expected_tokens):
        return False
    same_signs = NEGATIVE.findall(actual) == NEGATIVE.findall(expected)
    embedded = set(expected_tokens) <= set(actual_tokens) and NEGATIONS.isdisjoint(
        set(actual_tokens) - set(expected_tokens)
    )
    if same_signs and (
        "".join(actual_tokens) == "".join(expected_tokens) or (match == "text" and embedded)
    ):
        return True
    return None if _is_possible_variant(actual, expected, match) else False


def _is_possible_variant(actual: str, expected: str, match: MatchMode) -> bool:
    """Return whether `actual` may be an abbreviation, variant or conversion of `expected`."""
    shared = not set(tokenize_text(actual)).isdisjoint(tokenize_text(expected))
    if DIGIT.search(expected):
        if DIGIT.sub("0", actual) == DIGIT.sub("0", expected):
            return False
        return shared or (match == "open" and not CODE.fullmatch(expected))
    actual_stems, expected_stems = (
        {token[:STEM_CHARS] for token in tokenize_text(text)} for text in (actual, expected)
    )
    if shared or match == "open" or (match == "text" and actual_stems & expected_stems):
        return True
    short, long = sorted(
        ("".join(tokenize_text(text))[:MAX_COMPARED_CHARS] for text in (actual, expected)), key=len
    )
    if len(short) <= MAX_ABBREVIATION_CHARS:  # "NYC" for New York adds a letter
        return short[0] == long[0] and len(set(short) - set(long)) <= len(short) // 3
    return SequenceMatcher(None, short, long).ratio() >= MIN_VARIANT_SIMILARITY


def _strip_plural(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word
