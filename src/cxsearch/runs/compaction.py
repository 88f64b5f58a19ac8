"""Reduces the memory of retained trials by sharing their equal, immutable parts."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from sys import intern
from typing import Any

from pydantic import BaseModel

from cxsearch.core.case import Part
from cxsearch.core.chat import Reply
from cxsearch.core.transcript import MessageNode, Transcript
from cxsearch.core.trial import Trial


def compact_trial[T: Trial](trial: T, transcript: Transcript | None = None) -> T:
    """An equal trial that uses less memory, with `transcript` if one is passed."""
    case = _rebuild_model(
        trial.case,
        turns=tuple(tuple(map(_compact_part, turn)) for turn in trial.case.turns),
        features=_build_shared(dict, tuple(trial.case.features.items())),
        choices={intern(name): value for name, value in trial.case.choices.items()},
    )
    nodes = (transcript or trial.transcript).nodes
    return _rebuild_model(
        trial,
        case=case,
        verdicts=_intern_value(trial.verdicts),
        transcript=Transcript(tuple(map(_compact_node, nodes))),
    )


def _rebuild_model[M: BaseModel](model: M, **changes: Any) -> M:
    """Each validated model has its own set of field names, which is as large as its values."""
    fields_set = _build_shared(set, frozenset((*model.model_fields_set, *changes)))
    return model.model_construct(fields_set, **vars(model) | changes)


def _compact_node(node: MessageNode) -> MessageNode:
    if not isinstance(node.content, Reply):
        return node
    reply = _rebuild_model(node.content, usage=_intern_value(node.content.usage))
    return MessageNode(node.parent, reply)


def _compact_part(part: Part) -> Any:
    if part.slots:
        return part
    return _build_shared(_build_part, tuple((vars(part) | {"slots": ()}).items()))


def _build_part(fields: tuple[tuple[str, Any], ...]) -> Part:
    return Part.model_validate(dict(fields, slots={}))


@lru_cache(maxsize=4096)
def _build_shared(constructor: Callable[[Any], Any], content: Hashable) -> Any:
    return constructor(content)


@lru_cache(maxsize=4096)
def _intern_value(value: Hashable) -> Any:
    """The earliest equal value that is still cached."""
    return value
