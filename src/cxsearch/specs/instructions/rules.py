"""The rules that a task can have, and the sampling of jointly satisfiable rule sets."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from cxsearch.core.case import Part
from cxsearch.core.draw import Draw
from cxsearch.core.files import load_package_data
from cxsearch.core.values import FrozenModel


class InstructionTemplate(FrozenModel):
    """An entry of rules.yaml, which documents the fields."""

    kind: str
    tasks: tuple[str, ...]
    groups: tuple[str, ...]
    level: int
    wordings: tuple[str, ...]
    n: tuple[int, int] | None = None
    words: int = 0
    bank: str = ""

    @property
    def exclusive_groups(self) -> set[str]:
        """The groups that no other rule of the same case may belong to."""
        return set(self.groups[1:] or self.groups)


class InstructionRule(FrozenModel):
    kind: str
    feature: str
    text: str  # as worded in the prompt
    n: int = 0
    words: tuple[str, ...] = ()


def load_task_data() -> Any:
    return load_package_data(__package__, "tasks.yaml")


@cache
def load_rule_templates(task: str, level: int) -> tuple[InstructionTemplate, ...]:
    templates = map(
        InstructionTemplate.model_validate, load_package_data(__package__, "rules.yaml")
    )
    return tuple(
        template for template in templates if task in template.tasks and template.level <= level
    )


def draw_rules(
    draw: Draw, task: str, level: int, count: int, topic_words: Sequence[str] = ()
) -> list[InstructionRule]:
    """Draw up to `count` rules that share no exclusive group and no topic word."""
    rules = []
    used_groups: set[str] = set()
    unused = list(topic_words)
    templates = load_rule_templates(task, level)
    for label in map(_format_label, range(count)):
        weights = [
            float(used_groups.isdisjoint(template.exclusive_groups)) for template in templates
        ]
        if not any(weights):
            break
        template = draw.pick(f"{label}.kind", templates, weights)
        used_groups |= template.exclusive_groups
        pool = list(load_task_data()[template.bank]) if template.bank else unused
        words = tuple(
            pool.pop(draw.index(f"{label}.word", len(pool))) for _ in range(template.words)
        )
        n = draw.integer(f"{label}.n", *template.n) if template.n else 0
        wording = draw.pick(f"{label}.wording", template.wordings)
        text = wording.format(n=n, **dict(zip(("word", "other"), words, strict=False)))
        rules.append(
            InstructionRule(
                kind=template.kind, feature=template.groups[0], text=text, n=n, words=words
            )
        )
    return _apply_required_case(rules)


def _apply_required_case(rules: list[InstructionRule]) -> list[InstructionRule]:
    """Convert quoted words to the letter case that a rule requires, so no rules conflict."""
    for kind, convert_case in (("lower case", str.lower), ("upper case", str.upper)):
        if any(rule.kind == kind for rule in rules):
            return [
                rule.model_copy(update={"text": _convert_quoted_words(rule.text, convert_case)})
                for rule in rules
            ]
    return rules


def _convert_quoted_words(text: str, convert_case: Callable[[str], str]) -> str:
    return re.sub(r'"[^"]+"', lambda quoted: convert_case(quoted[0]), text)


def draw_rule_parts(draw: Draw, rules: Sequence[InstructionRule]) -> list[Part]:
    parts = []
    for index, rule in enumerate(rules):
        frame = draw.pick(f"{_format_label(index)}.frame", load_task_data()["frames"], (4, 1, 1, 1))
        capitalized = rule.text[0].upper() + rule.text[1:]
        slots = {"Rule": capitalized} if "{Rule}" in frame else {"rule": rule.text}
        parts.append(Part(label=_format_label(index), wording=frame, slots=slots))
    return parts


def _format_label(index: int) -> str:
    return f"rule{index + 1}"
