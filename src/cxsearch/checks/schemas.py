"""JSON parsing and JSON Schema validation, with no remote references and with regex timeouts."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Any

import regex

from cxsearch.core.limits import REGEX_SECONDS

CODE_FENCE = re.compile(r"\s*```[a-zA-Z]*[ \t]*\n?(.*)```\s*", re.S)
DATA_KEYWORDS = ("const", "enum", "default", "examples")  # their values are not schemas
MAX_MESSAGE_CHARS = 200
MAX_ERRORS = 10  # further errors have a negligible effect on the severity


def strip_code_fence(text: str) -> str:
    """Return the content of the code block if `text` is exactly one, otherwise `text`."""
    match = CODE_FENCE.fullmatch(text) if text.rstrip().endswith("```") else None
    return match[1] if match else text


def parse_strict_json(text: str) -> Any:
    """Parse standard JSON, rejecting NaN and Infinity."""

    def reject_constant(constant: str) -> None:
        raise ValueError(f"{constant} is not JSON")

    return json.loads(text, parse_constant=reject_constant)


def validate_schema(schema: Mapping[str, Any]) -> None:
    """Raise ValueError for a schema that is invalid or could not be applied safely."""
    from jsonschema.exceptions import SchemaError
    from referencing import Registry
    from referencing.exceptions import Unresolvable
    from referencing.jsonschema import DRAFT202012

    try:
        _get_validator_class(schema).check_schema(schema, format_checker=None)
    except SchemaError as error:
        location = "/".join(map(str, error.absolute_path)) or "its top level"
        raise ValueError(f"not a valid JSON Schema at {location}: {error.message}.") from None
    resolver = Registry().resolver_with_root(DRAFT202012.create_resource(schema))
    subschemas = list(_walk_subschemas(schema))
    for subschema in subschemas:
        property_patterns = subschema.get("patternProperties")
        for pattern in [
            subschema.get("pattern"),
            *(property_patterns if isinstance(property_patterns, dict) else ()),
        ]:
            if isinstance(pattern, str):
                compile_user_pattern(pattern)
        if isinstance(reference := subschema.get("$ref", subschema.get("$dynamicRef")), str):
            try:
                resolver.lookup(reference)
            except Unresolvable:
                raise ValueError(
                    f'$ref "{reference}" is not in this schema, and nothing is fetched. '
                    "Copy the definition under $defs."
                ) from None
    if {"patternProperties", "unevaluatedProperties"} <= {
        key for subschema in subschemas for key in subschema
    }:
        raise ValueError(
            "unevaluatedProperties cannot be used with patternProperties. Use additionalProperties."
        )


def list_schema_errors(schema: Mapping[str, Any], instance: Any) -> list[str]:
    """Return up to `MAX_ERRORS` messages that describe how `instance` violates `schema`.

    Raises TimeoutError if a pattern exceeds `REGEX_SECONDS`, and LookupError for an unresolvable
    reference.
    """
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    # Remove `$schema`: jsonschema would validate such a subschema without the timeouts.
    stripped_schema = json.loads(
        json.dumps(schema),
        object_hook=lambda subschema: {k: v for k, v in subschema.items() if k != "$schema"},
    )
    validator = _add_pattern_timeouts(_get_validator_class(schema))(
        stripped_schema, registry=Registry()
    )
    try:
        errors = list(islice(validator.iter_errors(instance), MAX_ERRORS))
    except Unresolvable as error:
        raise LookupError(f"The schema refers to {error.ref}, which is not in it.") from None
    return [f"{error.json_path}: {error.message[-MAX_MESSAGE_CHARS:]}" for error in errors]


def compile_user_pattern(pattern: str) -> regex.Pattern[str]:
    try:
        return regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError) as error:
        raise ValueError(f'"{pattern}" is not a valid regular expression: {error}.') from None


def search_with_timeout(pattern: str, text: str) -> regex.Match[str] | None:
    """Search with a user's pattern. Raises TimeoutError after `REGEX_SECONDS`."""
    return compile_user_pattern(pattern).search(text, timeout=REGEX_SECONDS)


def _walk_subschemas(node: Any) -> Iterator[Mapping[str, Any]]:
    if isinstance(node, Mapping):
        yield node
        for key, child in node.items():
            if key in ("properties", "$defs", "definitions") and isinstance(child, Mapping):
                yield from _walk_subschemas(list(child.values()))
            elif key not in DATA_KEYWORDS:
                yield from _walk_subschemas(child)
    elif isinstance(node, list):
        for child in node:
            yield from _walk_subschemas(child)


def _get_validator_class(schema: Mapping[str, Any]) -> Any:
    from jsonschema.validators import Draft202012Validator, validator_for

    has_dialect = isinstance(schema.get("$schema"), str)
    return (
        validator_for(schema, default=Draft202012Validator) if has_dialect else Draft202012Validator
    )


@cache
def _add_pattern_timeouts(validator_class: Any) -> Any:
    """Extend `validator_class` so that every keyword that runs a pattern has a timeout."""
    from jsonschema import ValidationError
    from jsonschema.validators import extend

    def check_pattern(validator: Any, pattern: str, instance: Any, schema: Any) -> Iterator[Any]:
        if isinstance(instance, str) and not search_with_timeout(pattern, instance):
            yield ValidationError(f"{instance!r} does not match {pattern!r}")

    def check_pattern_properties(
        validator: Any, schemas: Any, instance: Any, schema: Any
    ) -> Iterator[Any]:
        for key in instance if isinstance(instance, dict) else ():
            for pattern, subschema in schemas.items():
                if search_with_timeout(pattern, key):
                    yield from validator.descend(instance[key], subschema, path=key)

    def check_additional_properties(
        validator: Any, allowed: Any, instance: Any, schema: Any
    ) -> Iterator[Any]:
        if isinstance(instance, dict):
            patterns = schema.get("patternProperties", ())
            unmatched = {
                key: value
                for key, value in instance.items()
                if not any(search_with_timeout(pattern, key) for pattern in patterns)
            }
            declared = {"properties": schema.get("properties", {})}
            yield from validator_class.VALIDATORS["additionalProperties"](
                validator, allowed, unmatched, declared
            )

    keywords = {
        "pattern": check_pattern,
        "patternProperties": check_pattern_properties,
        "additionalProperties": check_additional_properties,
    }
    return extend(validator_class, keywords)  # type: ignore[no-untyped-call]
