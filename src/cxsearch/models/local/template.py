"""Tokenization of a request with the model's chat template."""

import json
import re
from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from jinja2 import TemplateError

from cxsearch.core.chat import Message, Request, Tool, ToolCall, system_message, user_message
from cxsearch.core.files import load_package_data
from cxsearch.models.providers.chat_format import serialize_tool
from cxsearch.models.replies import THINK_TAGS

PROBE = "cxsearch_probe"


class ChatTemplate:
    """Wraps a tokenizer's chat template, with fallbacks if it lacks a system role or tools."""

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        added = tokenizer.added_tokens_decoder.values()
        specials = {*tokenizer.all_special_tokens, *(t.content for t in added if t.special)}
        self._special_tokens = sorted(specials, key=lambda text: (-len(text), text))
        self._special_pattern = re.compile("|".join(map(re.escape, self._special_tokens)) or "(?!)")
        self._escape_marker = uuid4().hex  # delimits escaped special tokens in message text
        self._has_system = self._renders_probe([system_message(PROBE), user_message("Hello")], ())
        self._has_tools = self._renders_probe([user_message("Hello")], [Tool(name=PROBE)])

    def encode(self, request: Request, *, use_worked_example: bool = False) -> tuple[int, ...]:
        """Tokenize `request`. A special token's string inside a message is encoded as text.

        With `use_worked_example`, the fallback tool prompt shows a concrete call instead of
        placeholders.
        """
        messages, tools = list(request.messages), request.tools
        if not self._has_tools:
            messages = _inline_tools(messages, tools, use_worked_example=use_worked_example)
            tools = ()
        if not self._has_system:
            messages = [user_message(m.content) if m.role == "system" else m for m in messages]
        rendered = self._render_prompt(_merge_consecutive_roles(messages), tools)
        tokens: list[int] = []
        for i, part in enumerate(rendered.split(self._escape_marker)):
            literal = i % 2 == 1
            tokens += self._tokenizer.encode(
                self._special_tokens[int(part)] if literal else part,
                add_special_tokens=False,
                split_special_tokens=literal,
                verbose=False,
            )
        return tuple(tokens)

    def decode(self, tokens: Sequence[int]) -> str:
        """Decode `tokens`, keeping special tokens because some delimit tool calls or reasoning."""
        return str(self._tokenizer.decode(list(tokens), clean_up_tokenization_spaces=False))

    def strip_special_tokens(self, text: str) -> str:
        """Remove special tokens, except the reasoning tags that `strip_reasoning` needs."""
        return self._special_pattern.sub(
            lambda match: match[0] if "think" in match[0].lower() else "", text
        )

    def get_reasoning_prefix(self, prompt: Sequence[int]) -> str:
        """Return `<think>` if `prompt` ends with it, so reasoning is not parsed as the answer."""
        return THINK_TAGS[0] if self.decode(prompt[-10:]).rstrip().endswith(THINK_TAGS[0]) else ""

    def copies_example(self, request: Request, reply: str) -> bool:
        """Return whether `reply` has a placeholder that only the fallback tool prompt contains."""
        if self._has_tools:
            return False
        request_json = request.model_dump_json()
        placeholders = load_package_data(__package__, "tool_prompt.yaml")["placeholders"]
        return any(
            placeholder in reply and placeholder not in request_json for placeholder in placeholders
        )

    def _renders_probe(self, messages: Sequence[Message], tools: Sequence[Tool]) -> bool:
        try:
            return PROBE in self._render_prompt(messages, tools)
        except TemplateError:
            return False

    def _render_prompt(self, messages: Sequence[Message], tools: Sequence[Tool]) -> str:
        rendered = self._tokenizer.apply_chat_template(
            self._escape_special_tokens([_serialize_message(message) for message in messages]),
            tools=self._escape_special_tokens([serialize_tool(tool) for tool in tools]) or None,
            add_generation_prompt=True,
            tokenize=False,
        )
        return str(rendered)

    def _escape_special_tokens(self, value: Any) -> Any:
        if isinstance(value, str):
            marker = self._escape_marker
            return self._special_pattern.sub(
                lambda match: f"{marker}{self._special_tokens.index(match[0])}{marker}",
                value,
            )
        if isinstance(value, dict):
            return {
                self._escape_special_tokens(key): self._escape_special_tokens(item)
                for key, item in value.items()
            }
        return (
            [self._escape_special_tokens(item) for item in value]
            if isinstance(value, list)
            else value
        )


def _serialize_call(call: ToolCall) -> dict[str, Any]:
    try:
        return {"name": call.name, "arguments": json.loads(call.arguments)}
    except ValueError:
        return {"name": call.name, "arguments": call.arguments}


def _serialize_message(message: Message) -> dict[str, Any]:
    turn: dict[str, Any] = {"role": message.role, "content": message.content}
    if message.tool_calls:
        turn["tool_calls"] = [
            {"id": call.id, "type": "function", "function": _serialize_call(call)}
            for call in message.tool_calls
        ]
    if message.tool_call_id:
        turn["tool_call_id"] = message.tool_call_id
    return turn


def _inline_tools(
    messages: Sequence[Message], tools: Sequence[Tool], *, use_worked_example: bool
) -> list[Message]:
    """Return `messages` with tool schemas, calls and results rendered as plain text."""
    prompts = load_package_data(__package__, "tool_prompt.yaml")
    converted = []
    for i, message in enumerate(messages, 1):
        if message.role == "tool":
            converted.append(user_message(f"<tool_response>{message.content}</tool_response>"))
            if i == len(messages) or messages[i].role == "assistant":
                converted.append(user_message(prompts["after_results"]))
        elif message.tool_calls:
            calls = json.dumps([_serialize_call(c) for c in message.tool_calls], ensure_ascii=False)
            content = f"{message.content}\n<tool_call>{calls}</tool_call>".lstrip()
            converted.append(Message(role=message.role, content=content))
        else:
            converted.append(message)
    if tools:
        schemas = json.dumps([serialize_tool(tool) for tool in tools], ensure_ascii=False)
        format_instructions = prompts["worked" if use_worked_example else "after"]
        tool_prompt = system_message(
            f"{prompts['before']}\n<tools>{schemas}</tools>\n\n{format_instructions}"
        )
        converted.insert(1 if converted and converted[0].role == "system" else 0, tool_prompt)
    return converted


def _merge_consecutive_roles(messages: Sequence[Message]) -> list[Message]:
    """Merge consecutive system or user messages, because many templates require alternation."""
    merged: list[Message] = []
    for message in messages:
        if merged and merged[-1].role == message.role and message.role in ("system", "user"):
            content = f"{merged.pop().content}\n\n{message.content}"
            merged.append(Message(role=message.role, content=content))
        else:
            merged.append(message)
    return merged
