"""Ollama's native chat API. Unlike its /v1 API, it can disable prompt truncation."""

import json
from typing import Any

from cxsearch.core.chat import Message, Reply, Request, Usage
from cxsearch.models.config import ModelConfig, Price
from cxsearch.models.cost import ModelPricing, estimate_input_tokens
from cxsearch.models.errors import ProviderError
from cxsearch.models.providers.api import ChatApiProvider, build_truncation_error, join_url
from cxsearch.models.providers.chat_format import (
    build_logprobs_parameters,
    get_token_count,
    parse_logprobs,
    parse_message,
    serialize_tool,
)
from cxsearch.models.reference import is_loopback
from cxsearch.models.transport import HttpTransport

DEFAULT_CONTEXT_WINDOW = 4096  # on a machine with under 24 GiB of GPU memory
TOP_LEVEL_OPTIONS = ("think", "format", "keep_alive")  # all others go under `options`
CONTEXT_WINDOW_HINT = "Raise the model's `context_window`, or pass --request-option num_ctx=16384."


class OllamaProvider(ChatApiProvider):
    timeout = 600  # by default, Ollama processes one request at a time and queues the rest

    def __init__(self, config: ModelConfig, transport: HttpTransport) -> None:
        super().__init__(config, transport)
        self.options |= self.options.pop("options", None) or {}
        self.context_window = get_token_count(self.options, "num_ctx") or self.context_window
        is_local = all(map(is_loopback, self.addresses)) and not self.model.endswith("cloud")
        self.pricing = ModelPricing(
            config.price or (Price(input=0, output=0) if is_local else None)
        )
        self.not_found_hint = f"Run: ollama pull {self.model}"
        self.unreachable_hint = "Run `ollama serve`, or set OLLAMA_HOST."

    def build_url(self, base_url: str) -> str:
        return join_url(base_url.removesuffix("/v1"), "/api/chat")

    def build_body(self, request: Request) -> dict[str, Any]:
        tool_names = {call.id: call.name for m in request.messages for call in m.tool_calls}
        options = {
            "temperature": request.temperature,
            "num_ctx": self.context_window,
            "format": request.response_schema or None,
            **self.options,
            "num_predict": request.max_tokens,
        }
        return {
            "model": self.model,
            "messages": [_serialize_message(message, tool_names) for message in request.messages],
            "tools": [serialize_tool(tool) for tool in request.tools] or None,
            "stream": False,
            "truncate": False,
            "shift": False,  # otherwise a long reply evicts the start of the prompt
            **build_logprobs_parameters(request),
            **{name: options.pop(name, None) for name in TOP_LEVEL_OPTIONS},
            "options": {name: value for name, value in options.items() if value is not None},
        }

    async def send_request(self, request: Request, address: str) -> Reply:
        try:
            return await super().send_request(request, address)
        except ProviderError as error:
            # the prompt alone overflows, so lowering `max_tokens` cannot help
            if error.kind == "overflow":
                raise ProviderError("rejected", f"{error.message}. {CONTEXT_WINDOW_HINT}") from None
            raise

    def parse_response(self, body: Any, request: Request) -> Reply:
        message = body["message"]
        if body.get("done") is False:
            raise ProviderError(
                "transient", "The response is incomplete (`done` is false).", maybe_billed=True
            )
        if message.get("thinking"):
            self.mark_reasoning_model()
        input_tokens = get_token_count(body, "prompt_eval_count")
        usage = (
            Usage(input_tokens=input_tokens, output_tokens=get_token_count(body, "eval_count"))
            if input_tokens
            else None
        )
        reply = parse_message(message, body.get("done_reason"), usage)
        if request.top_logprobs and not message.get("thinking"):  # else it has reasoning tokens
            reply = reply.model_copy(update={"logprobs": parse_logprobs(body.get("logprobs"))})
        # Older versions ignore `truncate`, and then report exactly one window of input tokens.
        windows = (
            (self.context_window,)
            if self.context_window
            else (DEFAULT_CONTEXT_WINDOW // 2, DEFAULT_CONTEXT_WINDOW)
        )
        if input_tokens in windows and estimate_input_tokens(request) > input_tokens:
            return build_truncation_error(reply, CONTEXT_WINDOW_HINT)
        return reply


def _serialize_message(message: Message, tool_names: dict[str, str]) -> dict[str, Any]:
    serialized: dict[str, Any] = {"role": message.role, "content": message.content}
    if message.tool_call_id in tool_names:
        serialized["tool_name"] = tool_names[message.tool_call_id]
    if message.tool_calls:
        serialized["tool_calls"] = [
            {"function": {"name": call.name, "arguments": json.loads(call.arguments)}}
            for call in message.tool_calls
        ]
    return serialized
