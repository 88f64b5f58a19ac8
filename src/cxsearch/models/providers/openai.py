"""OpenAI's Chat Completions API and compatible servers."""

import re
from typing import Any
from urllib.parse import quote, urlsplit

from cxsearch.core.chat import Reply, Request, Usage
from cxsearch.models.config import ModelConfig
from cxsearch.models.errors import ProviderError, parse_error_response
from cxsearch.models.providers.api import (
    ChatApiProvider,
    build_truncation_error,
    join_url,
    overestimate_input_tokens,
)
from cxsearch.models.providers.chat_format import (
    build_logprobs_parameters,
    get_token_count,
    parse_logprobs,
    parse_message,
    serialize_message,
    serialize_tool,
)
from cxsearch.models.providers.ollama import DEFAULT_CONTEXT_WINDOW
from cxsearch.models.providers.response_schema import build_openai_format
from cxsearch.models.secrets import read_env_variable
from cxsearch.models.transport import HttpTransport

# OpenAI's reasoning models reject `max_tokens`. Other servers may silently ignore
# `max_completion_tokens`.
LEGACY_LIMIT_FIELD, CURRENT_LIMIT_FIELD = "max_tokens", "max_completion_tokens"
CURRENT_LIMIT_MODELS = re.compile(r"o\d|gpt-[5-9]")
UNSUPPORTED_PATTERN = re.compile(
    r"unsupported|not supported|unknown|unrecognized|extra", re.IGNORECASE
)
ACCOUNT_HEADERS = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}


class OpenAIProvider(ChatApiProvider):
    def __init__(self, config: ModelConfig, transport: HttpTransport) -> None:
        super().__init__(config, transport)
        uses_current_field = (
            CURRENT_LIMIT_MODELS.match(self.model) or CURRENT_LIMIT_FIELD in config.request_options
        )
        self._initial_limit_field = self._limit_field = (
            CURRENT_LIMIT_FIELD if uses_current_field else LEGACY_LIMIT_FIELD
        )
        self._account_headers: dict[str, str] = {}
        if config.reference.kind == "openai" and not config.reference.urls:
            values = {name: read_env_variable(v) for name, v in ACCOUNT_HEADERS.items()}
            self._account_headers = {name: value for name, value in values.items() if value}
        if urlsplit(self.addresses[0]).hostname == "openrouter.ai":
            # otherwise OpenRouter removes the middle of long prompts
            self.options.setdefault("transforms", [])

    def build_url(self, base_url: str) -> str:
        return join_url(base_url, "/chat/completions")

    def build_headers(self, base_url: str) -> dict[str, str]:
        if self.api_key and "/openai/deployments/" in self.build_url(base_url):  # Azure's dated API
            return {"api-key": self.api_key}
        return super().build_headers(base_url) | self._account_headers

    def build_body(self, request: Request) -> dict[str, Any]:
        schema = request.response_schema
        body = {
            "model": self.model,
            "messages": [serialize_message(message) for message in request.messages],
            "tools": [serialize_tool(tool) for tool in request.tools] or None,
            "temperature": request.temperature,
            self._limit_field: request.max_tokens,
            "response_format": build_openai_format(schema) if schema else None,
            **build_logprobs_parameters(request),
            **self.options,
        }
        if not request.tools:
            body |= {"tool_choice": None, "parallel_tool_calls": None}
        return body

    def adapt_parameters(
        self, error: ProviderError, request: Request, request_body: dict[str, Any]
    ) -> bool:
        limit_rejected = self._initial_limit_field in error.message and UNSUPPORTED_PATTERN.search(
            error.message
        )
        if limit_rejected and self._initial_limit_field in request_body:
            self._limit_field = (
                LEGACY_LIMIT_FIELD
                if self._initial_limit_field == CURRENT_LIMIT_FIELD
                else CURRENT_LIMIT_FIELD
            )
            return True
        return super().adapt_parameters(error, request, request_body)

    def parse_response(self, body: Any, request: Request) -> Reply:
        choice = body["choices"][0]
        if choice.get("error") or choice.get("finish_reason") == "error":
            raise parse_error_response(
                200, choice.get("error") or "The model failed during generation.", {}
            )
        message, usage = choice.get("message") or {}, _parse_usage(body.get("usage"))
        details = body["usage"].get("completion_tokens_details") if usage else None
        reasoning = message.get("reasoning") or message.get("reasoning_content")
        if reasoning or get_token_count(details, "reasoning_tokens"):
            self.mark_reasoning_model()
        reason = choice.get("finish_reason")
        if not reason and usage and usage.output_tokens >= (request.max_tokens or 0):
            reason = "length"
        reply = parse_message(message, reason, usage)
        logprobs = choice.get("logprobs")
        # A server that returns reasoning includes its tokens in `logprobs`.
        if request.top_logprobs and isinstance(logprobs, dict) and not reasoning:
            reply = reply.model_copy(update={"logprobs": parse_logprobs(logprobs.get("content"))})
        # Ollama's /v1 API cannot disable prompt truncation, and does not report it.
        if body.get("system_fingerprint") == "fp_ollama" and not self.context_window:
            output_tokens = usage.output_tokens if usage else 0
            if overestimate_input_tokens(request) + output_tokens > DEFAULT_CONTEXT_WINDOW:
                return build_truncation_error(
                    reply, f"Use ollama:{self.model}, or set `context_window`."
                )
        return reply


class AzureProvider(OpenAIProvider):
    """An Azure OpenAI deployment. Uses the dated API if OPENAI_API_VERSION is set, else v1."""

    def __init__(self, config: ModelConfig, transport: HttpTransport) -> None:
        super().__init__(config, transport)
        self._version = read_env_variable("OPENAI_API_VERSION")
        self.not_found_hint = "Check the deployment's name, and AZURE_OPENAI_ENDPOINT."

    def build_url(self, base_url: str) -> str:
        if "/openai/" not in urlsplit(base_url).path:
            dated_path = f"/deployments/{quote(self.model)}?api-version={quote(self._version)}"
            base_url = (
                base_url.removesuffix("/openai")
                + "/openai"
                + (dated_path if self._version else "/v1")
            )
        return super().build_url(base_url)


def _parse_usage(fields: Any) -> Usage | None:
    input_tokens = get_token_count(fields, "prompt_tokens")
    if not input_tokens:
        return None
    details = fields.get("prompt_tokens_details")
    # Gemini counts reasoning tokens in `total_tokens` but not in `completion_tokens`.
    output_tokens = max(
        get_token_count(fields, "completion_tokens"),
        get_token_count(fields, "total_tokens") - input_tokens,
    )
    return Usage(
        input_tokens=input_tokens,
        output_tokens=output_tokens,
        cache_read_tokens=get_token_count(details, "cached_tokens"),
        cache_write_tokens=get_token_count(details, "cache_write_tokens"),
    )
