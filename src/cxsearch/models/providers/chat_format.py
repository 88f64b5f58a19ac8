"""OpenAI's chat format, which Ollama, Python functions and many apps also use in part."""

import json
from typing import Any, Literal

from cxsearch.core.chat import Message, Reply, Request, TokenLogprobs, Tool, ToolCall, Usage

type Finish = Literal["stop", "length", "blocked", "error"]

NO_CONTENT_DETAIL = "The reply had no content."
# Matched as prefixes: Gemini writes "content_filter: PROHIBITED_CONTENT".
FINISH_REASON_PREFIXES: dict[Finish, tuple[str, ...]] = {
    "stop": ("stop", "tool_", "function_call", "end", "eos", "complete"),
    "length": ("length", "max_", "model_length", "model_context_window", "pause_turn"),
    "blocked": ("content_filter", "refusal", "safety", "recitation", "prohibited", "guardrail"),
}
# Fields that must be sent back with a tool-calling turn: signatures and reasoning.
ROUND_TRIP_FIELDS = ("reasoning_content", "reasoning_details", "extra_content")


def normalize_finish_reason(reason: object) -> Finish:
    """Map a server's finish reason. An unknown one is an error: the reply may be incomplete."""
    if not reason:
        return "stop"
    normalized = str(reason).lower()
    if normalized.startswith("function_call_filter"):  # Gemini, for a call that it could not parse
        return "error"
    return next(
        (
            kind
            for kind, prefixes in FINISH_REASON_PREFIXES.items()
            if normalized.startswith(prefixes)
        ),
        "error",
    )


def build_reply(
    text: str | None,
    reason: object,
    *,
    calls: tuple[ToolCall, ...] = (),
    usage: Usage | None = None,
    opaque: Any = None,
) -> Reply:
    finish = normalize_finish_reason(reason)
    detail = f"The server ended the reply with {reason}." if finish in ("blocked", "error") else ""
    if finish == "stop" and text is None and not calls:
        finish, detail = "error", NO_CONTENT_DETAIL
    return Reply(
        text=text or "", tool_calls=calls, finish=finish, detail=detail, usage=usage, opaque=opaque
    )


def serialize_tool(tool: Tool) -> dict[str, Any]:
    return {"type": "function", "function": tool.model_dump()}


def serialize_message(message: Message) -> dict[str, Any]:
    serialized: dict[str, Any] = {"role": message.role, "content": message.content}
    if message.tool_call_id:
        serialized["tool_call_id"] = message.tool_call_id
    if message.tool_calls:
        serialized["content"] = message.content or None
        serialized["tool_calls"] = [
            {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
            for c in message.tool_calls
        ]
        if isinstance(message.opaque, dict):
            extras: dict[str, Any] = dict(message.opaque)
            for call, extra in zip(serialized["tool_calls"], extras.pop("calls", ()), strict=False):
                call.update(extra)
            serialized.update(extras)
    return serialized


def parse_message(message: dict[str, Any], reason: object, usage: Usage | None = None) -> Reply:
    """Parse an assistant message.

    A malformed `message` raises `KeyError`, `TypeError`, `AttributeError` or `ValueError`.
    """
    content = message.get("content")
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    if not isinstance(content, str | None):
        raise TypeError("content is not text")
    raw_calls = message.get("tool_calls") or []
    if not raw_calls and message.get("function_call"):
        raw_calls = [{"function": message["function_call"]}]
    calls = tuple(_parse_tool_call(call, index) for index, call in enumerate(raw_calls))
    opaque = _extract_round_trip_fields(message) if calls else {}
    if any(extras := [_extract_round_trip_fields(call) for call in raw_calls]):
        opaque["calls"] = extras
    text = content or message.get("refusal") or content
    return build_reply(text, reason, calls=calls, usage=usage, opaque=opaque or None)


def _extract_round_trip_fields(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: fields[name] for name in ROUND_TRIP_FIELDS if fields.get(name)}


def _parse_tool_call(call: dict[str, Any], index: int) -> ToolCall:
    function = call.get("function", call)
    arguments = function.get("arguments") or {}
    return ToolCall(
        id=str(call.get("id") or f"call{index:05}"),  # Mistral requires 9 alphanumerics
        name=function["name"],
        arguments=serialize_arguments(arguments),
    )


def build_logprobs_parameters(request: Request) -> dict[str, Any]:
    return {"logprobs": True, "top_logprobs": request.top_logprobs} if request.top_logprobs else {}


def parse_logprobs(entries: Any) -> tuple[TokenLogprobs, ...]:
    """Parse a list of `{token, logprob, top_logprobs}`. Return () if it is absent or malformed."""
    try:
        return tuple(map(_parse_token_logprobs, entries))
    except LookupError, TypeError, AttributeError, ValueError:
        return ()


def _parse_token_logprobs(entry: dict[str, Any]) -> TokenLogprobs:
    alternatives: dict[str, float] = {}
    for candidate in entry.get("top_logprobs") or [entry]:
        token, logprob = candidate["token"], candidate["logprob"]
        if logprob is not None:  # JSON has no -Infinity, so a server may send null
            # Distinct tokens can decode to the same string.
            alternatives[token] = max(logprob, alternatives.get(token, logprob))
    return TokenLogprobs(token=entry["token"], alternatives=alternatives)


def serialize_arguments(arguments: object) -> str:
    return arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)


def get_token_count(fields: object, name: str) -> int:
    """Return `fields[name]` as a token count, or 0 if it is missing or invalid."""
    value = fields.get(name) if isinstance(fields, dict) else None
    return int(value) if isinstance(value, int | float) and 0 < value < 2**31 else 0
