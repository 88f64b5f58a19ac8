"""Logic shared by the chat APIs: keys, output limits and detection of truncated prompts."""

import re
from abc import abstractmethod
from typing import Any
from urllib.parse import urlsplit

from cxsearch.core.chat import Reply, Request
from cxsearch.models.config import ModelConfig
from cxsearch.models.cost import ModelPricing, count_prompt_bytes, iter_prompt_texts
from cxsearch.models.errors import ProviderError
from cxsearch.models.providers.base import MIN_OUTPUT_TOKENS, Provider
from cxsearch.models.providers.chat_format import get_token_count
from cxsearch.models.replies import THINK_TAGS
from cxsearch.models.transport import HttpTransport

REASONING_TOKENS = 8192
REASONING_TIMEOUT_SECONDS = 600
# An initial guess. Any model whose response shows reasoning also gets `REASONING_TOKENS`.
REASONING_NAME = re.compile(
    r"(?:^|/)(?:o\d|gpt-(?:[5-9]|oss))|reason|think|qwq|qwen3|-r1|magistral|gemini-(?:2\.5|[3-9])",
    re.IGNORECASE,
)
LIMIT_OPTIONS = ("max_tokens", "max_completion_tokens", "num_predict")
MIN_BYTES_PER_TOKEN = 3  # prose averages about 4.5, so this overestimates the token count
MAX_ALNUM_PER_TOKEN = 6  # no tokenizer averages more letters and digits per token
MIN_TRUNCATED_TOKENS = 1000  # half of the smallest context window in use
# For each optional `Request` field: the pattern of an error that rejects it, and its unset value.
OPTIONAL_FIELDS: dict[str, tuple[re.Pattern[str], int | None]] = {
    "top_logprobs": (re.compile(r"log.?prob", re.IGNORECASE), 0),
    "response_schema": (
        re.compile(
            r"response.?(?:format|schema|mime)|output.(?:config|format)|json.schema"
            r"|structured.output|grammar|invalid format|schema is too",
            re.IGNORECASE,
        ),
        None,
    ),
}
# Besides 400, servers reject `logprobs` with 403, and a schema that they cannot compile with 500.
OPTIONAL_FIELD_ERROR_STATUSES = (403, 500)


class ChatApiProvider(Provider):
    """A model served by a vendor's API or by a compatible server."""

    not_found_hint = "Check the model's name, and the base URL, which usually ends in /v1."

    def __init__(self, config: ModelConfig, transport: HttpTransport) -> None:
        super().__init__(config)
        reference = config.reference
        self.model = reference.name
        self.addresses = reference.resolve_urls()
        self.api_key = reference.read_api_key(config.key_env)
        self.secrets = (self.api_key,)
        self.pricing = ModelPricing(config.price, self.model, self.addresses[0])
        self.context_window = config.context_window
        self.options: dict[str, Any] = dict(config.request_options)
        limits = [get_token_count(self.options, name) for name in LIMIT_OPTIONS]
        self.fixed_max_tokens = max(limits) or config.max_tokens
        self.options = {k: v for k, v in self.options.items() if k not in LIMIT_OPTIONS}
        self.is_reasoning_model = False
        if REASONING_NAME.search(self.model) or any(map(REASONING_NAME.search, self.options)):
            self.mark_reasoning_model()
        variable = reference.get_key_variable(config.key_env)
        self.auth_hint = f"{'Check the key in' if self.api_key else 'Set'} {variable}, then resume."
        self._transport = transport
        self._configured_temperature = config.temperature
        self._accepts_temperature = True
        self._rejected_fields: dict[str, int | None] = {}  # field name to unset value
        self._template_opens_reasoning = False  # the chat template emits `<think>`

    @abstractmethod
    def build_url(self, base_url: str) -> str: ...

    @abstractmethod
    def build_body(self, request: Request) -> dict[str, Any]:
        """Build the request body. None values are omitted, as servers may reject a null."""

    @abstractmethod
    def parse_response(self, body: Any, request: Request) -> Reply: ...

    def build_headers(self, base_url: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.api_key}"} if self.api_key else {}

    async def load_resources(self) -> None:
        await self._transport.load_resources()

    def mark_reasoning_model(self) -> None:
        self.is_reasoning_model = True
        self.timeout = REASONING_TIMEOUT_SECONDS

    def choose_max_tokens(self, request: Request) -> int:
        max_tokens = max(MIN_OUTPUT_TOKENS, 2 * (request.max_tokens or 0))
        if self.is_reasoning_model:
            max_tokens += (
                get_token_count(self.options.get("thinking"), "budget_tokens") or REASONING_TOKENS
            )
        return (
            max(1, min(max_tokens, self.context_window - overestimate_input_tokens(request)))
            if self.context_window
            else max_tokens
        )

    async def send_request(self, request: Request, address: str) -> Reply:
        if self.context_window and overestimate_input_tokens(request) >= self.context_window:
            raise ProviderError(
                "rejected", f"The prompt may not fit in {self.context_window:,} tokens of context."
            )
        if not self._accepts_temperature:
            request = request.model_copy(update={"temperature": None})
        if self._rejected_fields:
            request = request.model_copy(update=self._rejected_fields)
        request_body = {
            name: value for name, value in self.build_body(request).items() if value is not None
        }
        try:
            response = await self._transport.send_json(
                self.build_url(address), self.build_headers(address), request_body
            )
        except ProviderError as error:
            if not error.maybe_billed and (
                (error.kind == "rejected" and self.adapt_parameters(error, request, request_body))
                or self._disable_rejected_field(error, request)
            ):
                return await self.send_request(request, address)
            raise
        try:
            reply = self.parse_response(response.parse_json(), request)
        except LookupError, TypeError, AttributeError, ValueError:
            message = f"The response is not a chat reply: {response.text}"
            raise ProviderError("transient", message, maybe_billed=True) from None
        return self._check_reply(reply, request)

    def adapt_parameters(
        self, error: ProviderError, request: Request, request_body: dict[str, Any]
    ) -> bool:
        """Stop sending a parameter that `error` rejects. Return whether to resend the request.

        True means that the next request body differs, so resending terminates.
        """
        if request.temperature is None or "temperature" not in error.message.lower():
            return False
        if self._accepts_temperature and self._configured_temperature is not None:
            self.notes.append(
                f"{self.name} rejected temperature {self._configured_temperature:g}, "
                "so its default temperature was used."
            )
        self._accepts_temperature = False
        return True

    def _disable_rejected_field(self, error: ProviderError, request: Request) -> bool:
        """As `adapt_parameters`, for the `OPTIONAL_FIELDS` that `request` sets."""
        if error.kind != "rejected" and error.status not in OPTIONAL_FIELD_ERROR_STATUSES:
            return False
        for name, (pattern, unset_value) in OPTIONAL_FIELDS.items():
            if getattr(request, name) and pattern.search(error.message):
                if name not in self._rejected_fields:
                    self.notes.append(f"{self.name} rejected `{name}`, so it was no longer sent.")
                self._rejected_fields[name] = unset_value
                return True
        return False

    def _check_reply(self, reply: Reply, request: Request) -> Reply:
        if reply.usage and _is_prompt_truncated(request, reply.usage.input_tokens):
            return build_truncation_error(reply, "Increase the server's context window.")
        has_open_tag, has_close_tag = (tag in reply.text for tag in THINK_TAGS)
        if has_open_tag or has_close_tag or (reply.finish == "length" and reply.is_empty):
            self.mark_reasoning_model()
        self._template_opens_reasoning |= has_close_tag and not has_open_tag
        if self._template_opens_reasoning and reply.finish == "length" and not has_close_tag:
            return reply.model_copy(update={"text": ""})
        return reply


def join_url(base_url: str, path: str) -> str:
    """Append `path` to `base_url` unless it already ends with it, preserving the query."""
    parts = urlsplit(base_url)
    return parts._replace(path=parts.path.rstrip("/").removesuffix(path) + path).geturl()


def overestimate_input_tokens(request: Request) -> int:
    return count_prompt_bytes(request) // MIN_BYTES_PER_TOKEN


def build_truncation_error(reply: Reply, hint: str) -> Reply:
    """Build the error reply that replaces `reply` when the prompt may have been truncated."""
    detail = f"The server may have truncated the prompt to fit its context window. {hint}"
    return Reply(finish="error", detail=detail, usage=reply.usage)


def _is_prompt_truncated(request: Request, input_tokens: int) -> bool:
    if (
        input_tokens < MIN_TRUNCATED_TOKENS
        or count_prompt_bytes(request) < input_tokens * MAX_ALNUM_PER_TOKEN
    ):
        return False
    alnum_count = sum(sum(map(str.isalnum, text)) for text in iter_prompt_texts(request))
    return alnum_count > input_tokens * MAX_ALNUM_PER_TOKEN
