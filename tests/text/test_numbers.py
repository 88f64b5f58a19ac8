from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cxsearch.text.numbers import find_numbers, spell_integer


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,234 and 1,234,567.5", "1234 1234567.5"),
        ("3, 4,5 and 1,2345", "3 4 5 1 2345"),
        ("Twelve, then twenty-one, then forty two.", "12 21 42"),
        ("one hundred and five; a thousand; two dozen", "105 1000 24"),
        ("sixteen, sixty, seventy-seven, nineteen hundred", "16 60 77 1900"),
        ("three and four", "3 4"),
        ("two and a half, three point one four, two thirds", "2.5 3.14 2/3"),
        ("$5.50, -$3, $-4, .5 and 12%", "5.5 -3 -4 0.5 12"),
        ("3/4, 2 1/2, 1½, 12/5", "3/4 5/2 3/2 12/5"),
        ("10-3, 10 - 3, 10 -3, (4) -1", "10 3 10 3 10 3 4 1"),
        ("3 - 10 = -7 or −7", "3 10 -7 -7"),
        ("ten minus five; minus five; negative 2", "10 5 -5 -2"),
        (
            r"\boxed{1{,}234} \frac{3}{4} 2\tfrac{1}{2} 1\,000; -\frac{1}{2}",
            "1234 3/4 5/2 1000 -1/2",
        ),
        ("1.5 million", "1500000"),
        ("**42**. _7_ 5kg wait...8", "42 7 5 8"),
        ("someone often weighs H2O", ""),
        ("1/0", ""),
    ],
)
def test_parses_common_number_formats(text, values):
    assert [n.value for n in find_numbers(text)] == [Fraction(v) for v in values.split()]


def test_spans_and_decimal_places():
    text = "It costs $1,200.50, not twenty-one."
    price, word = find_numbers(text)
    assert (text[price.start : price.end], price.decimal_places, price.spelled) == (
        "1,200.50",
        2,
        False,
    )
    assert (text[word.start : word.end], word.spelled) == ("twenty-one", True)


@settings(derandomize=True, deadline=None)
@given(st.integers(-(10**14), 10**14))
def test_words_and_digits_round_trip(n):
    for text in (spell_integer(n), f"{n:,}", str(n)):
        assert [number.value for number in find_numbers(f"It is {text}.")] == [n]


def test_overlong_digit_sequence_is_not_a_number():
    assert find_numbers("9" * 200_000) == []
