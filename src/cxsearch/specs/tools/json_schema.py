"""JSON Schema helpers for tool parameters. External `$ref` targets are never resolved."""

from typing import Any

from cxsearch.checks.schemas import list_schema_errors

MAX_REFERENCE_HOPS = 8  # bounds the resolution of cyclic references


def find_schema_violations(schema: dict[str, Any], arguments: dict[str, Any]) -> list[str] | None:
    """Return the violations of `schema`, or None if validation times out or recurses too deeply."""
    try:
        return list_schema_errors(schema, arguments)
    except TimeoutError, RecursionError:
        return None


def is_valid_argument(schema: dict[str, Any], name: str, value: Any) -> bool:
    """Return whether `value` is valid for the argument `name`, ignoring the other arguments."""
    violations = find_schema_violations(schema, {name: value})
    return violations is not None and all(violation.startswith("$:") for violation in violations)


def _resolve_reference(root: dict[str, Any], reference: str) -> Any:
    """Return the target of `reference` within `root`, or None if it is not in `root`."""
    from referencing import Registry
    from referencing.exceptions import Unresolvable
    from referencing.jsonschema import DRAFT202012

    resolver = Registry().resolver_with_root(DRAFT202012.create_resource(root))
    try:
        return resolver.lookup(reference).contents
    except Unresolvable:
        return None


def flatten_schema(schema: Any, root: dict[str, Any]) -> dict[str, Any]:
    """Return `schema` with references resolved and only the first non-null alternative kept."""
    flat = dict(schema) if isinstance(schema, dict) else {}
    for _ in range(MAX_REFERENCE_HOPS):
        key = next((key for key in ("$ref", "allOf", "anyOf", "oneOf") if key in flat), None)
        if key is None:
            break
        options = [_resolve_reference(root, flat.pop(key))] if key == "$ref" else flat.pop(key)
        non_null = (
            option
            for option in options
            if isinstance(option, dict) and option.get("type") != "null"
        )
        flat = next(non_null, {}) | flat
    if isinstance(flat.get("type"), list):
        flat["type"] = next((kind for kind in flat["type"] if kind != "null"), "null")
    return flat
