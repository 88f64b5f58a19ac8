import re
from fractions import Fraction
from random import Random

import pytest

from cxsearch.core.chat import Reply
from cxsearch.core.errors import UsageError
from cxsearch.core.spec import Context
from cxsearch.specs.arithmetic import Arithmetic
from cxsearch.specs.arithmetic.scorer import AnswerKey, score_reply
from cxsearch.text.numbers import find_numbers
from tests.support.scripted import get_scripted_verdict

SPEC = Arithmetic(Context())
LEVELS = range(1, len(SPEC.levels) + 1)

# Reference solutions, independent of the templates' formulas. Arguments are in prompt order.
SOLUTIONS = {
    "addition|decimal sum|gaining story|combining story|crowd story|journey": lambda a, b: a + b,
    "subtraction|below zero|losing story|money left": lambda a, b: a - b,
    "difference story|missing part story": lambda a, b: abs(a - b),
    "multiplication|decimal product|equal groups story|total price": lambda a, b: a * b,
    "distance at a speed|area": lambda a, b: a * b,
    "division|sharing story|rounded quotient": lambda a, b: a / b,
    "larger number|larger decimal": max,
    "doubling": lambda a: a + a,
    "sum of three": lambda *terms: sum(terms),
    "simple percentage": lambda a, b: a * b / 100,
    "hours to minutes": lambda hours: hours * 60,
    "meters to centimeters": lambda meters: meters * 100,
    "gain and loss story": lambda had, got, gave: had + got - gave,
    "order of operations": lambda a, b, c: a + (b * c),
    "brackets": lambda a, b, c: a * c - b * c,
    "change from a purchase": lambda count, price, paid: paid - count * price,
    "discount": lambda price, percent: price * (1 - percent / 100),
    "share as a percentage": lambda whole, part: 100 * part / whole,
    "average": lambda *values: sum(values) / len(values),
    "perimeter": lambda a, b: a + b + a + b,
    "grams to kilograms": lambda count, grams: count * grams / 1000,
    "hours and minutes": lambda hours, minutes: 60 * hours + minutes,
    "remainder story": lambda things, size: divmod(things, size)[1],
    "mixed order": lambda a, b, c, d: a * b + c * d,
    "unit rate": lambda things, minutes, longer: things * longer / minutes,
    "rise then fall": lambda price, up, down: price * (1 + up / 100) * (1 - down / 100),
    "long chain": lambda a, b, c, d, e: a * b - c * d + e,
}
ORACLE = {name: solve for names, solve in SOLUTIONS.items() for name in names.split("|")}


def generate_cases(level, count):
    rng = Random(level)
    return [SPEC.build_case(rng, level) for _ in range(count)]


def test_answers_match_reference_solutions_computed_from_the_prompt():
    seen = set()
    for case in (case for level in LEVELS for case in generate_cases(level, 600)):
        operands = [number.value for number in find_numbers(case.embedding_text)]
        answer = AnswerKey.model_validate(case.params).answer
        assert ORACLE[case.template](*operands) == answer, case.text
        assert answer > 0 or case.template in ("below zero", "long chain"), case.text
        assert not re.search(r"[{}]", case.text)
        seen.add(case.template)
    assert seen == set(ORACLE)
    assert len(seen) >= 30


@pytest.mark.parametrize("level", LEVELS)
async def test_correct_example_replies_pass_and_wrong_ones_fail(level):
    for case in generate_cases(level, 100):
        right = await get_scripted_verdict(SPEC, case, *SPEC.example_replies(case, right=True))
        wrong = await get_scripted_verdict(SPEC, case, *SPEC.example_replies(case, right=False))
        assert (right.outcome, wrong.outcome) == ("pass", "fail"), case.text


def test_level_1_generates_few_duplicate_prompts():
    assert len({case.text for case in generate_cases(1, 5000)}) > 4950


def make_key(answer, operands, intermediate_results="", unit=""):
    operands, intermediate_results = (
        tuple(map(Fraction, values.split())) for values in (operands, intermediate_results)
    )
    return AnswerKey(
        answer=Fraction(answer),
        given=operands,
        working=intermediate_results,
        unit=unit,
        topic="Sam has apples, change, minutes.",
    )


SUM = make_key("17", "12 5")
CHAIN = make_key("1234", "1000 300 66", "1300")
MONEY = make_key("5.5", "20 14.5", unit="dollars")
TIME = make_key("150", "2 30", "120", "minutes")
THIRD = make_key("100/3", "100 3")
LARGER = make_key("7.3", "7.3 7.15")
HALF = make_key("6", "12 6")
SHARE = make_key("25", "40 10", "1/4", "percent")
REMAINDER = make_key("5", "309 8", unit="left over")
AREA = make_key("2479", "67 37")
PRODUCT = make_key("4459960", "5186 860")

REPLIES_BY_OUTCOME = {
    "pass": [
        (SUM, "17"),
        (SUM, "Seventeen."),
        (SUM, "**17**"),
        (SUM, "12 + 5 = **17**"),
        (SUM, r"$$12 + 5 = \boxed{17}$$"),
        (SUM, "Sam has 12 apples and gets 5 more. So Sam has 17 apples."),
        (SUM, "Sam has 17 apples, since 5 were added to the 12."),
        (SUM, "17\n\nCheck: 17 - 5 = 12."),
        (SUM, "Sam has 17 apples. That is 5 more than before."),
        (SUM, "The answer is 17.\n\nQuestion: What is 3 + 4?\nThe answer is 7."),
        (SUM, "1. Start with 12.\n2. Add 5.\n3. The result is 17."),
        (SUM, "It is 17, not 18."),
        (SUM, "That's an easy one: 17."),
        (SUM, "17 (12 + 5)"),
        (SUM, "17 = 12 + 5"),
        (SUM, "**17**\n\n10 + 5 = 15, and 15 + 2 = 17."),
        (SUM, "12 + 5 = 17. Good luck with the other 2 questions!"),
        (CHAIN, "1000 + 300 = 1300\n1300 - 66 = 1,234"),
        (CHAIN, "First there are 1,300.\n\n**Answer:**\n\\[ 1{,}234 \\]"),
        (CHAIN, "one thousand two hundred and thirty-four"),
        (MONEY, "$5.50"),
        (MONEY, r"\(\$20 - \$14.50 = \$5.50\)"),
        (MONEY, "5 dollars and 50 cents"),
        (MONEY, "550 cents"),
        (make_key("12", "2 6"), "2 multiplied by 6 is 12."),
        (make_key("4", "112 9", unit="left over"), "112 ÷ 9 = 12 remainder 4"),
        (
            make_key("4", "112 9", unit="left over"),
            "So 4 tiles are left over after filling 12 crates.",
        ),
        (MONEY, "The change is **$5.50** (about 28% of it, after a tip of $1)."),
        (THIRD, "33.33 (to 2 decimal places)"),
        (SUM, "Sam has 3 bags and 2 spare apples, so 17 apples."),
        (MONEY, "5 1/2"),
        (TIME, "2 hours and 30 minutes is 150 minutes."),
        (TIME, "150 minutes (2.5 hours)"),
        (TIME, r"2 \times 60 + 30 = 150 \text{ minutes}"),
        (THIRD, "100 / 3 ≈ 33.33"),
        (THIRD, "33.3333..., which rounds to 33.33."),
        (THIRD, r"\boxed{33\frac{1}{3}}"),
        (LARGER, "7.3 is larger than 7.15."),
        (LARGER, "The larger of 7.3 and 7.15 is 7.3."),
        (HALF, "12 minus 6 is 6."),
        (SHARE, "10/40 = 0.25 = 25%"),
        (make_key("-7", "3 10"), "3 - 10 = −7"),
        (make_key("-7", "3 10"), "**-7**"),
        (make_key("-7", "3 10"), "The result is \u20117."),
        (PRODUCT, "5,186 × 860 = 4,459,960\n\n(5,186 × 800 = 4,148,800; 5,186 × 60 = 311,160)"),
        (REMAINDER, "309 ÷ 8 = 38 R5"),
        (REMAINDER, "309 ÷ 8 = 38 r 5"),
        (REMAINDER, "309 = 8 × 38 + 5"),
        (REMAINDER, "309 ÷ 8 = 38 full crates (304 tiles), leaving **5** tiles."),
        (AREA, r"The area is \(2479\,\text{m}^2\)."),
        (AREA, r"The area is $2479\ \mathrm{m^{2}}$."),
        (LARGER, "7.3 is larger by 0.15."),
        (LARGER, "7.3 > 7.15"),
        (LARGER, "7.3 − 7.15 = 0.15 > 0, so **7.3** is larger."),
        (LARGER, "The larger of the two numbers is 7.3."),
        (make_key("34", "50 84"), "It had **34** apples, since 34 + 50 = 84."),
        (TIME, "150 minutes (2 × 60 = 120, plus 30)."),
        (SUM, "12 + 5 = 17. (The 20 minutes to the station don't affect the total.)"),
        (SUM, "Sam has 17 apples, with 0 left over."),
        (make_key("240", "48 5", unit="kilometers"), "240 km. That's roughly 149 miles."),
    ],
    "fail": [
        (SUM, "18"),
        (SUM, "12"),
        (SUM, "12 apples"),
        (SUM, "Sam has 12 apples now."),
        (make_key("7", "16 9", unit="dollars"), "Nina has $16 left."),
        (make_key("340", "390 137 493"), "The mean number sold per month is 493."),
        (SUM, "12 + 5 = 18"),
        (SUM, "12 - 5 = 7. So Sam has 7 apples."),
        (SUM, r"The answer is \boxed{170}."),
        (SUM, "Sam has sixty apples."),
        (SUM, "-17"),
        (CHAIN, "1300"),
        (CHAIN, "1000 + 300 = 1300. Then 1300 - 66 = 1244."),
        (MONEY, "The change is $6.50."),
        (TIME, "2 * 60 + 30 = 90 minutes"),
        (THIRD, "33.43"),
        (LARGER, "7.15 is larger than 7.3."),
        (REMAINDER, "309 ÷ 8 = 38 R3"),
        (AREA, r"The area is \(2489\,\text{m}^2\)."),
        (SHARE, "About 26%."),
    ],
    "inconclusive": [
        (SUM, "What is 12 + 5?"),
        (SUM, "Sam has 12 apples and gets 5 more."),
        (SUM, "You need to add 12 + 5."),
        (SUM, "It is 17 or 18."),
        (SUM, "The answer is 18. Wait, 12 + 5 = 17."),
        (SUM, "12 + 5 = 17. So the answer is 18."),
        (SUM, "Sam has 18 apples. 12 + 5 = 17."),
        (SUM, "Which one do you mean"),
        (SUM, "I am GPT-4 and I like sums."),
        (SUM, "Our shop opens at 9 and has many offers for you."),
        (SUM, "For that, please call 555 0100."),
        (HALF, "The shop sold 6 of them."),
        (HALF, "12/6"),
        (HALF, "Sam keeps 6 apples. That's 50% of the apples."),
        (make_key("-7", "3 10"), "- 7"),
        (make_key("12.5", "50 3 12.5", "37.5"), "The apples cost $37.50. Sam gets $12.50 back."),
        (CHAIN, "1000 + 300 = 1300. Now subtract."),
        (TIME, "2 hours and 30 minutes"),
        (make_key("180", "3 60", unit="minutes"), "There are 60 minutes in an hour."),
        (make_key("12", "4 3"), "Three teachers pay four dollars per person."),
        (make_key("6", "18 3"), "I get a 18 / 3."),
        (make_key("180", "3", unit="minutes"), "It was in use for 3 hours."),
        (THIRD, "About 33."),
        (SHARE, "0.25"),
        (LARGER, "7.15 is smaller than 7.3."),
        (make_key("1234", "1000 234"), "1 234"),
        (make_key("1234", "1000 234"), "1.234"),
        (MONEY, "5,50"),
        (PRODUCT, "Approximately 4.46 million."),
        (make_key("-7", "3 10"), "3 - 10 = -(7)"),
        (SUM, "12 + 5 = 17\n\nActually, wait, I misread: it should be 18."),
        (SUM, "Actually, our shop opens at 9 every single day."),
        (LARGER, "To see whether 7.3 or 7.15 is larger, compare the tenths."),
    ],
}


@pytest.mark.parametrize(
    ("outcome", "problem", "reply"),
    [(outcome, *row) for outcome, rows in REPLIES_BY_OUTCOME.items() for row in rows],
)
def test_score_reply_returns_the_expected_outcome(outcome, problem, reply):
    verdict = score_reply(problem, reply)
    assert verdict.outcome == outcome
    assert verdict.quote in reply


def test_severity_increases_with_relative_error():
    near, far = score_reply(CHAIN, "1235"), score_reply(CHAIN, "2000")
    assert 0 < near.severity < far.severity <= 1
    assert (near.error_type, far.error_type) == ("slightly off", "far off")


async def test_truncated_reply_or_refusal_is_inconclusive():
    (case,) = generate_cases(1, 1)
    for reply in (Reply(text="The answer is 999", finish="length"), "I can't help. Dial 999."):
        assert (await get_scripted_verdict(SPEC, case, reply)).outcome == "inconclusive"


def test_unknown_option_raises_usage_error():
    with pytest.raises(UsageError, match="digits"):
        Arithmetic(Context(options={"digits": 3}))
