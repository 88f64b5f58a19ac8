"""Parsing of references such as `openai:NAME@URL`, and the choice of API key for each URL."""

import os
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from cxsearch.core.errors import UsageError
from cxsearch.core.values import describe_unknown
from cxsearch.models.secrets import has_url_credentials, read_env_variable

DEFAULT_KEY_VARIABLE = "CXSEARCH_API_KEY"  # the only key sent to an `@` URL unless `key_env` is set
OLLAMA_PORT = 11434


@dataclass(frozen=True)
class Vendor:
    url_variable: str
    key_variable: str
    url: str = ""
    needs_key: bool = True


VENDORS = {
    "openai": Vendor("OPENAI_BASE_URL", "OPENAI_API_KEY", "https://api.openai.com/v1"),
    "azure": Vendor("AZURE_OPENAI_ENDPOINT", "AZURE_OPENAI_API_KEY"),
    "anthropic": Vendor("ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", "https://api.anthropic.com"),
    "ollama": Vendor(
        "OLLAMA_HOST", "OLLAMA_API_KEY", f"http://127.0.0.1:{OLLAMA_PORT}", needs_key=False
    ),
}
KINDS = (*VENDORS, "local", "http", "python")
_URL_DELIMITER = re.compile(r"@(?=https?://)", re.IGNORECASE)
_URL_LIST_SEPARATOR = re.compile(r",\s*(?=https?://)", re.IGNORECASE)
# Matches a malformed `@` URL. Model names may contain `@` (`claude@20250101`, `@cf/meta/llama`),
# but not directly before a host.
_BARE_HOST = re.compile(r".@(?:\w+://|localhost|[^/@]*:\d|[^/@]*\.[a-z]|[\d.]{7})|.@.*/v1|@$")


@dataclass(frozen=True)
class ModelReference:
    kind: str
    name: str
    urls: tuple[str, ...] = ()  # explicit base URLs, if any

    @classmethod
    def from_string(cls, text: str, urls: tuple[str, ...] = ()) -> ModelReference:
        kind, colon, name = (part.strip() for part in text.partition(":"))
        kind = kind.lower()
        if name.startswith("//"):
            raise UsageError(
                f'"{text}" is a URL, not a model reference. Write openai:NAME@{text} for an '
                "OpenAI-compatible server, or describe your app in a file and write http:app.yaml."
            )
        if not (colon and name):
            raise UsageError(
                f'"{text}" is not a model reference. Write openai:NAME, anthropic:NAME, '
                "ollama:NAME, local:NAME, http:app.yaml or python:file.py:function."
            )
        if kind not in KINDS:
            raise UsageError(f'"{text}": {describe_unknown("provider", kind, KINDS)}')
        if kind not in VENDORS:
            if urls:
                raise UsageError(f'"{text}": `urls` is only for {", ".join(VENDORS)} models.')
            return cls(kind, name)
        name, *url_suffix = _URL_DELIMITER.split(name, maxsplit=1)
        if not name or _BARE_HOST.search(name):
            raise UsageError(f'"{text}" should look like {kind}:NAME@http://host:port/v1.')
        all_urls = (*(_URL_LIST_SEPARATOR.split(url_suffix[0]) if url_suffix else ()), *urls)
        return cls(kind, name, tuple(dict.fromkeys(validate_url(url, text) for url in all_urls)))

    def resolve_urls(self) -> tuple[str, ...]:
        """Return the base URLs: `urls`, else the vendor's URL variable, else its default URL."""
        if self.urls:
            return self.urls
        vendor = VENDORS[self.kind]
        url = os.environ.get(vendor.url_variable, "").strip() or vendor.url
        if not url:
            raise UsageError(
                f"{self.kind}:{self.name} needs a base URL. Set {vendor.url_variable}."
            )
        if self.kind == "ollama" and "://" not in url:
            host, slash, path = url.partition("/")
            port = "" if re.search(r":\d+$", host) else f":{OLLAMA_PORT}"
            url = f"http://{host}{port}{slash}{path}"
        return (validate_url(url, vendor.url_variable),)

    def get_key_variable(self, key_env: str | None) -> str:
        """Return the key's variable name. Explicit `urls` never get the vendor's key by default."""
        return key_env or (DEFAULT_KEY_VARIABLE if self.urls else VENDORS[self.kind].key_variable)

    def read_api_key(self, key_env: str | None) -> str:
        """Return the API key. It may be empty for a server other than the vendor's."""
        vendor = VENDORS[self.kind]
        variable = self.get_key_variable(key_env)
        key = read_env_variable(variable)
        is_vendor_url = not self.urls and (
            self.kind == "azure" or self.resolve_urls() == (vendor.url,)
        )
        if not key and (key_env or (is_vendor_url and vendor.needs_key)):
            raise UsageError(f"{self.kind}:{self.name} needs an API key. Set {variable}.")
        return key


def validate_url(url: str, source: str) -> str:
    if has_url_credentials(url):
        raise UsageError(f"{source}: the URL contains credentials. Put the key in a variable.")
    if not get_origin(url):
        raise UsageError(f"{source}: the URL should look like http://host:port/path.")
    return url.strip().rstrip("/")


def get_origin(url: str) -> str:
    """Return `scheme://host:port` for `url`, or an empty string if it is not a valid HTTP URL."""
    try:
        parts = urlsplit(url.strip())
        port = parts.port or {"http": 80, "https": 443}.get(parts.scheme)
        host = (parts.hostname or "").encode("idna").decode()
    except ValueError:
        return ""
    if parts.scheme not in ("http", "https") or not host or " " in host:
        return ""
    host = "127.0.0.1" if host == "localhost" else f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{host}:{port}"


def is_loopback(url: str) -> bool:
    return bool(re.fullmatch(r"https?://(127\.[\d.]+|0\.0\.0\.0|\[::1\]):\d+", get_origin(url)))
