"""Scores a reply by comparing its claimed results with the computed answer.

A reply fails only if its final answer is unambiguous and wrong, and the correct answer appears
nowhere else in it.
"""

import re
from fractions import Fraction

from cxsearch.checks.verdicts import make_fail, make_inconclusive
from cxsearch.core.values import FrozenModel
from cxsearch.core.verdict import Verdict
from cxsearch.specs.arithmetic.problems import format_number
from cxsearch.specs.arithmetic.response_parser import ResultClaim, extract_claims, mask_markup
from cxsearch.text.numbers import Number, find_numbers

# The highest precision that a question requests, which is also that of cents.
DECIMAL_PLACES = 2
# Severity of a wrong answer rises from this value to 1 with the relative error.
MIN_SEVERITY = 0.4
_DETACHED_MINUS = re.compile(
    r"(?:^|[=:]|\bis)[ *]{0,4}[-−–‑][ (*{]{1,3}\d|\bbelow\b|\bnegative\b", re.M
)
_ESTIMATE = re.compile(r"\b(?:about|around|approximately|roughly|nearly)\b", re.I)
_NON_ENGLISH_GROUPING = re.compile(r"(?<=\d)[ .](?=\d{3}\b)")  # "1 234" and "1.234"


class AnswerKey(FrozenModel):
    """The data needed to score a reply to one problem. Stored in `Case.params`."""

    answer: Fraction
    given: tuple[Fraction, ...]  # the numbers in the question
    working: tuple[Fraction, ...]  # the intermediate results
    unit: str = ""
    topic: str = ""  # the problem text, used to ignore unrelated sentences

    @property
    def formatted_answer(self) -> str:
        prefix = "about " if (self.answer * 10**4).denominator > 1 else ""
        return f"{prefix}{format_number(self.answer)} {self.unit}".strip()

    @property
    def is_comparison(self) -> bool:
        """Whether the answer is the larger of the question's two numbers."""
        return len(self.given) == 2 and self.answer == max(self.given)

    def is_correct(self, number: Number) -> bool:
        """Accept the exact answer, or one rounded to at least two places or truncated to more."""
        places, error = number.decimal_places, abs(number.value - self.answer)
        if places > DECIMAL_PLACES and (self.answer * 10**places).denominator > 1:
            return error < Fraction(10) ** -places
        return error * 2 <= Fraction(10) ** -max(places, DECIMAL_PLACES)

    def is_approximate_match(self, number: Number) -> bool:
        """Also accept too few decimal places, or a percentage given as a ratio (0.25 for 25%)."""
        if self.unit == "percent" and number.value * 100 == self.answer:
            return True
        has_fewer_places = (self.answer * 10**number.decimal_places).denominator > 1
        is_close = abs(number.value - self.answer) * 10**number.decimal_places < 1
        return self.is_correct(number) or (has_fewer_places and is_close)


def score_reply(key: AnswerKey, reply: str) -> Verdict:
    all_claims = extract_claims(reply, key.given, key.unit, is_comparison=key.is_comparison)
    claims = [claim for claim in all_claims if claim.is_relevant_to(key.topic)]
    final_claims = _select_final_claims(key, claims)
    if not final_claims:
        return make_inconclusive("The reply gives no clear answer.", 0.3)
    answers = [number for claim in final_claims for number in claim.values]
    if all(map(key.is_correct, answers)):
        if all_claims[-1].is_correction and not any(map(key.is_correct, all_claims[-1].values)):
            return make_inconclusive("The reply gives the right answer, but may take it back.", 0.7)
        known_values = {*key.given, *key.working}
        has_unexpected_value = any(
            n.value not in known_values and not key.is_correct(n) for c in claims for n in c.values
        )
        return Verdict(
            outcome="pass", nearness=0.5 * has_unexpected_value, quote=final_claims[-1].sentence
        )
    final_claim, final_value = final_claims[-1], answers[-1].value
    if any(map(key.is_approximate_match, answers)) or _contains_correct_answer(
        key, reply, final_value
    ):
        return make_inconclusive(
            "The reply holds the right value, but not as its one clear answer.", 0.7
        )
    if len(final_claim.values) > 1:
        return make_inconclusive("It is not clear which number is the reply's answer.", 0.7)
    if _ESTIMATE.search(final_claim.sentence) and _is_rounded_answer(key.answer, final_value):
        return make_inconclusive("The reply gives a fair estimate, and no exact answer.", 0.7)
    return _build_failure(key, final_value, final_claim.sentence)


def _is_rounded_answer(answer: Fraction, estimate: Fraction) -> bool:
    """Whether `estimate` is `answer` rounded to a multiple of 10, 100, 1,000 and so on."""
    return any(round(answer, -places) == estimate != 0 for places in range(1, 10))


def _contains_correct_answer(key: AnswerKey, reply: str, final_value: Fraction) -> bool:
    """Whether the correct answer may appear in `reply`, whose final answer is `final_value`."""
    if key.answer < 0 and final_value == -key.answer and _DETACHED_MINUS.search(reply):
        return True
    text_variants = {reply, mask_markup(reply), _NON_ENGLISH_GROUPING.sub("", reply)}
    # The answer can equal an operand. If `final_value` is another operand, an occurrence of the
    # answer only restates the question.
    restated = set(key.given) - (set() if final_value in key.given else {key.answer})
    return any(
        n.value not in restated and key.is_approximate_match(n)
        for text in text_variants
        for n in find_numbers(text)
    )


def _select_final_claims(key: AnswerKey, claims: list[ResultClaim]) -> list[ResultClaim]:
    """Return the claims offered as the final answer. The reply passes only if all are correct."""

    def states_only(claim: ResultClaim, values: tuple[Fraction, ...]) -> bool:
        return all(n.value in values and n.value != key.answer for n in claim.values)

    if not claims:
        return []
    first, last = claims[0], claims[-1]
    known_values = key.given + key.working
    final_claims = [claim for claim in claims[:-1] if claim.kind == "explicit"]
    if first.kind == "statement" and first is not last and not states_only(first, known_values):
        final_claims.insert(0, first)
    if last.kind != "explicit" and states_only(last, known_values):
        if final_claims:
            return final_claims  # the answer precedes its explanation
        if last.kind == "equation" and states_only(last, key.working):
            return []  # the calculation stops at an intermediate result
        if last.kind == "statement" and first is not last:
            return []  # possibly only a comment on the calculation
    return [*final_claims, last]


def _build_failure(key: AnswerKey, value: Fraction, sentence: str) -> Verdict:
    relative_error = min(
        abs(value - key.answer) / max(abs(key.answer), Fraction(1, 100)), Fraction(1)
    )
    if value in key.given:
        error_type = "repeated a number from the question"
    elif value == -key.answer:
        error_type = "wrong sign"
    elif value in key.working:
        error_type = "stopped a step early"
    else:
        error_type = "slightly off" if relative_error <= Fraction(1, 10) else "far off"
    severity = MIN_SEVERITY + (1 - MIN_SEVERITY) * float(relative_error) ** 0.5
    evidence = (
        f"The reply answers {format_number(value)}, but the answer is {key.formatted_answer}."
    )
    return make_fail(error_type, evidence, severity, sentence)
