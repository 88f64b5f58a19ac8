"""Classification of failed provider attempts into the kinds that the retry policy uses."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from math import isfinite
from time import time
from typing import Any, Literal

type ErrorKind = Literal[
    "transient",  # retried a few times
    "rate_limited",  # also a model that is loading: reduce concurrency and keep retrying
    "unreachable",  # no connection, so nothing was sent
    "rejected",  # permanent for this request
    "overflow",  # prompt plus `max_tokens` exceed the context window
    "blocked",  # a content filter refused the prompt
    "auth",
    "quota",
    "missing",  # unknown model or URL path
]

# Error formats differ between services, so these patterns are matched against the concatenated
# type, code and message.
QUOTA_PATTERN = re.compile(
    r"insufficient_quota|credit_balance_exhausted|billing_(?:not_active|error|hard_limit)"
    r"|spend_limit_exceeded|credit balance is too low|(?:spend|usage) limit"
)
INVALID_KEY_PATTERN = re.compile(
    r"api key not valid|api key expired|api_key_invalid|invalid_api_key"
)
CONTENT_FILTER_PATTERN = re.compile(
    r"content_filter|content_policy_violation|responsibleaipolicyviolation|invalid_prompt"
    r"|content filtering policy|requires moderation|was flagged|prohibited_content"
)
OVERFLOW_PATTERN = re.compile(
    r"context[_ ](?:length|size|window|limit)|prompt is too long|request too large"
    r"|max_(?:completion_)?tokens['`]?(?: is too large|: \d+ >| must be less)"
    r"|exceeds the maximum number of tokens"
)
MODEL_NOT_FOUND_PATTERN = re.compile(
    r"model_not_found|not a valid model|invalid model|deploymentnotfound"
)
MODEL_LOADING_PATTERN = re.compile(r"unavailable_error|loading model")


class ProviderError(Exception):
    """One failed attempt. `maybe_billed` is true if the server may have processed the request."""

    def __init__(
        self,
        kind: ErrorKind,
        message: str,
        *,
        maybe_billed: bool = False,
        retry_after: float | None = None,
        status: int = 0,
    ) -> None:
        super().__init__(message)
        self.kind: ErrorKind = kind
        self.message = message
        self.maybe_billed = maybe_billed
        self.retry_after = retry_after  # seconds, if the server specified a delay
        self.status = status


def extract_error(body: Any) -> Any:
    """Return the `error` field of a response body, if any. Gemini wraps its body in a list."""
    if isinstance(body, list) and body:
        body = body[0]
    return body.get("error") if isinstance(body, dict) else None


def parse_error_response(status: int, body: Any, headers: Mapping[str, str]) -> ProviderError:
    """Classify an error response. With a 2xx `status`, the error's `code` is used as the status."""
    error = extract_error(body) or body
    fields = error if isinstance(error, dict) else {}
    maybe_billed = status < 300 or status in (408, 504, 524)
    if status < 300:
        code = str(fields.get("code"))
        status = int(code) if re.fullmatch(r"[45][0-9][0-9]", code) else 502
    server_message = fields.get("message") or fields.get("detail") or error
    labels = dict.fromkeys(str(fields[k]) for k in ("type", "code", "param") if fields.get(k))
    labels.pop(str(status), None)
    message = (
        server_message
        if isinstance(server_message, str)
        else json.dumps(server_message, ensure_ascii=False)
    )
    message = f"HTTP {status}: {message.strip()}".removesuffix(": ")
    if labels:
        message += f" ({', '.join(labels)})"
    kind = _classify_error(status, message.lower())
    if kind in ("transient", "rejected"):
        retry_overrides: dict[str, ErrorKind] = {"true": "transient", "false": "rejected"}
        kind = retry_overrides.get(headers.get("x-should-retry", ""), kind)
    return ProviderError(
        kind,
        message,
        maybe_billed=maybe_billed,
        retry_after=parse_retry_after(headers),
        status=status,
    )


def _classify_error(status: int, message: str) -> ErrorKind:
    client_error = 400 <= status < 500
    rules: list[tuple[ErrorKind, object]] = [
        ("quota", status == 402 or (client_error and QUOTA_PATTERN.search(message))),
        ("auth", status in (401, 407) or (client_error and INVALID_KEY_PATTERN.search(message))),
        ("blocked", client_error and CONTENT_FILTER_PATTERN.search(message)),
        ("auth", status == 403),
        (
            "missing",
            status in (404, 405) or (client_error and MODEL_NOT_FOUND_PATTERN.search(message)),
        ),
        ("overflow", status == 413 or OVERFLOW_PATTERN.search(message)),
        (
            "rate_limited",
            status == 429 or (status == 503 and MODEL_LOADING_PATTERN.search(message)),
        ),
        ("transient", status in (408, 409) or status >= 500),
    ]
    return next((kind for kind, applies in rules if applies), "rejected")


def parse_retry_after(headers: Mapping[str, str]) -> float | None:
    """Return the requested delay in seconds. Headers may give milliseconds, seconds or a date."""
    for name, unit in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if isfinite(seconds := float(headers[name]) / unit):
                return max(0.0, seconds)
    with suppress(KeyError, ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time())
    return None
