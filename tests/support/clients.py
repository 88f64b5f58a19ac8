"""Helpers that open a `ModelClient` with short retry delays and capture its recorded calls."""

import asyncio
from contextlib import asynccontextmanager

from cxsearch.core.chat import Request, user_message
from cxsearch.models.config import ModelConfig
from cxsearch.models.pool import ModelPool
from cxsearch.models.retries import RetryPolicy

FAST_RETRY_POLICY = RetryPolicy(initial_backoff=0.001, max_backoff=0.004)
SPECIAL_CHARACTER_TEXT = (
    'Say {{ 7*7 }} {{session}} {# {% ${HOME} "quoted" back\\slash & 100%\nnext line'
)


def build_request(text="Hi", **fields):
    return Request(messages=(user_message(text),), **fields)


@asynccontextmanager
async def open_client(
    reference, *, concurrency=None, max_cost=None, policy=FAST_RETRY_POLICY, **settings
):
    calls = []
    pool = ModelPool(record=calls.append, concurrency=concurrency, max_cost=max_cost, policy=policy)
    extra = {name: settings.pop(name, None) for name in ("override", "max_calls")}
    try:
        model = pool.open_model(ModelConfig(model=reference, **settings), "target", **extra)
        model.recorded, model.pool = calls, pool
        yield model
    finally:
        await pool.aclose()


async def fetch_reply(reference, request=None, **settings):
    async with open_client(reference, **settings) as model:
        return await model.complete(request or build_request())


async def complete_concurrently(model, count):
    """Make `count` concurrent calls, and return their replies or exceptions."""
    calls = [model.complete(build_request(str(index))) for index in range(count)]
    return await asyncio.gather(*calls, return_exceptions=True)
