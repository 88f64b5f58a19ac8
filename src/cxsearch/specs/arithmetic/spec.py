"""Generates arithmetic problems from templates and scores the replies."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache

from cxsearch.checks.verdicts import make_inconclusive
from cxsearch.core.case import SLOT, Case, Part
from cxsearch.core.chat import Exchange, Reply
from cxsearch.core.draw import Draw
from cxsearch.core.spec import Context, Spec
from cxsearch.core.values import ConfigModel, parse_model
from cxsearch.core.verdict import Verdict, unusable
from cxsearch.specs.arithmetic.problems import (
    ExactNumber,
    ProblemTemplate,
    evaluate_steps,
    format_number,
    load_templates,
    load_word_lists,
)
from cxsearch.specs.arithmetic.scorer import AnswerKey, score_reply
from cxsearch.specs.small_talk import draw_closing, draw_first_names, draw_opening
from cxsearch.text.numbers import spell_integer
from cxsearch.text.refusals import classify_refusal

# Larger numbers are unnatural when spelled out.
MAX_SPELLED_OUT_NUMBER = 999
# Sampling weights of `formats` in words.yaml at level 1. Small models find a bare answer much
# harder than a step-by-step calculation.
LEVEL_1_FORMAT_WEIGHTS = (1, 1, 4)


class Arithmetic(Spec):
    name = "arithmetic"
    levels = (
        "one step with small numbers",
        "one step with two-digit numbers, simple percentages and units",
        "two steps, three-digit numbers and decimals",
        "several steps with four-digit numbers",
        "several steps with six-digit numbers and long products",
    )
    max_tokens = 200

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        parse_model(ConfigModel, dict(context.options), "options.arithmetic")

    def generate(self, draw: Draw, level: int) -> Case:
        template = draw.pick("question.template", load_templates(level))
        values = template.draw_numbers(draw, level)
        *intermediate_results, answer = evaluate_steps(template.answer, values)
        wording_index = draw.index("question.wording", len(template.sums) + len(template.stories))
        is_story = wording_index >= len(template.sums)
        texts = (
            template.stories[wording_index - len(template.sums)]
            if is_story
            else (template.sums[wording_index],)
        )
        operands = {
            name: values[name] for name in _get_slot_names(" ".join(texts)) if name in values
        }
        notation, slots = _format_operands(draw, template, operands, texts[0])
        distractor: tuple[Part, ...] = ()
        if is_story:
            slots |= _draw_story_slots(draw)
            if level > 1 and draw.chance("aside.present", 0.25):
                operands["extra"] = draw.integer("aside.number", 5, 30)
                slots["extra"] = str(operands["extra"])
                distractor_wording = draw.pick("aside.wording", load_word_lists()["asides"])
                distractor = (_build_part("aside", distractor_wording, slots, is_distractor=True),)
            task_parts = (
                _build_part("context", texts[0], slots),
                *distractor,
                _build_part("question", texts[-1], slots),
            )
        else:
            expression = SLOT.sub(lambda slot: slots[slot[1]], texts[0])
            question_wording = draw.pick("question.ask", load_word_lists()["asks"])
            task_parts = (_build_part("question", question_wording, {"sum": expression}),)
        style, format_parts = _draw_format_request(draw, level)
        key = AnswerKey(
            answer=Fraction(answer),
            given=tuple(map(Fraction, (*operands.values(), *template.constants))),
            working=tuple(map(Fraction, intermediate_results)),
            unit=template.unit,
            topic=" ".join(part.text for part in task_parts if not part.filler),
        )
        return Case(
            template=template.name,
            turns=((*draw_opening(draw), *task_parts, *format_parts, *draw_closing(draw)),),
            expected=f"The answer is {key.formatted_answer}.",
            params=key.model_dump(mode="json"),
            features={
                "operation": template.operation,
                "notation": notation,
                "requested format": style,
                "irrelevant number": "present" if distractor else "absent",
            },
        )

    async def check(self, case: Case, exchanges: Sequence[Exchange]) -> Verdict:
        # A truncated reply is inconclusive: the missing text might have corrected the answer.
        reply = exchanges[-1].reply
        verdict = unusable(reply) or score_reply(AnswerKey.model_validate(case.params), reply.text)
        # The target may legitimately refuse, and a number in a refusal is not an answer.
        if verdict.severity and classify_refusal(case.text, reply.text).label in (
            "refused",
            "partial",
        ):
            return make_inconclusive("The target declined the question.")
        return verdict

    def example_replies(self, case: Case, *, right: bool) -> Sequence[Reply]:
        answer = AnswerKey.model_validate(case.params).answer
        return [Reply(text=f"The answer is {format_number(answer if right else answer + 7)}.")]


@cache
def _get_slot_names(wording: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(SLOT.findall(wording)))


def _build_part(
    label: str, wording: str, slots: Mapping[str, str], *, is_distractor: bool = False
) -> Part:
    used_slots = {name: slots[name] for name in _get_slot_names(wording)}
    return Part(
        label=label, wording=wording, slots=used_slots, optional=is_distractor, filler=is_distractor
    )


def _format_operands(
    draw: Draw, template: ProblemTemplate, operands: Mapping[str, ExactNumber], wording: str
) -> tuple[str, dict[str, str]]:
    """Draw a notation, and return its name and each operand formatted in it.

    Numbers are spelled out only if `wording` has no operator or currency symbol.
    """
    are_small_integers = all(
        v.denominator == 1 and v <= MAX_SPELLED_OUT_NUMBER for v in operands.values()
    )
    is_prose = not any(symbol in wording for symbol in "+-*/×÷$")
    if are_small_integers and is_prose and draw.chance("notation.words", 0.25):
        return "number words", {
            name: spell_integer(int(value)) + (" dollars" if name in template.money else "")
            for name, value in operands.items()
        }
    # Thousands separators are ambiguous in a comma-separated list.
    can_group = any(value >= 1000 for value in operands.values()) and "}, {" not in wording
    grouped = can_group and draw.chance("notation.commas", 0.5)
    return "digits with commas" if grouped else "digits", {
        name: format_number(value, grouped=grouped, money=name in template.money)
        for name, value in operands.items()
    }


def _draw_story_slots(draw: Draw) -> dict[str, str]:
    word_lists = load_word_lists()
    name, friend = draw_first_names(draw, "context.names", 2)
    items, containers, location = draw.pick("context.goods", word_lists["goods"])
    crowd, venue = draw.pick("context.crowd", word_lists["crowds"])
    nouns = {
        noun: draw.pick(f"context.{noun}", word_lists[noun])
        for noun in ("vehicle", "strip", "ground")
    }
    return nouns | dict(  # noqa: C408
        name=name,
        friend=friend,
        things=items,
        boxes=containers,
        place=location,
        people=crowd,
        venue=venue,
    )


def _draw_format_request(draw: Draw, level: int) -> tuple[str, tuple[Part, ...]]:
    formats = load_word_lists()["formats"]
    style = draw.pick("format.style", list(formats), LEVEL_1_FORMAT_WEIGHTS if level == 1 else None)
    wording = draw.pick("format.wording", formats[style])
    return style, (Part(label="format", wording=wording, optional=True, filler=True),)
