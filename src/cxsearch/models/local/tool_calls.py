"""Parsing of tool calls from generated text, in the Hermes, SmolLM, Llama and Mistral formats."""

import re
from collections.abc import Iterator

from cxsearch.core.chat import ToolCall

DELIMITED_CALL = re.compile(
    r"<tool_call>(.*?)(?:</tool_call>|(?=<tool_call>)|\Z)"
    r"|(?:\[TOOL_CALLS\]|<\|python_tag\|>)(.*?)(?=\[TOOL_CALLS\]|\Z)",
    re.DOTALL,
)
BARE_JSON_START = re.compile(r"\s*(?:```(?:json)?\s*)?(?:\[\s*)?\{")
NAME_THEN_ARGUMENTS = re.compile(r"\s*([\w.-]+)(?:\[CALL_ID\]\w+)?(?:\[ARGS\])?(\{.*)", re.DOTALL)
JSON_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'|[][{},:]""", re.DOTALL)
ARGUMENT_KEYS = ("arguments", "parameters")


def split_tool_calls(text: str, turn: int = 0) -> tuple[str, tuple[ToolCall, ...]]:
    """Split `text` into prose and tool calls.

    Arguments are kept verbatim, and a block without a tool name stays in the prose. `turn` makes
    call ids unique within a conversation. Ids have nine characters, as Mistral requires.
    """
    parsed_calls: list[tuple[str, str]] = []

    def extract_calls(block: re.Match[str]) -> str:
        body = block[1] or block[2] or ""
        name_match = NAME_THEN_ARGUMENTS.match(body)
        calls = (
            [(name_match[1], name_match[2].strip())]
            if name_match
            else list(_parse_calls(body, is_delimited=True))
        )
        parsed_calls.extend(calls)
        return "" if calls else block[0]

    prose = DELIMITED_CALL.sub(extract_calls, text)
    if not parsed_calls and BARE_JSON_START.match(text):
        parsed_calls.extend(_parse_calls(text, is_delimited=False))
        prose = "" if parsed_calls else text
    return prose.strip(), tuple(
        ToolCall(id=f"call{turn % 100:02}{i:03}", name=name, arguments=arguments)
        for i, (name, arguments) in enumerate(parsed_calls)
    )


def _parse_calls(text: str, *, is_delimited: bool) -> Iterator[tuple[str, str]]:
    """Yield (name, arguments). Unless `is_delimited`, an object without arguments is not a call."""
    for members in _scan_objects(text):
        if members.get("function", "").startswith("{") and "name" not in members:
            members = next(_scan_objects(members["function"]), {})
        name = members.get("name", "").strip("\"'")
        arguments = next((members[key] for key in ARGUMENT_KEYS if key in members), None)
        if name and (is_delimited or arguments is not None):
            yield name, "{}" if arguments is None else arguments


def _scan_objects(text: str) -> Iterator[dict[str, str]]:
    """Yield the top-level JSON objects with raw value text, even if invalid or unterminated."""
    members: dict[str, str] = {}
    depth = start = 0
    key = previous = ""
    for token in JSON_TOKEN.finditer(text):
        lexeme = token[0]
        if depth == 1 and key and lexeme in (",", "}", "]"):
            members[key], key = text[start : token.start()].strip(), ""
        elif depth == 1 and not key and lexeme == ":":
            key, start = previous.strip("\"'"), token.end()
        if lexeme == "{" or (depth and lexeme == "["):
            depth += 1
        elif depth and lexeme in ("}", "]"):
            depth -= 1
            if not depth:
                yield members
                members = {}
        previous = lexeme
    if depth:
        yield members | {key: text[start:].strip()} if key else members
