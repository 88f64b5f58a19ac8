"""Conversion of `Request.response_schema` into each API's structured output parameter."""

import json
from collections.abc import Iterator
from typing import Any

type Schema = dict[str, Any]

SUBSCHEMA_MAPPINGS = ("properties", "$defs", "definitions")
SUBSCHEMA_LISTS = ("anyOf", "oneOf", "allOf", "prefixItems")
# The keywords that OpenAI's strict mode accepts for every model, including fine-tuned ones.
STRICT_KEYWORDS = frozenset(
    {"type", "title", "description", "enum", "const", "items", "anyOf", "$ref"}
    | {"properties", "required", "additionalProperties", "$defs", "definitions"}
)
ANTHROPIC_UNSUPPORTED_KEYWORDS = frozenset(
    {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}
    | {"minLength", "maxLength", "minItems", "maxItems", "uniqueItems"}
)


def build_openai_format(schema: Schema) -> dict[str, Any]:
    """Build `response_format`. `strict` is true only if `schema` qualifies unmodified."""
    is_strict = (
        schema.get("type") == "object"
        and "anyOf" not in schema
        and all(map(_is_strict_node, _iter_nodes(schema)))
    )
    return {
        "type": "json_schema",
        "json_schema": {"name": "response", "schema": schema, "strict": is_strict},
    }


def build_anthropic_format(schema: Schema) -> dict[str, Any]:
    """Build `output_config.format`, which requires closed objects and rejects most bounds.

    As in Anthropic's SDK, a bound moves into `description`, so the server does not enforce it.
    """
    schema = json.loads(json.dumps(schema))  # a deep copy in which no two nodes are aliases
    for node in _iter_nodes(schema):
        if not isinstance(node, dict):
            continue
        if "properties" in node:  # closing an object without `properties` would allow only {}
            node.setdefault("additionalProperties", False)
        bounds = {
            keyword: node.pop(keyword)
            for keyword in sorted(node.keys() & ANTHROPIC_UNSUPPORTED_KEYWORDS)
            if keyword != "minItems" or node[keyword] not in (0, 1)
        }
        if bounds:
            node["description"] = f"{node.get('description', '')} {json.dumps(bounds)}".strip()
    return {"type": "json_schema", "schema": schema}


def _iter_nodes(schema: Any) -> Iterator[Any]:
    """Yield `schema` and its subschemas, which may be booleans. `$ref` is not followed."""
    yield schema
    if not isinstance(schema, dict):
        return
    children = [schema["items"]] if "items" in schema else []
    for keyword, value in schema.items():
        if keyword in SUBSCHEMA_MAPPINGS and isinstance(value, dict):
            children += value.values()
        elif keyword in SUBSCHEMA_LISTS and isinstance(value, list):
            children += value
    for child in children:
        yield from _iter_nodes(child)


def _is_strict_node(node: Any) -> bool:
    if not isinstance(node, dict) or node.keys() - STRICT_KEYWORDS:
        return False
    if "$ref" in node:
        return len(node) == 1
    types = node["type"] if isinstance(node.get("type"), list) else [node.get("type")]
    if "object" in types:
        return (
            node.get("additionalProperties") is False
            and "properties" in node
            and set(node.get("required", ())) == set(node["properties"])
        )
    return "items" in node if "array" in types else "type" in node or "anyOf" in node
