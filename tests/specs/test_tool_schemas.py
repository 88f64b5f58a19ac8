import json

import pytest
import yaml

from cxsearch.core.chat import Tool
from cxsearch.core.errors import UsageError
from cxsearch.specs.tools.schema_loader import read_tools

SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
METADATA = {"name": "get_weather", "description": "Das Wetter für eine Stadt."}
OPENAI_TOOL = {"type": "function", "function": METADATA | {"parameters": SCHEMA, "strict": True}}
MCP_TOOL = METADATA | {"inputSchema": SCHEMA, "outputSchema": SCHEMA, "annotations": {}}
TOOL = Tool(**METADATA, parameters=SCHEMA)


def write_tool_file(tmp_path, content, name="tools.json", encoding="utf-8"):
    path = tmp_path / name
    text = (
        content
        if isinstance(content, str)
        else json.dumps(content, ensure_ascii=False, indent="\t")
    )
    path.write_text(text, encoding, newline="\r\n")
    return path


@pytest.mark.parametrize(
    "content",
    [
        [OPENAI_TOOL],
        OPENAI_TOOL,
        {"model": "m", "tools": [OPENAI_TOOL]},
        {"functions": [OPENAI_TOOL["function"]]},
        [{"type": "function", **METADATA, "parameters": SCHEMA}],
        [METADATA | {"input_schema": SCHEMA}],
        {"tools": [MCP_TOOL], "nextCursor": None},
        {"jsonrpc": "2.0", "id": 1, "result": {"tools": [MCP_TOOL]}},
    ],
)
def test_all_formats_parse_to_the_same_tool(tmp_path, content):
    assert read_tools(write_tool_file(tmp_path, content)) == (TOOL,)
    assert read_tools(write_tool_file(tmp_path, yaml.safe_dump(content), "tools.yaml")) == (TOOL,)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_encodings_and_line_endings_are_supported(tmp_path, encoding):
    assert read_tools(write_tool_file(tmp_path, [OPENAI_TOOL], encoding=encoding)) == (TOOL,)


def test_a_tool_may_have_no_arguments(tmp_path):
    assert read_tools(write_tool_file(tmp_path, [{"name": "ping"}])) == (Tool(name="ping"),)


def make_tools_with_property(schema):
    return [METADATA | {"parameters": {"type": "object", "properties": {"a": schema}}}]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ([], "no tools found"),
        ("[{", "line 1: not valid JSON"),
        ("[" * 100_000, "nested more than"),
        ([OPENAI_TOOL, MCP_TOOL], "tool 2.*defined twice"),
        ([{"type": "web_search"}], 'needs a "name"'),
        ([METADATA | {"paramters": SCHEMA}], 'Did you mean "parameters"'),
        ([METADATA | {"parameters": {"city": {"type": "string"}}}], 'under "properties"'),
        ([METADATA | {"parameters": {"type": "array"}}], 'of type "object"'),
        (make_tools_with_property({"type": "str"}), "get_weather.*not a valid JSON Schema"),
        (make_tools_with_property({"$ref": "other.json"}), "nothing is fetched"),
        (make_tools_with_property({"$ref": "#/$defs/gone"}), "nothing is fetched"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_invalid_files_raise_usage_error(tmp_path, content, message):
    with pytest.raises(UsageError, match=message):
        read_tools(write_tool_file(tmp_path, content))


def test_external_file_reference_is_rejected(tmp_path):
    other = write_tool_file(tmp_path, {"type": "string"}, "other.json")
    with pytest.raises(UsageError, match="nothing is fetched"):
        read_tools(write_tool_file(tmp_path, make_tools_with_property({"$ref": other.as_uri()})))
