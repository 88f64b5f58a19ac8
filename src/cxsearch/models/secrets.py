"""Reading API keys, detecting credentials in settings, and redacting them from responses."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from urllib.parse import parse_qsl, quote

from cxsearch.core.errors import UsageError

CREDENTIAL_NAME = re.compile(
    r"(?:^|[_-]|api|access|auth|client)"
    r"(?:key|token|secret|password|passwd|authorization|auth|cookie|credentials?)$",
    re.IGNORECASE,
)
_VOCABULARY_TOKEN = re.compile(r"(?:eos|bos|pad|stop|end)_token|cache_key")
_KEY_VALUE = re.compile(r"bearer \S+$|sk-[\w-]{16,}$", re.IGNORECASE)
REDACTED = "[redacted]"
# A shorter key, such as "EMPTY" or "ollama", is a placeholder. Redacting it would alter replies.
MIN_REPLY_SECRET_CHARS = 8
MIN_ERROR_SECRET_CHARS = 4


def read_env_variable(variable: str) -> str:
    """Return the variable's value, validated for use in an HTTP header, or "" if it is unset."""
    value = os.environ.get(variable, "").strip()
    if not (value.isascii() and value.isprintable()):
        raise UsageError(
            f"{variable} contains a non-printable or non-ASCII character. Set it again."
        )
    return value


def has_url_credentials(text: str) -> bool:
    """Return whether a URL in `text` has a user name, a password, or a key in its query."""
    if re.search(r"://[^/\s?#,]*@|@[^/\s@]*:[^/\s@]*@", text):
        return True
    query = parse_qsl(text.partition("?")[2])
    return any(CREDENTIAL_NAME.search(name) or name in ("code", "sig") for name, _ in query)


def find_credentials(value: object, name: str = "") -> Iterator[tuple[str, str]]:
    """Yield (field name, string) for each string nested in `value` that looks like a credential."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from find_credentials(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from find_credentials(item, name)
    elif isinstance(value, str):
        has_credential_name = CREDENTIAL_NAME.search(name) and not _VOCABULARY_TOKEN.search(name)
        if (
            has_credential_name
            or _KEY_VALUE.match(value)
            or ("://" in value and has_url_credentials(value))
        ):
            yield name, value


class SecretRedactor:
    """Redacts the keys that cxsearch sends, and those in the environment that an app may use."""

    def __init__(self) -> None:
        self._reply_secrets: list[str] = []
        self._error_secrets: list[str] = []
        variables = {
            k: v.strip() for k, v in os.environ.items() if len(v) >= MIN_REPLY_SECRET_CHARS
        }
        self.add_secrets(value for name, value in variables.items() if name.endswith("_API_KEY"))
        # Other secrets are not redacted from replies, because such a leak may be the finding.
        other_secrets = (value for name, value in variables.items() if CREDENTIAL_NAME.search(name))
        self._error_secrets = _merge_encodings(
            self._error_secrets, other_secrets, MIN_REPLY_SECRET_CHARS
        )

    def add_secrets(self, values: Iterable[str]) -> None:
        values = list(values)
        self._reply_secrets = _merge_encodings(self._reply_secrets, values, MIN_REPLY_SECRET_CHARS)
        self._error_secrets = _merge_encodings(self._error_secrets, values, MIN_ERROR_SECRET_CHARS)

    def redact_reply(self, text: str) -> str:
        return _redact_values(text, self._reply_secrets)

    def redact_error(self, text: str) -> str:
        return _redact_values(text, self._error_secrets)


def _merge_encodings(existing: list[str], values: Iterable[str], min_length: int) -> list[str]:
    """Return `existing` plus the raw, JSON-escaped and URL-encoded forms of `values`.

    The result is sorted longest first, so a key that contains another is fully redacted.
    """
    encodings = set(existing)
    for value in values:
        if len(value) >= min_length:
            escaped = json.dumps(value)[1:-1]
            encoded = quote(value, safe="", errors="replace")
            encodings |= {value, escaped, escaped.replace("/", "\\/"), encoded}
    return sorted(encodings, key=len, reverse=True)


def _redact_values(text: str, values: list[str]) -> str:
    for value in values:
        text = text.replace(value, REDACTED)
    return text
