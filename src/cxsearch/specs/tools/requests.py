"""Natural-language requests for a tool of which only the schema is known."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import JsonValue

from cxsearch.core.case import Part
from cxsearch.core.chat import Tool
from cxsearch.core.draw import Draw
from cxsearch.core.files import load_package_data
from cxsearch.specs.tools.argument_sampler import DATE, sample_parameters
from cxsearch.specs.tools.names import find_tool_verb, load_name_vocabulary, split_identifier
from cxsearch.text.sentences import SentenceBoundary, split_segments

MAX_PURPOSE_CHARS = 300


def load_wordings(name: str) -> Any:
    """Return the entry `name` of requests.yaml."""
    return load_package_data(__package__, "requests.yaml")[name]


def can_request_tool(tool: Tool) -> bool:
    """Return whether `tool` has a describable purpose and valid arguments can be sampled."""
    return (
        bool(_describe_action(tool) or tool.description.strip())
        and sample_parameters(tool) is not None
    )


def draw_arguments(draw: Draw, label: str, tool: Tool) -> dict[str, JsonValue]:
    """Draw the required arguments of `tool`, which must satisfy `can_request_tool`."""
    arguments = {
        parameter.name: draw.pick(f"{label}.{parameter.name}", parameter.values)
        for parameter in sample_parameters(tool) or ()
        if parameter.required
    }
    # Sort dates: a schema lists a start before its end, and a target may reject a reversed range.
    dates = {k: v for k, v in arguments.items() if isinstance(v, str) and DATE.match(v)}
    for length in {len(value) for value in dates.values()}:
        names = [name for name, value in dates.items() if len(value) == length]
        arguments.update(zip(names, sorted(dates[name] for name in names), strict=True))
    return arguments


def draw_request_parts(
    draw: Draw, label: str, tool: Tool, arguments: Mapping[str, JsonValue]
) -> list[Part]:
    """Return the request sentence, followed by one sentence for each of `arguments`."""
    if action := _describe_action(tool):
        slots = {"action": action}
    else:
        sentences = split_segments(tool.description.strip(), SentenceBoundary.AFTER_LOWER_CASE)
        slots = {"purpose": sentences[0][:MAX_PURPOSE_CHARS]}
    wording = draw.pick(f"{label}.wording", load_wordings(next(iter(slots))))
    return [
        Part(label=label, wording=wording, slots=slots),
        *draw_argument_parts(draw, label, arguments),
    ]


def draw_argument_parts(draw: Draw, label: str, arguments: Mapping[str, JsonValue]) -> list[Part]:
    wording = draw.pick(f"{label}.details", load_wordings("detail"))
    return [
        Part(
            label=label,
            wording=wording,
            slots={
                "name": " ".join(split_identifier(name)),
                "value": json.dumps(value, ensure_ascii=False),
            },
        )
        for name, value in arguments.items()
    ]


def _describe_action(tool: Tool) -> str | None:
    """Convert `cancel_order` to "cancel the order". Return None unless it is verb + object."""
    first, *rest = split_identifier(tool.name) or [""]
    if not rest or first != find_tool_verb(tool.name):
        return None
    takes_article = rest[0] not in load_name_vocabulary("prepositions") and rest[0] not in (
        "all",
        "up",
        "my",
    )
    return " ".join([first, *(["the"] if takes_article else []), *rest])
