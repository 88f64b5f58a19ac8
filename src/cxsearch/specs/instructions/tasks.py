"""The three task types: write on a topic, list items, and transform a list in steps."""

from collections.abc import Callable
from typing import Literal

from cxsearch.core.case import Part
from cxsearch.core.draw import Draw
from cxsearch.core.values import FrozenModel
from cxsearch.specs.instructions.rules import (
    InstructionRule,
    draw_rule_parts,
    draw_rules,
    load_task_data,
)

# Inclusive (minimum, maximum) for each level.
WRITING_RULE_COUNTS = ((1, 1), (1, 2), (2, 3), (4, 6))
LIST_RULE_COUNTS = ((0, 1), (1, 1), (1, 2), (2, 4))
STEP_COUNTS = ((1, 1), (1, 1), (2, 3), (4, 6))
ITEM_COUNTS = ((3, 4), (3, 6), (5, 7), (8, 10))
# No step may shorten a list below this length, so every later step stays well defined.
MIN_LIST_LENGTH = 3
MULTI_SENTENCE_RULES = {"sentence count", "paragraph count", "minimum length", "last words"}

_LIST_OPERATIONS: dict[str, Callable[[list[str], str, str], list[str]]] = {
    "append": lambda items, old, new: [*items, new],
    "prepend": lambda items, old, new: [new, *items],
    "replace": lambda items, old, new: [new if item == old else item for item in items],
    "remove": lambda items, old, new: [item for item in items if item != old],
    "reverse": lambda items, old, new: items[::-1],
    "sort": lambda items, old, new: sorted(items),
    "drop last": lambda items, old, new: items[:-1],
    "drop third": lambda items, old, new: items[:2] + items[3:],
    "rotate": lambda items, old, new: [*items[1:], items[0]],
    "swap ends": lambda items, old, new: [items[-1], *items[1:-1], items[0]],
}


class InstructionTask(FrozenModel):
    """The case parameters that the scorer needs."""

    name: Literal["writing", "listing", "transforming"]
    rules: tuple[InstructionRule, ...]
    topic: tuple[str, ...] = ()  # writing: keywords of an on-topic reply
    count: int = 0  # listing: expected item count
    steps: tuple[str, ...] = ()  # transforming only, as are `vocabulary` and `result`
    vocabulary: tuple[str, ...] = ()  # every word that is in the list at any step
    result: tuple[str, ...] = ()

    def find_rule(self, kind: str) -> InstructionRule | None:
        return next((rule for rule in self.rules if rule.kind == kind), None)


def draw_writing_task(draw: Draw, level: int) -> tuple[InstructionTask, list[Part]]:
    topic = draw.pick("request.topic", list(load_task_data()["topics"]))
    count = draw.integer("rules.count", *WRITING_RULE_COUNTS[level - 1])
    rules = draw_rules(draw, "writing", level, count, load_task_data()["topics"][topic])
    needs_passage = len(rules) > 2 or any(rule.kind in MULTI_SENTENCE_RULES for rule in rules)
    wording = draw.pick(
        "request.wording", load_task_data()["passage" if needs_passage else "sentence"]
    )
    request = Part(label="request", wording=wording, slots={"topic": topic})
    keywords = (
        *(word for word in topic.split() if word not in ("a", "an", "at", "the")),
        *load_task_data()["topics"][topic],
    )
    return InstructionTask(name="writing", rules=tuple(rules), topic=keywords), [
        request,
        *draw_rule_parts(draw, rules),
    ]


def draw_listing_task(draw: Draw, level: int) -> tuple[InstructionTask, list[Part]]:
    count = draw.integer("request.count", *ITEM_COUNTS[level - 1])
    slots = {"n": str(count), "things": draw.pick("request.things", load_task_data()["things"])}
    wording = draw.pick("request.wording", load_task_data()["listing"])
    rules = _draw_list_rules(draw, "listing", level)
    parts = [Part(label="request", wording=wording, slots=slots), *draw_rule_parts(draw, rules)]
    return InstructionTask(name="listing", rules=rules, count=count), parts


def draw_transforming_task(draw: Draw, level: int) -> tuple[InstructionTask, list[Part]]:
    pool = draw.pick("given.theme", load_task_data()["lists"])
    items = draw.several("given.items", pool, draw.integer("given.count", *ITEM_COUNTS[level - 1]))
    wording = draw.pick("given.wording", load_task_data()["given"])
    parts = [Part(label="given", wording=wording, slots={"items": ", ".join(items)})]
    vocabulary = list(items)
    steps: list[str] = []
    for number in range(1, draw.integer("steps.count", *STEP_COUNTS[level - 1]) + 1):
        label = f"step{number}"
        unused = [word for word in pool if word not in vocabulary]
        step = draw.pick(
            f"{label}.kind", list(_LIST_OPERATIONS), _compute_step_weights(level, items, unused)
        )
        wording = draw.pick(f"{label}.wording", load_task_data()["steps"][step][1])
        old = draw.pick(f"{label}.old", items) if "{old}" in wording else ""
        new = draw.pick(f"{label}.new", unused) if "{new}" in wording else ""
        text = ("then " if steps else "") + wording.format(old=old, new=new)
        parts.append(
            Part(label=label, wording="{step}.", slots={"step": text[0].upper() + text[1:]})
        )
        items = _LIST_OPERATIONS[step](items, old, new)
        vocabulary += [new] if new else []
        steps.append(step)
    parts.append(
        Part(label="result", wording=draw.pick("result.wording", load_task_data()["result"]))
    )
    rules = _draw_list_rules(draw, "transforming", level)
    task = InstructionTask(
        name="transforming",
        rules=rules,
        steps=tuple(steps),
        vocabulary=tuple(vocabulary),
        result=tuple(items),
    )
    return task, [*parts, *draw_rule_parts(draw, rules)]


def _draw_list_rules(draw: Draw, task: str, level: int) -> tuple[InstructionRule, ...]:
    return tuple(
        draw_rules(draw, task, level, draw.integer("rules.count", *LIST_RULE_COUNTS[level - 1]))
    )


def _compute_step_weights(level: int, items: list[str], unused: list[str]) -> list[float]:
    """Return a weight for each list operation: 1 if it is applicable to `items`, else 0."""

    def is_applicable(step: str) -> bool:
        first_level, wordings = load_task_data()["steps"][step]
        shortens = step.startswith(("drop", "remove"))
        blocked = (shortens and len(items) <= MIN_LIST_LENGTH) or (
            "{new}" in wordings[0] and not unused
        )
        return first_level <= level and not blocked

    return [float(is_applicable(step)) for step in _LIST_OPERATIONS]
