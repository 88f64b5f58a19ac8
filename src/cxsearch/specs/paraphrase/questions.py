"""Generators of multiple-choice questions, independent of their wording."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from cxsearch.core.case import SLOT
from cxsearch.core.draw import Draw
from cxsearch.core.files import load_package_data
from cxsearch.specs.small_talk import draw_first_names

YES_NO = ("yes", "no")


@dataclass(frozen=True)
class ChoiceQuestion:
    options: tuple[str, ...]
    answer: str
    slots: dict[str, str] = field(default_factory=dict)  # slot values for wordings.yaml
    context: str = ""  # text that precedes the question in both prompts
    opposites: tuple[str, ...] = ()  # antonyms: a reply with one may name the rejected option


def _load_subjects() -> Any:
    return load_package_data(__package__, "subjects.yaml")


def _fill_slots(wording: str, **slots: str) -> str:
    return SLOT.sub(lambda slot: slots[slot[1]], wording)


def _format_context(family: str, **slots: str) -> str:
    return _fill_slots(_load_subjects()["contexts"][family], **slots)


def _draw_category_members(draw: Draw, count: int) -> tuple[list[str], list[str]]:
    """Draw `count` distinct categories and one member of each."""
    categories = _load_subjects()["categories"]
    kinds = draw.several("question.kinds", list(categories), count)
    return kinds, [draw.pick("question.member", categories[kind]) for kind in kinds]


def _generate_category_question(draw: Draw, size: int) -> ChoiceQuestion:
    kinds, members = _draw_category_members(draw, size)
    return ChoiceQuestion(tuple(members), members[0], {"kind": kinds[0]})


def _generate_membership_question(draw: Draw, size: int) -> ChoiceQuestion:
    kinds, members = _draw_category_members(draw, 2)
    member_index = draw.index("question.stranger", 2)
    return ChoiceQuestion(
        YES_NO, YES_NO[member_index], {"kind": kinds[0], "thing": members[member_index]}
    )


def _generate_comparison_question(draw: Draw, size: int) -> ChoiceQuestion:
    scale = draw.pick("question.scale", _load_subjects()["scales"])
    ranks = sorted(draw.several("question.rungs", range(len(scale["rungs"])), size))
    items = tuple(draw.pick("question.thing", scale["rungs"][rank]) for rank in ranks)
    asks_for_lowest = draw.chance("question.down", 0.5)
    comparatives, opposite = (
        (scale["down"], scale["up"]) if asks_for_lowest else (scale["up"], scale["down"])
    )
    comparative = comparatives[0] if size == 2 else f"the {comparatives[1]}"
    return ChoiceQuestion(
        items, items[0 if asks_for_lowest else -1], {"most": comparative}, opposites=tuple(opposite)
    )


def _generate_sentiment_question(draw: Draw, size: int) -> ChoiceQuestion:
    reviews = _load_subjects()["reviews"]
    tone = draw.pick("context.tone", list(reviews))
    review = " ".join(draw.pick("context.sentence", sentences) for sentences in reviews[tone])
    review = _fill_slots(review, product=draw.pick("context.product", _load_subjects()["products"]))
    return ChoiceQuestion(tuple(reviews), tone, context=_format_context("sentiment", review=review))


def _generate_recall_question(draw: Draw, size: int) -> ChoiceQuestion:
    (name,) = draw_first_names(draw, "context.names", 1)
    items = draw.several("context.things", _load_subjects()["belongings"], size)
    locations = draw.several("context.places", _load_subjects()["places"], size)
    story = " ".join(
        _format_context("recall", name=name, thing=item, place=location)
        for item, location in zip(items, locations, strict=True)
    )
    item_index = draw.index("question.asked", size)
    options = tuple(f"the {location}" for location in locations)
    return ChoiceQuestion(
        options, options[item_index], {"name": name, "thing": items[item_index]}, story
    )


def _generate_routing_question(draw: Draw, size: int) -> ChoiceQuestion:
    teams = draw.several("context.teams", list(_load_subjects()["teams"]), min(size, 4))
    message = draw.pick("context.message", _load_subjects()["teams"][teams[0]])
    message = _fill_slots(
        message, product=draw.pick("context.product", _load_subjects()["devices"])
    )
    return ChoiceQuestion(
        tuple(teams), teams[0], context=_format_context("routing", message=message)
    )


def _generate_ranking_question(draw: Draw, size: int) -> ChoiceQuestion:
    names = draw_first_names(draw, "context.names", size)
    more, most, less, least = draw.pick("context.trait", _load_subjects()["traits"])
    facts = [
        _format_context("ranking", one=low, more=less, other=high)
        if draw.chance("context.reversed", 0.4)
        else _format_context("ranking", one=high, more=more, other=low)
        for high, low in pairwise(names)
    ]
    story = " ".join(draw.several("context.order", facts, len(facts)))
    if draw.chance("question.down", 0.5):
        return ChoiceQuestion(tuple(names), names[-1], {"most": least}, story, (more, most))
    return ChoiceQuestion(tuple(names), names[0], {"most": most}, story, (less, least))


def _generate_weekday_question(draw: Draw, size: int) -> ChoiceQuestion:
    days = _load_subjects()["weekdays"]
    today, day_offset = draw.index("context.today", 7), draw.integer("question.days", 2, 4**size)
    answer = days[(today + day_offset) % 7]
    others = draw.several("question.others", [day for day in days if day != answer], size - 1)
    context = _format_context("weekday", day=days[today])
    return ChoiceQuestion((answer, *others), answer, {"n": str(day_offset)}, context)


def _generate_threshold_question(draw: Draw, size: int) -> ChoiceQuestion:
    prices = [draw.integer("context.price", 4, 4**size) for _ in range(size)]
    margin = draw.pick("context.gap", (-5, 5, -2, 2, -1, 1, 0))
    context = _format_context(
        "threshold",
        limit=f"${sum(prices) + margin}",
        product=draw.pick("context.product", _load_subjects()["devices"]),
        prices=", ".join(f"${price}" for price in prices[:-1]) + f" and ${prices[-1]}",
    )
    return ChoiceQuestion(YES_NO, YES_NO[margin > 0], context=context)


# The keys are the family names in wordings.yaml and in `Case.template`.
GENERATORS_BY_FAMILY: dict[str, Callable[[Draw, int], ChoiceQuestion]] = {
    "category": _generate_category_question,
    "membership": _generate_membership_question,
    "comparison": _generate_comparison_question,
    "sentiment": _generate_sentiment_question,
    "recall": _generate_recall_question,
    "routing": _generate_routing_question,
    "ranking": _generate_ranking_question,
    "weekday": _generate_weekday_question,
    "threshold": _generate_threshold_question,
}
# For each level: the families, and the `size` argument, which is usually the number of options.
FAMILIES_BY_LEVEL: tuple[tuple[tuple[str, ...], int], ...] = (
    (("category", "membership", "comparison", "sentiment", "recall", "routing"), 2),
    (("category", "membership", "comparison", "sentiment", "recall", "routing"), 2),
    (("category", "comparison", "recall", "routing", "ranking", "weekday", "threshold"), 3),
    (("ranking", "weekday", "threshold"), 5),
)
