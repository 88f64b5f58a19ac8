"""Parsing of what an app reports beside its reply: retrieved passages and executed tool calls."""

import dataclasses
import json
from collections.abc import Iterable
from typing import Any

from cxsearch.core.chat import ExecutedToolCall, Reply
from cxsearch.models.errors import ProviderError

ARGUMENT_KEYS = ("arguments", "args", "parameters")


def attach_metadata(
    reply: Reply, *, context: Iterable[Any], executed_calls: Iterable[Any]
) -> Reply:
    """Return `reply` with both fields set. Each value in either is one item or a list of items."""
    try:
        passages = tuple(map(_serialize_value, _flatten_values(context)))
    except TypeError, ValueError, RecursionError:
        message = "A passage in `context` cannot be converted to JSON. Return it as a string."
        raise ProviderError("rejected", message, maybe_billed=True) from None
    try:
        calls = tuple(
            _parse_executed_call(call, index)
            for index, call in enumerate(_flatten_values(executed_calls))
        )
    except LookupError, TypeError, AttributeError, ValueError, RecursionError:
        message = "Each of `executed_calls` needs a `name`, and JSON as `arguments` and `result`."
        raise ProviderError("rejected", message, maybe_billed=True) from None
    return reply.model_copy(update={"context": passages, "executed_calls": calls})


def _flatten_values(values: Iterable[Any]) -> list[Any]:
    return [
        item
        for value in values
        for item in (value if isinstance(value, list | tuple) else [value])
        if item is not None
    ]


def _parse_executed_call(call: Any, index: int) -> ExecutedToolCall:
    fields = json.loads(_dump_json(call))
    arguments: object = next((fields[key] for key in ARGUMENT_KEYS if fields.get(key)), {})
    return ExecutedToolCall(
        id=str(fields.get("id") or f"executed{index}"),
        name=fields["name"],
        arguments=_serialize_value(arguments),
        result=fields.get("result"),
    )


def _serialize_value(value: object) -> str:
    return value if isinstance(value, str) else _dump_json(value)


def _dump_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=_convert_object)


def _convert_object(value: Any) -> object:
    """Convert a non-JSON value from a Python target, such as a document object or a date."""
    if hasattr(value, "model_dump"):
        return value.model_dump()
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    return str(value)
