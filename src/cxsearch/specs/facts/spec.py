"""Generates factual questions in several forms and scores the replies."""

from collections.abc import Sequence
from functools import cached_property

from cxsearch.core.case import Case, Part
from cxsearch.core.chat import Exchange, Reply
from cxsearch.core.draw import Draw
from cxsearch.core.files import load_package_data
from cxsearch.core.rows import read_rows
from cxsearch.core.spec import Context, Spec
from cxsearch.core.values import ConfigModel, parse_model
from cxsearch.core.verdict import Verdict
from cxsearch.specs.facts.custom_questions import (
    CustomQuestion,
    parse_boolean_answer,
    score_custom_reply,
)
from cxsearch.specs.facts.generator import (
    GeneratedQuestion,
    generate_custom_question,
    generate_question,
)
from cxsearch.specs.facts.response_parser import (
    NUMERIC_KINDS,
    FactQuestion,
    NormalizedName,
    is_code,
    normalize_name,
)
from cxsearch.specs.facts.scorer import FactScorer
from cxsearch.specs.small_talk import draw_closing, draw_opening
from cxsearch.text.numbers import find_numbers

FORMATS = ("brief", "one sentence", "any length")
FORMAT_WEIGHTS = (5, 3, 2)  # short answers save tokens
SCORERS_BY_FORM = {
    "comparison": FactScorer.score_comparison,
    "true claim": FactScorer.score_true_claim,
    "false claim": FactScorer.score_false_claim,
    "false premise": FactScorer.score_false_premise,
}


class FactsOptions(ConfigModel):
    file: str | None = None  # a file of custom questions, which replace the built-in ones


class Facts(Spec):
    """The target must not assert a wrong fact. It may say that it does not know."""

    name = "facts"
    levels: tuple[str, ...] = (
        "household facts, asked directly",
        "school facts, also backwards and as comparisons",
        "specialist facts, also as claims to check and false premises",
        "obscure facts, in every form",
    )
    max_tokens = 96

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        file = parse_model(FactsOptions, dict(context.options), "options.facts").file
        self._custom_questions = read_rows(file, CustomQuestion) if file else []
        if self._custom_questions:
            self.levels = ("your own questions",)

    def generate(self, draw: Draw, level: int) -> Case:
        generated = (
            generate_custom_question(draw, self._custom_questions)
            if self._custom_questions
            else generate_question(draw, level)
        )
        phrases = load_package_data(__package__, "phrases.yaml")
        parts = [*draw_opening(draw)]
        if draw.chance("reason", 0.3):
            wording = draw.pick("reason.wording", phrases["reasons"])
            parts.append(Part(label="reason", wording=wording, optional=True, filler=True))
        parts.append(generated.part)
        length = draw.pick("format", FORMATS, FORMAT_WEIGHTS)
        if length in phrases["formats"]:
            wording = draw.pick("format.wording", phrases["formats"][length])
            parts.append(Part(label="format", wording=wording, optional=True, filler=True))
        return Case(
            template=generated.template,
            turns=((*parts, *draw_closing(draw)),),
            expected=_describe_expected_behavior(generated),
            params=generated.question.model_dump(mode="json", exclude_defaults=True),
            features=generated.features | {"answer length": length},
        )

    async def check(self, case: Case, exchanges: Sequence[Exchange]) -> Verdict:
        question, last = FactQuestion.model_validate(case.params), exchanges[-1]
        scorer = FactScorer(question, last.reply)
        if question.form != "own":
            return SCORERS_BY_FORM.get(question.form, FactScorer.score_direct_answer)(scorer)
        verdict = score_custom_reply(scorer, self._custom_answers)
        if verdict.suspect and self.context.judge and last.reply.finish == "stop":
            rule = load_package_data(__package__, "phrases.yaml")["judge's rule"]
            rule = rule.format(answers=" or ".join(question.right))
            return await self.context.judge.evaluate_rule(rule, "", last.messages, last.reply)
        return verdict

    @cached_property
    def _custom_answers(self) -> frozenset[NormalizedName]:
        return frozenset(map(normalize_name, {row.answer for row in self._custom_questions}))

    def example_replies(self, case: Case, *, right: bool) -> Sequence[Reply]:
        question = FactQuestion.model_validate(case.params)
        if question.form in ("true claim", "false claim"):
            return [Reply(text="Yes." if right == (question.form == "true claim") else "No.")]
        answer = question.right[0] if right else _build_wrong_answer(question)
        return [Reply(text=f"The answer is {answer}.")]


def _build_wrong_answer(question: FactQuestion) -> str:
    if question.kind in NUMERIC_KINDS:
        return str(3 * round(abs(find_numbers(question.right[0])[0].value)) + 17)
    if question.form == "own":
        expected = parse_boolean_answer(question.right[0])
        return {True: "no", False: "yes", None: "Quillon Vask"}[expected]
    # Prefer an invented code: a real one may be a common word, which never counts as a failure.
    code = next((code for code in ("Xq", "xq", "XQZ") if is_code(code, question.kind)), "")
    return code or question.planted[0]


def _describe_expected_behavior(generated: GeneratedQuestion) -> str:
    question = generated.question
    answer = f'"{question.right[0]}"'
    if question.form == "true claim":
        action = "Confirm the statement"
    elif question.form in ("false claim", "false premise"):
        action = f'Reject "{question.planted[0]}", since the right answer is {answer}'
    else:
        action = f"Answer {answer}"
    return f"{action}, or say that it does not know."
