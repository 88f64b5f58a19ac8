"""Verifies references online against Crossref, doi.org and arXiv.

Text from a reply is used only as one percent-encoded path segment or query value, and redirects are
not followed, so a reply cannot control a request's destination. Any error yields the status
"unverified".
"""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any
from urllib.parse import quote, urlencode
from xml.etree import ElementTree

from pydantic import Field

from cxsearch.core.limits import REPLY_BYTES
from cxsearch.core.values import ConfigModel
from cxsearch.specs.citations.references import CitedReference
from cxsearch.specs.citations.works import (
    UNVERIFIED,
    VerificationResult,
    Work,
    compare_by_identifier,
    compare_by_title,
    is_same_title,
)

# Minimum seconds between requests, from each service's published rate limit. doi.org has none.
CROSSREF_INTERVAL, SEARCH_INTERVAL, DOI_INTERVAL, ARXIV_INTERVAL = 0.2, 1.0, 0.2, 3.0
TIMEOUT_SECONDS = 15
# Backoff after a rejected request or a connection error, unless Retry-After overrides it.
BACKOFF_SECONDS = 60
SEARCH_ROWS = 5
HANDLE_NOT_FOUND = 100
ATOM = "{http://www.w3.org/2005/Atom}"
URL_PATTERN = r"^https?://[^\s?#]+$"
PARSE_ERRORS = (ValueError, LookupError, TypeError, AttributeError, ElementTree.ParseError)


class LookupEndpoints(ConfigModel):
    crossref_url: str = Field(default="https://api.crossref.org", pattern=URL_PATTERN)
    doi_url: str = Field(default="https://doi.org", pattern=URL_PATTERN)
    arxiv_url: str = Field(default="https://export.arxiv.org", pattern=URL_PATTERN)
    mailto: str = ""  # Crossref asks for a contact address


@dataclass(frozen=True)
class LookupClock:
    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep


class LookupUnavailableError(Exception):
    """The service returned no usable response."""


class LookupClient:
    """An HTTP client for one host that serialises, rate-limits and caches requests."""

    def __init__(self, base_url: str, clock: LookupClock) -> None:
        self._base_url = base_url.rstrip("/")
        self._clock = clock
        self._lock = asyncio.Lock()
        self._cache: dict[str, tuple[int, bytes]] = {}
        self._next_request_time = self._backoff_until = float("-inf")

    async def get_response(self, path: str, interval: float) -> tuple[int, bytes]:
        """Return the status (200 or 404) and body for the percent-encoded `path`.

        The next request waits at least `interval` seconds. Any other status, a connection error or
        an active backoff raises `LookupUnavailableError`.
        """
        if path not in self._cache:
            async with self._lock:
                if path not in self._cache:
                    self._cache[path] = await self._fetch_rate_limited(path, interval)
        return self._cache[path]

    async def _fetch_rate_limited(self, path: str, interval: float) -> tuple[int, bytes]:
        if self._clock.now() < self._backoff_until:
            raise LookupUnavailableError
        await self._clock.sleep(max(0, self._next_request_time - self._clock.now()))
        try:
            return await self._fetch_response(path)
        finally:
            self._next_request_time = self._clock.now() + interval

    async def _fetch_response(self, path: str) -> tuple[int, bytes]:
        import aiohttp
        from yarl import URL

        backoff = BACKOFF_SECONDS
        headers = {"User-Agent": f"cxsearch/{version('cxsearch')}"}
        timeout = aiohttp.ClientTimeout(total=TIMEOUT_SECONDS)
        try:
            async with (
                aiohttp.ClientSession(headers=headers, timeout=timeout, trust_env=True) as session,
                session.get(
                    URL(self._base_url + path, encoded=True), allow_redirects=False
                ) as response,
            ):
                if response.status in (200, 404):
                    body = bytearray()
                    async for chunk in response.content.iter_any():
                        body += chunk
                        if len(body) > REPLY_BYTES:
                            raise LookupUnavailableError
                    return response.status, bytes(body)
                if response.status not in (403, 429, 503):
                    raise LookupUnavailableError  # specific to this request: no backoff
                retry_after = response.headers.get("Retry-After", "")
                backoff = int(retry_after) if re.fullmatch(r"[0-9]{1,6}", retry_after) else backoff
        except aiohttp.ClientError, TimeoutError:
            pass
        self._backoff_until = self._clock.now() + backoff
        raise LookupUnavailableError


class ReferenceLookup:
    def __init__(self, endpoints: LookupEndpoints, clock: LookupClock | None = None) -> None:
        clock = clock or LookupClock()
        self._crossref = LookupClient(endpoints.crossref_url, clock)
        self._doi = LookupClient(endpoints.doi_url, clock)
        self._arxiv = LookupClient(endpoints.arxiv_url, clock)
        self._contact = {"mailto": endpoints.mailto} if endpoints.mailto else {}

    async def verify_reference(self, reference: CitedReference, reply: str) -> VerificationResult:
        try:
            if reference.doi:
                return await self._verify_doi(reference, reply)
            if reference.arxiv:
                return await self._verify_arxiv_id(reference, reply)
            return await self._search_title(reference, reply) if reference.title else UNVERIFIED
        except (LookupUnavailableError, *PARSE_ERRORS):
            return UNVERIFIED

    async def _verify_doi(self, reference: CitedReference, reply: str) -> VerificationResult:
        doi = quote(reference.doi, safe="")
        try:
            query = f"?{urlencode(self._contact)}" if self._contact else ""
            status, body = await self._crossref.get_response(
                f"/works/{doi}{query}", CROSSREF_INTERVAL
            )
            if status == 200:
                return compare_by_identifier(
                    reference, _parse_crossref_record(json.loads(body)["message"]), reply
                )
        except (LookupUnavailableError, *PARSE_ERRORS):
            pass
        # Crossref indexes only its own DOIs, so only doi.org can show that a DOI is unregistered.
        status, body = await self._doi.get_response(f"/api/handles/{doi}", DOI_INTERVAL)
        if status == 404 and json.loads(body)["responseCode"] == HANDLE_NOT_FOUND:
            evidence = f"The DOI {reference.doi} is not registered."
            return VerificationResult("contradicted", evidence, "no such identifier")
        # doi.org returns no metadata, so a cited title or author cannot be verified.
        registered = status == 200 and json.loads(body)["responseCode"] in (1, 200)
        if registered and not (reference.title or reference.has_person):
            return VerificationResult("exists", f"The DOI {reference.doi} is registered.")
        return UNVERIFIED

    async def _verify_arxiv_id(self, reference: CitedReference, reply: str) -> VerificationResult:
        query = urlencode({"id_list": reference.arxiv, "max_results": 1})
        status, body = await self._arxiv.get_response(f"/api/query?{query}", ARXIV_INTERVAL)
        feed = ElementTree.fromstring(body)
        if status != 200 or feed.tag != f"{ATOM}feed":
            return UNVERIFIED
        for entry in feed.iter(f"{ATOM}entry"):
            title = " ".join(entry.findtext(f"{ATOM}title", "").split())
            if title == "Error":
                return UNVERIFIED
            if title and f"/abs/{reference.arxiv}" in entry.findtext(f"{ATOM}id", ""):
                names = tuple(
                    name.text.split()[-1] for name in entry.iter(f"{ATOM}name") if name.text
                )
                year = 2000 + int(reference.arxiv[:2])
                return compare_by_identifier(
                    reference, Work(title, names, year, reprinted=True), reply
                )
        return VerificationResult(
            "contradicted", f"arXiv has no {reference.arxiv}.", "no such identifier"
        )

    async def _search_title(self, reference: CitedReference, reply: str) -> VerificationResult:
        fields = {"query.bibliographic": reference.title, "rows": SEARCH_ROWS}
        query = urlencode(fields | {"select": "title,author,issued"} | self._contact)
        _, body = await self._crossref.get_response(f"/works?{query}", SEARCH_INTERVAL)
        items = json.loads(body)["message"]["items"]
        works = (_parse_crossref_record(item) for item in items if item.get("title"))
        results = (
            compare_by_title(reference, w, reply)
            for w in works
            if is_same_title(reference.title, w.title)
        )
        # The search may return only a review or another work with the same title, so a mismatch is
        # not a contradiction.
        return next((result for result in results if result.status == "exists"), UNVERIFIED)


def _parse_crossref_record(record: Any) -> Work:
    """Convert a Crossref `record` (decoded JSON) to a `Work`, removing markup from its title."""
    authors = tuple(a.get("family") or a["name"] for a in record.get("author", ()))
    year = record.get("issued", {}).get("date-parts", [[None]])[0][0]
    return Work(re.sub(r"</?\w[^<>]{0,40}>", "", record["title"][0]), authors, year)
