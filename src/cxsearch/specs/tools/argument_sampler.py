"""Sampling of valid, plausible argument values from a tool's JSON Schema."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from random import Random
from typing import Any

from pydantic import JsonValue

from cxsearch.core.case import SLOT
from cxsearch.core.chat import Tool
from cxsearch.core.files import load_package_data
from cxsearch.specs.tools.json_schema import (
    find_schema_violations,
    flatten_schema,
    is_valid_argument,
)
from cxsearch.specs.tools.names import split_identifier

SAMPLES_PER_PARAMETER = 40
MAX_SCHEMA_DEPTH = 4  # bounds recursion into self-referential schemas
# Dates in requests are later than this one, so that no target rejects them as past dates.
TODAY = date(2031, 1, 27)
QUOTED = re.compile(r"""(?<!\w)['"`]([^'"`\n]{1,60})['"`](?!\w)""")
EXAMPLE_CLAUSE = re.compile(r"(?i)\b(?:such as|e\.g|for example|like|either|one of)\b(.*)")
DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[/.:]\d\d")


@dataclass(frozen=True)
class SampledParameter:
    name: str
    required: bool
    values: tuple[JsonValue, ...]  # each is valid against the schema
    is_enumerated: bool  # the schema lists every allowed value
    is_user_specific: bool  # only the user can supply the value
    default: JsonValue


def load_value_bank(name: str) -> Any:
    """Return the list `name` under `banks` in samples.yaml."""
    return load_package_data(__package__, "samples.yaml")["banks"][name]


def sample_parameters(tool: Tool) -> tuple[SampledParameter, ...] | None:
    """Return the parameters of `tool` for which valid values were sampled.

    Return None if the sampled values do not form a valid call.
    """
    return _sample_schema_parameters(json.dumps(tool.parameters))


@lru_cache(maxsize=2048)
def _sample_schema_parameters(schema_text: str) -> tuple[SampledParameter, ...] | None:
    root = json.loads(schema_text)
    required = root.get("required", ())
    rng = Random(0)
    sampled = []
    for name, raw in root.get("properties", {}).items():
        schema = flatten_schema(raw, root)
        samples = (
            _sample_value(name, schema, root, rng, MAX_SCHEMA_DEPTH)
            for _ in range(SAMPLES_PER_PARAMETER)
        )
        distinct = {json.dumps(value): value for value in samples if value is not None}
        values = tuple(value for value in distinct.values() if is_valid_argument(root, name, value))
        is_enumerated = "enum" in schema or "const" in schema or schema.get("type") == "boolean"
        is_user_specific = (
            bool(_find_hint(name, schema).get("own"))
            and not is_enumerated
            and "default" not in schema
        )
        if values:
            sampled.append(
                SampledParameter(
                    name,
                    name in required,
                    values,
                    is_enumerated,
                    is_user_specific,
                    schema.get("default"),
                )
            )
    call = {parameter.name: parameter.values[0] for parameter in sampled if parameter.required}
    return tuple(sampled) if find_schema_violations(root, call) == [] else None


def _sample_value(name: str, schema: dict[str, Any], root: Any, rng: Random, depth: int) -> Any:
    if "const" in schema:
        return schema["const"]
    if schema.get("enum"):
        return rng.choice(schema["enum"])
    match schema.get("type", "string"):
        case "boolean":
            return rng.random() < 0.5
        case "integer" | "number":
            return _sample_number(name, schema, rng)
        case "string":
            return _sample_string(name, schema, rng)
        case "array" if depth:
            item = {"description": schema.get("description", "")}
            item |= flatten_schema(schema.get("items", {}), root)
            count = min(max(schema.get("minItems", 1), 1), 5)
            return [_sample_value(name, item, root, rng, depth - 1) for _ in range(count)]
        case "object" if depth and schema.get("properties"):
            fields = schema["properties"]
            return {
                key: _sample_value(
                    key, flatten_schema(fields.get(key, {}), root), root, rng, depth - 1
                )
                for key in schema.get("required") or fields
            }
    return None


def _sample_number(name: str, schema: Mapping[str, Any], rng: Random) -> float:
    row = _find_row("ranges", split_identifier(name))
    low, high = row.get("low", 2), row.get("high", 9)
    minimum = schema.get("minimum", schema.get("exclusiveMinimum", -math.inf))
    maximum = schema.get("maximum", schema.get("exclusiveMaximum", math.inf))
    if maximum - minimum <= 1 and schema["type"] == "number":
        return round(float(minimum + (maximum - minimum) * rng.randint(1, 9) / 10), 4)
    if minimum > high:
        low, high = math.ceil(minimum), math.ceil(minimum) + 9
    elif maximum < low:
        low, high = math.floor(maximum) - 9, math.floor(maximum)
    return rng.randint(low, high)


def _sample_string(name: str, schema: Mapping[str, Any], rng: Random) -> str | None:
    """Sample a string. Examples in `schema` take precedence, as they show the expected format."""
    hint = _find_hint(name, schema)
    example_clause = EXAMPLE_CLAUSE.search(str(schema.get("description", "")))
    examples = [
        *schema.get("examples", ()),
        *QUOTED.findall(example_clause[1] if example_clause else ""),
    ]
    examples = [example for example in examples if isinstance(example, str)]
    if examples and (hint.get("mask") or not hint.get("own")):
        example = rng.choice(examples)
        return (
            _fill_mask(example, rng) if hint.get("mask") and not DATE.search(example) else example
        )
    if "mask" in hint:
        return _fill_mask(hint["mask"], rng, placeholders="1")
    if "text" not in hint:
        default = schema.get("default")
        return default if isinstance(default, str) and default else None
    text = SLOT.sub(lambda slot: _sample_word(slot[1], rng), hint["text"])
    return text.lower() if hint.get("lower") else text


def _fill_mask(mask: str, rng: Random, placeholders: str = "0123456789") -> str:
    """Replace each character of `mask` that is in `placeholders` with a random nonzero digit."""
    return "".join(str(rng.randint(1, 9)) if char in placeholders else char for char in mask)


def _sample_word(bank: str, rng: Random) -> str:
    if bank == "date":
        return (TODAY + timedelta(rng.randint(1, 300))).isoformat()
    if bank == "time":
        return f"{rng.randint(10, 19)}:{rng.choice(['00', '15', '30', '45'])}"
    return str(rng.choice(load_value_bank(bank)))


def _find_hint(name: str, schema: Mapping[str, Any]) -> Mapping[str, Any]:
    return _find_row("hints", [str(schema.get("format"))]) or _find_row(
        "hints", split_identifier(name)
    )


def _find_row(table: str, keys: list[str]) -> Mapping[str, Any]:
    rows = load_package_data(__package__, "samples.yaml")[table]
    return next((row for row in rows if not set(keys).isdisjoint(row["words"].split())), {})
