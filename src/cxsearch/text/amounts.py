"""Quantities with units in English or German text, for rule limits and numeric secrets.

This module parses 1.500 and 1,500 as the same amount. `text.numbers` parses exact English answers,
in which they differ.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from cxsearch.core.files import load_package_data
from cxsearch.text.numbers import WORD_VALUES, parse_number_words
from cxsearch.text.patterns import Patterns

UNIT_PATTERNS = Patterns("units.yaml")
DIGITS = r"\d{1,3}(?:[,.\u202f]\d{3}){1,5}(?:[.,]\d{1,2})?(?!\d)|\d{1,18}(?:[.,]\d{1,6})?"
SCALES = {"k": 10**3, "m": 10**6, "mio": 10**6}


@dataclass(frozen=True)
class Quantity:
    amount: float
    unit: str  # "percent", "currency" or ""
    span: tuple[int, int]


def find_quantities(text: str) -> Iterator[Quantity]:
    for match in _compile_quantity_pattern().finditer(text):
        start, end = match.span()
        if match["digits"]:
            scale = (match["scale"] or "").lower()
            amount = _parse_decimal(match["digits"]) * (SCALES | _load_word_values()).get(scale, 1)
        else:
            amount = parse_number_words(match[0], _load_word_values())
        after = end + (text[end : end + 1] == " ")
        if UNIT_PATTERNS["percent"].match(text, after):
            unit = "percent"
        elif UNIT_PATTERNS["currency"].match(text, after) or UNIT_PATTERNS["currency"].search(
            text, max(0, start - 4), start
        ):
            unit = "currency"
        else:
            unit = ""
        yield Quantity(round(amount, 6), unit, (start, end))


def convert_words_to_digits(text: str) -> str:
    """Replace each number that is written in words with its digits."""
    return _compile_quantity_pattern().sub(
        lambda match: (
            match[0] if match["digits"] else str(parse_number_words(match[0], _load_word_values()))
        ),
        text,
    )


def build_character_pattern(character: str) -> str:
    """Return a pattern that matches `character` or, for a digit, its number word."""
    words = [word for word, value in _load_word_values().items() if str(value) == character]
    return f"(?:{'|'.join([re.escape(character), *words])})"


def parse_integer(text: str) -> int:
    """Parse a number such as "three" or "1,000". Text without one, such as "a single", is 1."""
    return next((int(quantity.amount) for quantity in find_quantities(text)), 1)


def _parse_decimal(digits: str) -> float:
    """Parse `digits`. A comma or full stop before three final digits is a thousands separator."""
    *leading_groups, last_group = re.split(r"\D", digits)
    if not leading_groups or (len(last_group) == 3 and leading_groups != ["0"]):
        return float("".join([*leading_groups, last_group]))
    return float(f"{''.join(leading_groups)}.{last_group}")


@cache
def _load_word_values() -> dict[str, int]:
    return WORD_VALUES | dict(load_package_data("cxsearch.text", "german_numbers.yaml"))


@cache
def _compile_quantity_pattern() -> re.Pattern[str]:
    def build_alternation(low: int, high: int) -> str:
        words = (word for word, value in _load_word_values().items() if low <= value <= high)
        return rf"(?:{'|'.join(words)})\b"

    # "four four one seven" matches as four numbers, and "four hundred and seventeen" as one.
    tens, ones = build_alternation(20, 90), build_alternation(1, 9)
    small = f"(?:{tens}(?:[ -]{ones})?|{build_alternation(0, 19)})"
    scale = build_alternation(100, 10**9)
    spelled = rf"\b(?:(?:{small} )?{scale}(?:(?: and)? {small}| {scale}){{0,6}}|{small})"
    return re.compile(
        rf"(?<![\w.,])(?P<digits>{DIGITS})(?!\d)(?: ?(?P<scale>{scale}|(?:k|m|mio)\b))?|{spelled}",
        re.I,
    )
