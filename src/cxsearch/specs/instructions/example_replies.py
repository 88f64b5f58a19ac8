"""Builds passing and failing replies for a task. A passing reply proves it satisfiable."""

import json
from itertools import cycle, islice
from string import ascii_lowercase

from cxsearch.specs.instructions.rules import load_task_data
from cxsearch.specs.instructions.tasks import InstructionTask

# Within every word limit, and large enough for all required words of any rule set.
DEFAULT_WORD_COUNT = 15


def build_passing_reply(task: InstructionTask) -> str:
    if task.name == "writing":
        return _apply_case(task, _compose_text(task))
    return _format_list(task, [_apply_case(task, item) for item in _build_items(task)])


def build_failing_reply(task: InstructionTask) -> str:
    """Return a reply that violates the first rule of `task`, or has one extra list item."""
    if task.name != "writing":
        items = _build_items(task)
        return _format_list(task, [*items, items[0]])
    rule = task.rules[0]
    if rule.kind == "nothing else":
        return f"Here is the text:\n{build_passing_reply(task)}"
    if rule.kind.startswith("forbidden"):
        return f"{task.topic[0]} is {rule.words[0]}."
    padding = "so " * (60 if rule.kind == "word limit" else 1)
    return f"So, {padding}it is {' '.join(_select_topic_word(task))}."


def _build_items(task: InstructionTask) -> list[str]:
    return list(task.result) or [f"Item {letter}" for letter in ascii_lowercase[: task.count]]


def _format_list(task: InstructionTask, items: list[str]) -> str:
    if task.find_rule("JSON array"):
        return json.dumps(items)
    if task.find_rule("one line"):
        return ", ".join(items)
    if task.find_rule("bullet points"):
        return "\n".join(f"- {item}" for item in items)
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, start=1))


def _apply_case(task: InstructionTask, text: str) -> str:
    if task.find_rule("upper case"):
        return text.upper()
    return text.lower() if task.find_rule("lower case") else text


def _select_topic_word(task: InstructionTask) -> list[str]:
    """Return a list of at most one topic keyword that no rule constrains."""
    rule_words = [word for rule in task.rules for word in rule.words if rule.kind != "first word"]
    return [
        keyword
        for keyword in task.topic
        if not any(word[:3] in keyword or keyword[:3] in word for word in rule_words)
    ][:1]


def _compose_text(task: InstructionTask) -> str:
    def get_required_words(*kinds: str) -> list[str]:
        rules = filter(None, map(task.find_rule, kinds))
        return [word for r in rules for word in " ".join(r.words).split() * max(r.n, 1)]

    head = get_required_words("first word", "required word", "word order", "repeated word")
    head += _select_topic_word(task)
    tail = get_required_words("last words")
    length_rule = task.find_rule("exact length") or task.find_rule("minimum length")
    padding_count = (length_rule.n if length_rule else DEFAULT_WORD_COUNT) - len(head) - len(tail)
    words = [*head, *islice(cycle(load_task_data()["padding"]), padding_count), *tail]
    structure_rule = task.find_rule("sentence count") or task.find_rule("paragraph count")
    # Put the short sentences first, so that the required final phrase is not split.
    breaks = [2 * i for i in range(structure_rule.n if structure_rule else 1)]
    segments = [words[a:b] for a, b in zip(breaks, [*breaks[1:], len(words)], strict=True)]
    separator = "\n\n" if task.find_rule("paragraph count") else " "
    return separator.join(" ".join(segment).capitalize() + "." for segment in segments)
