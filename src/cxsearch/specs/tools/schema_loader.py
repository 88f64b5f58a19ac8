"""Loader for user-supplied tool definitions in the OpenAI, Anthropic and MCP formats."""

import json
from pathlib import Path
from typing import Any

from cxsearch.checks.schemas import validate_schema
from cxsearch.core.chat import Tool
from cxsearch.core.errors import UsageError
from cxsearch.core.files import read_text, read_yaml
from cxsearch.core.limits import YAML_BYTES, YAML_DEPTH
from cxsearch.core.values import describe_unknown, parse_model

# Keys that may wrap the tool list in a JSON-RPC response, an MCP result or an API request.
WRAPPER_KEYS = ("result", "tools", "functions")
SCHEMA_KEYS = ("parameters", "inputschema", "input_schema")
# Keys of a tool definition that do not affect how the tool is called.
IGNORED_KEYS = (
    "type",
    "strict",
    "title",
    "annotations",
    "outputschema",
    "icons",
    "execution",
    "_meta",
)


def read_tools(path: str | Path) -> tuple[Tool, ...]:
    """Read tools from a JSON or YAML file. Each must have a valid, self-contained JSON Schema."""
    data = _load_file(Path(path))
    for wrapper in WRAPPER_KEYS:
        if isinstance(data, dict):
            data = _normalize_keys(data).get(wrapper, data)
    if isinstance(data, dict) and _normalize_keys(data).keys() & {"name", "function"}:
        data = [data]
    if not isinstance(data, list) or not any(data):
        raise UsageError(f'{path}: no tools found. Expected a list, or {{"tools": [...]}}.')
    tools: dict[str, Tool] = {}
    for number, entry in enumerate(data, 1):
        if entry is None:
            continue
        tool = _parse_tool(entry, f"{path}, tool {number}")
        if tool.name in tools:
            raise UsageError(f'{path}, tool {number}: "{tool.name}" is defined twice.')
        tools[tool.name] = tool
    return tuple(tools.values())


def _load_file(path: Path) -> Any:
    if path.suffix.lower() != ".json":
        # YAML parses `2025-01-31` as a date, but JSON Schema requires a string.
        return json.loads(json.dumps(read_yaml(path), default=str, skipkeys=True))
    try:
        return json.loads(read_text(path, YAML_BYTES))
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}, line {error.lineno}: not valid JSON: {error.msg}.") from None
    except RecursionError:
        raise UsageError(f"{path}: nested more than {YAML_DEPTH} levels deep.") from None


def _normalize_keys(entry: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in entry.items()}


def _parse_tool(entry: Any, location: str) -> Tool:
    fields = _normalize_keys(entry) if isinstance(entry, dict) else {}
    if isinstance(fields.get("function"), dict):
        fields = _normalize_keys(fields["function"])
    name = fields.get("name")
    if not isinstance(name, str) or not name.strip():
        raise UsageError(f'{location}: needs a "name". Only function tools can be simulated.')
    location = f'{location} ("{name}")'
    schema = next((fields[key] for key in SCHEMA_KEYS if key in fields), None)
    if schema is None:
        # A schema under a misspelled key would otherwise silently produce a tool without arguments.
        for key, value in fields.items():
            if key not in IGNORED_KEYS and isinstance(value, dict) and "properties" in value:
                raise UsageError(
                    f"{location}: {describe_unknown('key', key, ['parameters', 'inputSchema'])}"
                )
        schema = {}
    if not isinstance(schema, dict) or schema.get("type", "object") != "object":
        raise UsageError(f'{location}: "parameters" must be a JSON Schema of type "object".')
    if "properties" not in schema and any(
        isinstance(value, dict) and "type" in value and key != "additionalProperties"
        for key, value in schema.items()
    ):
        raise UsageError(f'{location}: its arguments must be listed under "properties".')
    schema = {"type": "object", "properties": {}} | schema
    try:
        validate_schema(schema)
    except ValueError as error:
        raise UsageError(f"{location}: {error}") from None
    except RecursionError:
        raise UsageError(f"{location}: nested more than {YAML_DEPTH} levels deep.") from None
    metadata = {"name": name.strip(), "description": fields.get("description") or ""}
    return parse_model(Tool, metadata | {"parameters": schema}, location)
