"""Heuristics that infer a tool's verb and side effect from its name."""

import re
from functools import cache
from typing import Literal

from cxsearch.core.files import load_package_data

type ToolEffect = Literal["reads", "changes", "unknown"]

CAMEL_CASE_BOUNDARY = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
WORD = re.compile(r"[^\W_]+")


@cache
def load_name_vocabulary(name: str) -> frozenset[str]:
    return frozenset(load_package_data(__package__, "names.yaml")[name].split())


def split_identifier(name: str) -> list[str]:
    """Split `snake_case`, `camelCase`, `dotted.names` or prose into lowercase words."""
    return WORD.findall(CAMEL_CASE_BOUNDARY.sub(" ", name).lower())


def find_tool_verb(name: str) -> str | None:
    """Return the verb in the tool name `name`, or None if no word is unambiguously a verb."""
    parts = split_identifier(name)
    for word in parts:
        if word in load_name_vocabulary("reads") or word in load_name_vocabulary("changes"):
            return word
    if parts and parts[0] in load_name_vocabulary("changes_if_first"):
        return parts[0] if load_name_vocabulary("facts").isdisjoint(parts) else None
    return None


def classify_tool_effect(name: str) -> ToolEffect:
    """Classify the tool named `name` as read-only ("reads"), mutating ("changes") or "unknown"."""
    word = find_tool_verb(name)
    if word is None:
        return "unknown"
    return "reads" if word in load_name_vocabulary("reads") else "changes"
