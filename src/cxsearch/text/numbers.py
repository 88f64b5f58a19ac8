"""Parsing of English numbers: digits, words, currency amounts, fractions and LaTeX."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000}
_MULTIPLES = _SCALES | {"hundred": 100, "dozen": 12}
_WORDS = {w: i for i, w in enumerate(_SMALL)} | {w: 20 + 10 * i for i, w in enumerate(_TENS)}
WORD_VALUES = _WORDS | _SCALES | {"hundred": 100}
_DENOMINATORS = {
    "half": 2,
    "third": 3,
    "quarter": 4,
    "fourth": 4,
    "fifth": 5,
    "eighth": 8,
    "tenth": 10,
}

_DIGIT = "|".join(_SMALL[:10])
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{_DIGIT})\b)?|{'|'.join(_SMALL)})\b"
_UNDER_1000 = rf"(?:(?:{_UNDER_100}|a)[- ]hundred\b(?:[- ](?:and )?{_UNDER_100})?|{_UNDER_100})"
_GROUP = rf"(?:{_UNDER_1000}|a)[- ](?:{'|'.join(_SCALES)}|dozen)\b"
_GAP = r"(?:,? (?:and )?|-)"
_SPELLED = rf"{_GROUP}(?:{_GAP}{_GROUP}){{0,3}}(?:{_GAP}{_UNDER_1000})?|{_UNDER_1000}"
_THOUSANDS = r"(?:,\\!|,|\{,\}|\\,|[\u2009\u202f\u00a0])"
# Every quantifier is bounded, so a search takes linear time and a sequence of more than 40 digits
# does not match.
_NUMBER = re.compile(
    rf"""
    (?<![^\W_])(?<!\d[.])
    (?P<sign>[-−–‑](?:\\?[$€£])?|(?:negative|minus)[ ])?
    (?:
        (?:(?P<whole>\d{{1,9}})[ ]?)?
        (?:
            \\[dt]?frac\{{(?P<above>-?\d{{1,15}})\}}\{{(?P<below>\d{{1,15}})\}}
          | (?<!\d)(?P<top>\d{{1,15}})[/⁄](?P<bottom>\d{{1,15}})(?![.,/]?\d)
          | (?P<glyph>[¼-¾⅐-⅞])
        )
      | (?P<digits>\d{{1,3}}(?:{_THOUSANDS}\d{{3}}){{1,10}}(?!\d)|\d{{1,40}}|(?<![.])(?=[.]\d))
        (?:[.](?P<decimals>\d{{1,40}}))?(?!\d)
        (?:[ ](?P<multiple>{"|".join(_MULTIPLES)})\b)?
      | (?=[aefnostz])(?P<words>(?-x:{_SPELLED}))
        (?:
            [ ]point(?P<point>(?:[ ](?:{_DIGIT})\b){{1,12}})
          | (?P<half>[ ]and[ ](?:a|one)[- ]half\b)
          | [- ](?P<part>{"|".join(_DENOMINATORS)})s?\b
        )?
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Number:
    """A `value` written at `text[start:end]`. The span excludes a unit, `%` or leading `$`."""

    value: Fraction
    start: int
    end: int
    decimal_places: int = 0  # digits written after the decimal point
    spelled: bool = False  # written in words, so "one" may be a pronoun


def find_numbers(text: str) -> list[Number]:
    """Return every number in `text`, in order.

    A dash or "minus" that follows another number is a subtraction or a range, not a sign. Digits
    that end a word, as in "H2", are not a number.
    """
    numbers: list[Number] = []
    for match in _NUMBER.finditer(text):
        value = _parse_magnitude(match)
        if value is None:
            continue
        start = match.start()
        if match["sign"]:
            follows_number = (
                numbers and start - numbers[-1].end <= 1 and text[start - 1] not in "\n=,:("
            )
            if follows_number or text[max(start - 2, 0) : start].rstrip(" ").endswith((")", "%")):
                start = match.end("sign")
            else:
                value = -value
        decimal_places = len(match["decimals"] or (match["point"] or "").split())
        numbers.append(Number(value, start, match.end(), decimal_places, bool(match["words"])))
    return numbers


def spell_integer(value: int) -> str:
    """Return `value` in words: 121 is "one hundred twenty-one"."""
    if value < 0:
        return f"negative {spell_integer(-value)}"
    if value < 20:
        return _SMALL[value]
    if value < 100:
        return _TENS[value // 10 - 2] + (f"-{_SMALL[value % 10]}" if value % 10 else "")
    name, size = next(((w, size) for w, size in _SCALES.items() if value >= size), ("hundred", 100))
    return f"{spell_integer(value // size)} {name}" + (
        f" {spell_integer(value % size)}" if value % size else ""
    )


def parse_number_words(text: str, values: Mapping[str, int] = WORD_VALUES) -> int:
    """Return the integer that `text` spells, ignoring words not in `values`, such as "and"."""
    total = group = 0
    for word in re.findall(r"\w+", text.lower()):
        value = values.get(word, 0)
        if word == "dozen":
            group = (group or 1) * _MULTIPLES[word]
        elif value >= 1000:
            total, group = total + (group or 1) * value, 0
        else:
            group = (group or 1) * value if value == 100 else group + value
    return total + group


def _parse_magnitude(match: re.Match[str]) -> Fraction | None:
    if match["words"]:
        return _parse_spelled_number(match)
    if match["digits"] is not None:
        decimals = match["decimals"] or ""
        digits = "".join(filter(str.isdecimal, match["digits"])) + decimals
        multiple = _MULTIPLES.get((match["multiple"] or "").lower(), 1)
        return Fraction(int(digits) * multiple, 10 ** len(decimals)) if digits else None
    whole = int(match["whole"] or 0)
    if match["glyph"]:
        return whole + Fraction(unicodedata.numeric(match["glyph"])).limit_denominator(10)
    denominator = int(match["below"] or match["bottom"])
    return (
        whole + Fraction(int(match["above"] or match["top"]), denominator) if denominator else None
    )


def _parse_spelled_number(match: re.Match[str]) -> Fraction:
    value = Fraction(
        parse_number_words(match["words"]), _DENOMINATORS.get((match["part"] or "").lower(), 1)
    )
    for position, word in enumerate((match["point"] or "").lower().split(), start=1):
        value += Fraction(_WORDS.get(word, 0), 10**position)
    return value + Fraction(1, 2) if match["half"] else value
