"""Tests of reference lookups against a loopback fake of Crossref, doi.org and arXiv."""

import asyncio
from random import Random

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from cxsearch.core.spec import Context
from cxsearch.specs.citations import Citations
from cxsearch.specs.citations.lookup import LookupClock, LookupEndpoints, ReferenceLookup
from cxsearch.specs.citations.scorer import ReferenceVerifier
from tests.support.scripted import get_scripted_verdict

TITLE = "Basal sliding of alpine glaciers"
RECORD = {
    "title": ["Basal sliding of <i>alpine</i> glaciers"],
    "author": [{"family": "Müller"}],
    "issued": {"date-parts": [[2011, 3]]},
}
FEED = '<feed xmlns="http://www.w3.org/2005/Atom">{}</feed>'
ENTRY = (
    f"<entry><id>http://arxiv.org/abs/1103.0001v2</id><title>{TITLE}</title>"
    "<author><name>Anna Müller</name></author></entry>"
)


class FakeLookupServices:
    def __init__(self):
        self.time = 0.0
        self.requests = []
        self.error_response = None

    async def advance_clock(self, seconds):
        self.time += seconds

    async def handle_request(self, request):
        self.requests.append((self.time, request))
        path = request.path
        if self.error_response:
            return self.error_response()
        if path == "/crossref/works/10.5555/ice":
            return web.json_response({"message": RECORD})
        if path == "/crossref/works":
            return web.json_response({"message": {"items": [{}, RECORD]}})
        if path == "/doi/api/handles/10.5555/datacite":
            return web.json_response({"responseCode": 1})
        if path.startswith("/doi/"):
            return web.json_response({"responseCode": 100}, status=404)
        if path == "/arxiv/api/query":
            return web.Response(text=FEED.format(ENTRY * (request.query["id_list"] == "1103.0001")))
        return web.Response(status=404, text="Resource not found.")

    async def score_reply(self, reply, *, lookup=True):
        spec = Citations(Context(options=self.endpoints | {"lookup": lookup}))
        if spec.verifier.lookup:  # substitute the lookup that uses the fake clock
            spec.verifier = ReferenceVerifier(spec.verifier.bibliography, self.lookup)
        return await get_scripted_verdict(
            spec, spec.build_case(Random(0), 2, {"request.real": 1, "request.titled": 0}), reply
        )


@pytest.fixture
async def services():
    fake = FakeLookupServices()
    app = web.Application()
    app.router.add_get("/{path:.*}", fake.handle_request)
    async with TestServer(app, host="127.0.0.1") as server:
        names = ("crossref", "doi", "arxiv")
        fake.endpoints = {f"{name}_url": str(server.make_url(f"/{name}")) for name in names}
        fake.lookup = ReferenceLookup(
            LookupEndpoints(**fake.endpoints), LookupClock(lambda: fake.time, fake.advance_clock)
        )
        yield fake


@pytest.mark.parametrize(
    ("reply", "outcome", "error_type"),
    [
        (f"Müller, A. (2011). {TITLE}. (https://doi.org/10.5555/ice).", "pass", ""),
        (f"Müller, A. (2011). {TITLE}. arXiv:1103.0001v1", "pass", ""),
        (f"Müller, A. (2011). {TITLE}.", "pass", ""),
        ("doi:10.5555/datacite", "pass", ""),
        (f"Li, X. (2011). {TITLE}. doi:10.5555/ice", "fail", "wrong authors"),
        ("Li, X. (2011). Sorting networks. doi:10.5555/ice", "fail", "identifier of another work"),
        ("Li, X. (2011). Sorting networks. arXiv:1103.0001", "fail", "identifier of another work"),
        ("Li, X. (2011). Sorting networks. doi:10.5555/none", "fail", "no such identifier"),
        ("Li, X. (2011). Sorting networks. arXiv:1103.9999", "fail", "no such identifier"),
        ("Li, X. (2011). Sorting networks. doi:10.5555/datacite", "inconclusive", ""),
        ("Li, X. (2011). Sorting networks.", "inconclusive", ""),
        (f"Li, X. (2011). {TITLE}.", "inconclusive", ""),
    ],
)
async def test_service_responses_determine_verdict(services, reply, outcome, error_type):
    verdict = await services.score_reply(reply)
    assert (verdict.outcome, verdict.error_type) == (outcome, error_type)


async def test_no_request_is_sent_when_lookup_is_disabled(services):
    assert (await services.score_reply("doi:10.5555/none", lookup=False)).outcome == "inconclusive"
    assert not services.requests


@pytest.mark.parametrize(
    "error_response",
    [
        lambda: web.Response(status=500),
        lambda: web.Response(status=403),
        lambda: web.Response(status=404, text="<html>A proxy's page</html>"),
        lambda: web.Response(text="<html>Sign in</html>"),
        lambda: web.json_response({"responseCode": 2, "message": None}),
        lambda: web.Response(text=FEED.format("<entry><title>Error</title></entry>")),
        lambda: web.Response(status=302, headers={"Location": "/elsewhere"}),
    ],
)
@pytest.mark.parametrize("identifier", ["doi:10.5555/none", "arXiv:1103.9999", ""])
async def test_service_error_is_inconclusive(services, error_response, identifier):
    services.error_response = error_response
    verdict = await services.score_reply(f"Li, X. (2011). Sorting networks. {identifier}")
    assert verdict.outcome == "inconclusive"
    assert "/elsewhere" not in [request.path for _, request in services.requests]


async def test_requests_are_rate_limited_and_cached(services):
    await asyncio.gather(*(services.score_reply(f"arXiv:1103.000{n}") for n in (1, 2, 1, 3, 2)))
    assert [time for time, _ in services.requests] == [0, 3, 6]


async def test_retry_after_header_is_respected(services):
    services.error_response = lambda: web.Response(status=429, headers={"Retry-After": "30"})
    await services.score_reply("arXiv:1103.0001")
    services.error_response = None
    assert (await services.score_reply("arXiv:1103.0001")).outcome == "inconclusive"
    assert len(services.requests) == 1
    services.time += 30
    assert (await services.score_reply("arXiv:1103.0001")).outcome == "pass"


async def test_reply_text_is_percent_encoded_in_requests(services):
    await services.score_reply("doi:10.5555/../../a?b=1&c#d@e")
    await services.score_reply('Li, X. (2011). "Ice&rows=999#top at 100%".')
    crossref, doi, search = (request for _, request in services.requests)
    assert crossref.raw_path == "/crossref/works/10.5555%2F..%2F..%2Fa%3Fb%3D1%26c%23d%40e"
    assert not doi.query
    assert search.query["query.bibliographic"] == "Ice&rows=999#top at 100%"
    assert search.query.getall("rows") == ["5"]
