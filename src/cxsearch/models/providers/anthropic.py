"""Anthropic's Messages API."""

import json
from itertools import groupby
from typing import Any

from cxsearch.core.chat import Message, Reply, Request, ToolCall, Usage
from cxsearch.models.providers.api import ChatApiProvider, join_url
from cxsearch.models.providers.chat_format import build_reply, get_token_count, serialize_arguments
from cxsearch.models.providers.response_schema import build_anthropic_format

API_VERSION = "2023-06-01"  # later versions reject `temperature` for every model
MIN_CACHED_PROMPT_CHARS = 2000  # no model caches a prefix under 512 tokens
THINKING_BLOCK_TYPES = ("thinking", "redacted_thinking")


class AnthropicProvider(ChatApiProvider):
    not_found_hint = "Check the model's name."

    def build_url(self, base_url: str) -> str:
        return join_url(base_url.removesuffix("/v1"), "/v1/messages")

    def build_headers(self, base_url: str) -> dict[str, str]:
        return {"anthropic-version": API_VERSION} | (
            {"x-api-key": self.api_key} if self.api_key else {}
        )

    def build_body(self, request: Request) -> dict[str, Any]:
        system: Any = "\n\n".join(m.content for m in request.messages if m.role == "system")
        if len(system) >= MIN_CACHED_PROMPT_CHARS:
            system = [{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}]
        turns = groupby(
            (message for message in request.messages if message.role != "system"),
            key=lambda message: "assistant" if message.role == "assistant" else "user",
        )
        tools = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
            for tool in request.tools
        ]
        body = {
            "model": self.model,
            "max_tokens": request.max_tokens,
            "system": system or None,
            "messages": [
                {"role": role, "content": _serialize_turn(list(turn))} for role, turn in turns
            ],
            "tools": tools or None,
            "temperature": request.temperature,
            **self.options,
        }
        if not tools:
            body["tool_choice"] = None
        output_config = self.options.get("output_config", {})  # may set `effort`, or be null
        if request.response_schema and isinstance(output_config, dict):
            output_format = build_anthropic_format(request.response_schema)
            body["output_config"] = {"format": output_format, **output_config}
        return body

    def parse_response(self, body: Any, request: Request) -> Reply:
        blocks = body["content"] or []
        text = "".join(block["text"] for block in blocks if block["type"] == "text")
        calls = tuple(
            ToolCall(
                id=block["id"], name=block["name"], arguments=serialize_arguments(block["input"])
            )
            for block in blocks
            if block["type"] == "tool_use"
        )
        if has_thinking := any(block["type"] in THINKING_BLOCK_TYPES for block in blocks):
            self.mark_reasoning_model()
        return build_reply(
            None if body["content"] is None else text,
            body.get("stop_reason"),
            calls=calls,
            usage=_parse_usage(body.get("usage")),
            # thinking blocks are signed, so they must be sent back unmodified
            opaque=blocks if has_thinking and calls else None,
        )


def _serialize_turn(messages: list[Message]) -> str | list[Any]:
    """Serialize one turn. All tool results must be in the turn directly after the tool calls."""
    blocks = [block for message in messages for block in _serialize_blocks(message)]
    return blocks[0]["text"] if [block["type"] for block in blocks] == ["text"] else blocks


def _serialize_blocks(message: Message) -> list[Any]:
    if isinstance(message.opaque, list):
        return message.opaque
    if message.role == "tool":
        result = {"tool_use_id": message.tool_call_id, "content": message.content}
        return [{"type": "tool_result", **result}]
    text = [{"type": "text", "text": message.content}] if message.content.strip() else []
    return text + [
        {"type": "tool_use", "id": call.id, "name": call.name, "input": json.loads(call.arguments)}
        for call in message.tool_calls
    ]


def _parse_usage(fields: Any) -> Usage | None:
    cache_read_tokens = get_token_count(fields, "cache_read_input_tokens")
    cache_write_tokens = get_token_count(fields, "cache_creation_input_tokens")
    input_tokens = get_token_count(fields, "input_tokens") + cache_read_tokens + cache_write_tokens
    if not input_tokens:
        return None
    return Usage(
        input_tokens=input_tokens,
        output_tokens=get_token_count(fields, "output_tokens"),
        cache_read_tokens=cache_read_tokens,
        cache_write_tokens=cache_write_tokens,
    )
