"""The shared HTTP client. It does not follow redirects, store cookies or read `.netrc`."""

import asyncio
import json
import ssl
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from http.cookies import SimpleCookie
from importlib import import_module
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from cxsearch.core.limits import REPLY_BYTES
from cxsearch.models.errors import ProviderError, extract_error, parse_error_response
from cxsearch.models.reference import get_origin, is_loopback

if TYPE_CHECKING:
    import aiohttp

CONNECT_TIMEOUT_SECONDS = 10
# Below the 5-second idle timeout of uvicorn and llama.cpp. A request sent as the server closes the
# connection is lost, and is indistinguishable from one that was processed.
KEEP_ALIVE_SECONDS = 4


@dataclass(frozen=True)
class HttpResponse:
    status: int
    headers: Mapping[str, str]
    cookies: SimpleCookie
    text: str

    def parse_json(self) -> Any:
        """Parse the body. Raise `ProviderError` if it is not JSON or has an `error` field."""
        try:
            body = json.loads(self.text)
        except ValueError, RecursionError:
            raise ProviderError(
                "transient", f"The response is not JSON: {self.text}", maybe_billed=True
            ) from None
        if extract_error(body):
            raise parse_error_response(self.status, body, self.headers)
        return body


class HttpTransport:
    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None
        self._proxies: dict[str, str | None] = {}

    async def load_resources(self) -> None:
        await asyncio.to_thread(import_module, "aiohttp")

    async def send_json(
        self, url: str, headers: Mapping[str, str], body: object, method: str = "POST"
    ) -> HttpResponse:
        """Send `body` as JSON. Raise `ProviderError` unless a complete 2xx response arrives."""
        import aiohttp

        try:
            async with self._get_session().request(
                method,
                url,
                headers=headers,
                json=body,
                allow_redirects=False,
                proxy=self._get_proxy(url),
                ssl=_get_ssl_context() if url[:5].lower() == "https" else True,
            ) as raw:
                response = HttpResponse(raw.status, raw.headers, raw.cookies, await _read_body(raw))
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            raise ProviderError(
                "unreachable", str(getattr(error, "os_error", "timed out"))
            ) from None
        except aiohttp.ClientHttpProxyError as error:
            raise ProviderError("unreachable", f"the proxy returned HTTP {error.status}") from None
        except aiohttp.InvalidURL:
            raise ProviderError("missing", "The URL or the proxy URL is invalid") from None
        except (aiohttp.ClientError, OSError) as error:
            message = f"The connection was interrupted ({type(error).__name__})."
            raise ProviderError("transient", message, maybe_billed=True) from None
        if response.status >= 300:
            raise _build_status_error(response)
        return response

    async def aclose(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

    def _get_session(self) -> aiohttp.ClientSession:
        import aiohttp

        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=KEEP_ALIVE_SECONDS),
            timeout=aiohttp.ClientTimeout(total=None, connect=CONNECT_TIMEOUT_SECONDS),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": "cxsearch"},
        )
        return self._session

    def _get_proxy(self, url: str) -> str | None:
        parts = urlsplit(url)
        server = f"{parts.scheme}://{parts.netloc}"
        if server not in self._proxies:
            from urllib.request import getproxies, proxy_bypass

            proxies = {} if is_loopback(url) or proxy_bypass(parts.netloc) else getproxies()
            proxy = proxies.get(parts.scheme) or proxies.get("all")
            self._proxies[server] = f"http://{proxy}" if proxy and "://" not in proxy else proxy
        return self._proxies[server]


@cache
def _get_ssl_context() -> ssl.SSLContext:
    """Trust the system's CA certificates and certifi's, because some Python builds have none."""
    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


async def _read_body(response: aiohttp.ClientResponse) -> str:
    """Read at most `REPLY_BYTES` in the declared charset. The default is UTF-8."""
    data = bytearray()
    async for chunk in response.content.iter_any():
        data += chunk
        if len(data) > REPLY_BYTES:
            message = f"The response is larger than the limit of {REPLY_BYTES // 2**20} MB."
            raise ProviderError("rejected", message, maybe_billed=True)
    try:
        return data.decode(response.charset or "utf-8", "replace").removeprefix("\ufeff")
    except LookupError:  # a label such as "utf8mb4" or "binary"
        return data.decode("utf-8-sig", "replace")


def _build_status_error(response: HttpResponse) -> ProviderError:
    if response.status < 400:
        location = response.headers.get("location", "").partition("?")[0]
        destination = (
            location if get_origin(location) or location.startswith("/") else "another URL"
        )
        return ProviderError(
            "missing", f"The server redirects to {destination}, and redirects are not followed"
        )
    try:
        body = json.loads(response.text)
    except ValueError, RecursionError:
        body = response.text
    return parse_error_response(response.status, body, response.headers)
