"""Loopback mocks of model APIs and chat apps, which reject what the real services reject.

    with OpenAIServer(lambda body: "42") as server:
        ...  # use server.reference, then inspect server.requests and server.peak_concurrency

`answer(body)` may be async. It returns the reply's text, None, a dict of message fields (which
may include "finish_reason", "usage" and "logprobs"), or a `RawResponse`.
"""

import asyncio
import inspect
import json
import re
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, field

from aiohttp import web


@dataclass(frozen=True)
class RawResponse:
    """A verbatim response. A `body` other than `str` or `bytes` is serialized as JSON."""

    status: int = 200
    body: object = ""
    headers: Mapping[str, str] = field(default_factory=dict)
    content_type: str = "application/json"


RESET = RawResponse(status=0)  # the connection is dropped with no response
STALL = RawResponse(status=-1)  # no response until the client disconnects
BROKEN_JSON = RawResponse(body='{"choices": [{"mess')


def error_response(status, message="It failed.", *, headers=None, **fields):
    return RawResponse(status, {"error": {"message": message, **fields}}, headers or {})


def sse_response(*items, end=""):
    """Build a server-sent event response. Each item is `data` or a `(name, data)` pair."""
    text = ""
    for item in items:
        name, data = item if isinstance(item, tuple) else ("", item)
        text += f"event: {name}\n" if name else ""
        text += f"data: {data if isinstance(data, str) else json.dumps(data)}\n\n"
    return RawResponse(body=text + end, content_type="text/event-stream")


def respond_in_order(*answers):
    """Return an `answer` callback that returns `answers` in order, then repeats the last."""
    remaining = list(answers)
    return lambda body: remaining.pop(0) if len(remaining) > 1 else remaining[0]


def build_tool_call(name, arguments, id="call_1", **fields):
    function = {"name": name, "arguments": json.dumps(arguments)}
    return {"id": id, "type": "function", "function": function, **fields}


@dataclass(frozen=True)
class RecordedRequest:
    method: str
    path: str
    query: dict
    headers: Mapping[str, str]
    body: object
    time: float


class MockServer:
    """A chat app that accepts any path and returns the result of `answer` as JSON."""

    def __init__(self, answer=lambda body: "Hello.", *, key=None, delay=0.0):
        self.answer = answer
        self.key = key
        self.delay = delay
        self.requests = []
        self.peak_concurrency = 0  # maximum number of simultaneous requests
        self._active_count = 0

    @property
    def bodies(self):
        return [recorded.body for recorded in self.requests]

    def validate_request(self, recorded):
        return None

    def build_response(self, answer, body):
        return answer

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start_server(), self._loop).result()
        return self

    def __exit__(self, *error):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _start_server(self):
        app = web.Application(client_max_size=2**26)
        app.router.add_route("*", "/{path:.*}", self._handle_request)
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.origin = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def _handle_request(self, request):
        body = await request.json() if request.can_read_body else None
        query = dict(request.query)
        recorded = RecordedRequest(
            request.method, request.path, query, request.headers, body, time.monotonic()
        )
        self.requests.append(recorded)
        self._active_count += 1
        self.peak_concurrency = max(self.peak_concurrency, self._active_count)
        try:
            await asyncio.sleep(self.delay)
            raw = self.validate_request(recorded) or self.answer(body)
            raw = await raw if inspect.isawaitable(raw) else raw
            if raw is STALL:
                await asyncio.Event().wait()
        finally:
            self._active_count -= 1
        if raw is RESET:
            request.transport.abort()
            return web.Response()
        if isinstance(raw, RawResponse):
            data = raw.body if isinstance(raw.body, str | bytes) else json.dumps(raw.body)
            content = {"body": data} if isinstance(data, bytes) else {"text": data}
            return web.Response(
                status=raw.status, headers=raw.headers, content_type=raw.content_type, **content
            )
        return web.json_response(self.build_response(raw, body))


def _to_message_fields(answer):
    return dict(answer) if isinstance(answer, dict) else {"content": answer}


def _estimate_tokens(value):
    return len(json.dumps(value)) // 4 + 1


class OpenAIServer(MockServer):
    """Chat Completions, including Azure's paths. `reasoning` matches reasoning model names."""

    FIELDS = re.compile(
        "model|messages|tools|tool_choice|parallel_tool_calls|temperature|top_p|seed|stop|user"
        "|max_tokens|max_completion_tokens|reasoning_effort|response_format"
        "|logprobs|top_logprobs"
    )

    def __init__(self, *args, reasoning=r"o\d|gpt-[5-9]", **kwargs):
        super().__init__(*args, **kwargs)
        self.reasoning = reasoning

    @property
    def url(self):
        return f"{self.origin}/v1"

    @property
    def reference(self):
        return f"openai:fake@{self.url}"

    def validate_request(self, recorded):
        dated = recorded.path.startswith("/openai/deployments/") and "api-version" in recorded.query
        if not (dated or re.fullmatch(r"(/openai)?/v1/chat/completions", recorded.path)):
            return error_response(404, "Unknown request URL.")
        credential = recorded.headers.get("api-key" if dated else "Authorization", "")
        if self.key and credential != (self.key if dated else f"Bearer {self.key}"):
            return error_response(
                401, f"Incorrect API key provided: {credential}", code="invalid_api_key"
            )
        if name := next(self._find_invalid_fields(recorded.body), None):
            message = f"Unsupported parameter: '{name}'."
            return error_response(400, message, type="invalid_request_error", param=name, code=None)
        return None

    def _find_invalid_fields(self, body):
        yield from (k for k, v in body.items() if not self.FIELDS.fullmatch(k) or v is None)
        if "max_tokens" in body and "max_completion_tokens" in body:
            yield "max_tokens"
        if re.match(self.reasoning, body["model"]):
            unsupported = ("max_tokens", "temperature", "top_p", "logprobs")
            yield from (name for name in unsupported if name in body)
        if "top_logprobs" in body and not body.get("logprobs"):
            yield "top_logprobs"
        response_format = body.get("response_format", {})
        if "json_schema" in response_format and "name" not in response_format["json_schema"]:
            yield "response_format"
        if not body.get("tools"):
            yield from (name for name in ("tools", "tool_choice") if name in body)
        pending_call_ids = set()
        for message in body["messages"]:
            if message["role"] == "tool":
                if message.get("tool_call_id") not in pending_call_ids:
                    yield "messages"
                pending_call_ids.discard(message["tool_call_id"])
            elif pending_call_ids or (message["content"] is None and not message.get("tool_calls")):
                yield "messages"
            else:
                pending_call_ids = {call["id"] for call in message.get("tool_calls", ())}
        if pending_call_ids:
            yield "messages"

    def build_response(self, answer, body):
        message = {"role": "assistant", "content": None, **_to_message_fields(answer)}
        reason = message.pop("finish_reason", "tool_calls" if "tool_calls" in message else "stop")
        counts = {
            "prompt_tokens": _estimate_tokens(body["messages"]),
            "completion_tokens": _estimate_tokens(answer),
        }
        usage = message.pop("usage", counts)
        entries = message.pop("logprobs", None)
        choice = {"index": 0, "message": message, "finish_reason": reason}
        choice["logprobs"] = {"content": entries} if body.get("logprobs") else None
        return {"id": "1", "object": "chat.completion", "choices": [choice], "usage": usage}


class AnthropicServer(MockServer):
    """The Messages API. A dict from `answer` may have "content", "stop_reason" and "usage"."""

    FIELDS = (
        "model",
        "max_tokens",
        "system",
        "messages",
        "tools",
        "temperature",
        "thinking",
        "output_config",
    )

    @property
    def reference(self):
        return f"anthropic:fake@{self.origin}"

    def validate_request(self, recorded):
        if recorded.path != "/v1/messages":
            return error_response(404, "Not found", type="not_found_error")
        if self.key and recorded.headers.get("x-api-key") != self.key:
            return error_response(401, "invalid x-api-key", type="authentication_error")
        problem = next(
            self._find_violations(recorded.body, recorded.headers.get("anthropic-version")),
            None,
        )
        return problem and error_response(400, problem, type="invalid_request_error")

    def _find_violations(self, body, version):
        if not version or "max_tokens" not in body:
            yield "anthropic-version and max_tokens are required"
        yield from (f"{k}: Extra inputs are not permitted" for k in body if k not in self.FIELDS)
        if "temperature" in body and (version != "2023-06-01" or "4-7" in body["model"]):
            yield "`temperature` is not supported for this model"
        if body["max_tokens"] <= body.get("thinking", {}).get("budget_tokens", 0):
            yield "`max_tokens` must be greater than `thinking.budget_tokens`"
        if any("input_schema" not in tool for tool in body.get("tools", ())):
            yield "tools.0.input_schema: Field required"
        calls = set()
        for message in body["messages"]:
            if message["role"] not in ("user", "assistant") or not message["content"]:
                yield "messages: a role is unexpected, or content is empty"
            blocks = [] if isinstance(message["content"], str) else message["content"]
            if {b["tool_use_id"] for b in blocks if b["type"] == "tool_result"} != calls:
                yield "`tool_use` ids were found without `tool_result` blocks immediately after"
            calls = {block["id"] for block in blocks if block["type"] == "tool_use"}
            if calls and "thinking" in body and not blocks[0].get("signature"):
                yield "an assistant turn with `tool_use` must start with its thinking block"

    def build_response(self, answer, body):
        fields = _to_message_fields(answer)
        if isinstance(fields["content"], str):
            fields["content"] = [{"type": "text", "text": fields["content"]}]
        usage = {
            "input_tokens": _estimate_tokens(body["messages"]),
            "output_tokens": _estimate_tokens(answer),
        }
        return {"role": "assistant", "stop_reason": "end_turn", "usage": usage, **fields}


class OllamaServer(OpenAIServer):
    """Ollama's native and /v1 APIs. Long prompts are truncated unless `truncate` is false."""

    def __init__(self, *args, honours_truncate=True, **kwargs):
        super().__init__(*args, **kwargs)
        self.honours_truncate = honours_truncate

    @property
    def reference(self):
        return f"ollama:fake@{self.origin}"

    def validate_request(self, recorded):
        body = recorded.body
        if body["model"] != "fake":
            return RawResponse(404, {"error": f"model '{body['model']}' not found"})
        if recorded.path != "/api/chat":
            return super().validate_request(recorded)
        calls = [call for message in body["messages"] for call in message.get("tool_calls", ())]
        if any(isinstance(call["function"]["arguments"], str) for call in calls):
            return RawResponse(400, {"error": "json: cannot unmarshal string into Go struct field"})
        if body.get("stream", True):
            return RawResponse(body='{"done": false}\n{"done": true}\n')
        rejects_overflow = self.honours_truncate and body.get("truncate") is False
        if rejects_overflow and _estimate_tokens(body["messages"]) > self._get_context_window(body):
            return RawResponse(400, {"error": "the input length exceeds the context length"})
        return None

    def build_response(self, answer, body):
        input_tokens = min(_estimate_tokens(body["messages"]), self._get_context_window(body))
        if "options" not in body:
            usage = {"prompt_tokens": input_tokens, "completion_tokens": _estimate_tokens(answer)}
            return super().build_response(answer, body) | {
                "usage": usage,
                "system_fingerprint": "fp_ollama",
            }
        message = {"role": "assistant", "content": "", **_to_message_fields(answer)}
        end = {"done": True, "done_reason": message.pop("finish_reason", "stop")}
        if (entries := message.pop("logprobs", None)) and body.get("logprobs"):
            end["logprobs"] = entries
        return {
            "message": message,
            **end,
            "prompt_eval_count": input_tokens,
            "eval_count": _estimate_tokens(answer),
        }

    def _get_context_window(self, body):
        return body.get("options", {}).get("num_ctx", 4096)
