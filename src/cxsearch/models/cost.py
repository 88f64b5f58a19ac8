"""Token estimates, model pricing, and the hard limit on a run's cost."""

import asyncio
import json
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from cxsearch.core.chat import Reply, Request, Usage
from cxsearch.core.errors import RunAbortedError
from cxsearch.models.config import Price

MILLION = 1_000_000
BYTES_PER_TOKEN = 4
MESSAGE_OVERHEAD_TOKENS = 4  # typical chat template overhead per message
# Upper bounds on the tokens that a server adds: a default system prompt, format instructions.
SERVER_OVERHEAD_TOKENS = 100
SERVER_TOOL_OVERHEAD_TOKENS = 600
SERVER_SCHEMA_OVERHEAD_TOKENS = 300


def iter_prompt_texts(request: Request) -> Iterator[str]:
    for message in request.messages:
        yield message.content
        yield from (call.name + call.arguments for call in message.tool_calls)
    yield from (tool.model_dump_json() for tool in request.tools)


def count_prompt_bytes(request: Request) -> int:
    return sum(len(text.encode(errors="replace")) for text in iter_prompt_texts(request))


def estimate_input_tokens(request: Request) -> int:
    return count_prompt_bytes(request) // BYTES_PER_TOKEN + MESSAGE_OVERHEAD_TOKENS * len(
        request.messages
    )


def bound_input_tokens(request: Request) -> int:
    """Return an upper bound on the input tokens, given that a token has at least one byte."""
    overhead = SERVER_TOOL_OVERHEAD_TOKENS if request.tools else SERVER_OVERHEAD_TOKENS
    opaque_size = sum(len(str(message.opaque)) for message in request.messages if message.opaque)
    # Not in `count_prompt_bytes`: a server that only constrains decoding reports no tokens for the
    # schema, which would be misdetected as a truncated prompt.
    schema_size = (
        len(json.dumps(request.response_schema)) + SERVER_SCHEMA_OVERHEAD_TOKENS
        if request.response_schema
        else 0
    )
    return (
        count_prompt_bytes(request)
        + opaque_size
        + schema_size
        + MESSAGE_OVERHEAD_TOKENS * len(request.messages)
        + overhead
    )


def estimate_usage(request: Request, reply: Reply) -> Usage:
    output_text = reply.text + "".join(call.name + call.arguments for call in reply.tool_calls)
    output_tokens = -(-len(output_text.encode(errors="replace")) // BYTES_PER_TOKEN)
    if reply.finish == "length":  # `max_tokens` was reached, possibly by hidden reasoning
        output_tokens = max(output_tokens, request.max_tokens or 0)
    return Usage(
        input_tokens=estimate_input_tokens(request), output_tokens=output_tokens, estimated=True
    )


class ModelPricing:
    """A model's configured price, or else its list price. An unknown price is None, not zero."""

    def __init__(self, configured_price: Price | None, model: str = "", url: str = "") -> None:
        self._configured_price = configured_price
        self._model = model
        self._url = url

    def compute_cost(self, usage: Usage) -> float | None:
        if price := self._configured_price:
            return (usage.input_tokens * price.input + usage.output_tokens * price.output) / MILLION
        if self._list_price is None:
            return None
        import genai_prices

        cache_read_tokens = min(usage.cache_read_tokens, usage.input_tokens)
        counts = genai_prices.Usage(
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cache_read_tokens=cache_read_tokens,
            cache_write_tokens=min(
                usage.cache_write_tokens, usage.input_tokens - cache_read_tokens
            ),
        )
        return float(self._list_price.calc_price(counts)["total_price"])

    @cached_property
    def _list_price(self) -> Any:
        """Look up the price by the provider at the URL, then by the model name alone."""
        if not self._model:
            return None
        import genai_prices

        usage = genai_prices.Usage(input_tokens=1, output_tokens=1)
        for url in (self._url, None):
            try:
                calculation = genai_prices.calc_price(usage, self._model, provider_api_url=url)
            except LookupError:
                continue
            # An entry without prices can mean "unknown" as well as "free".
            if calculation.total_price or self._model.endswith(":free"):
                return calculation.model_price
        return None


class CostBudget:
    """Keeps the amount spent, plus the reservations of in-flight attempts, within `max_cost`."""

    def __init__(self, max_cost: float, spent: float) -> None:
        self._max_cost = max_cost
        self._spent = spent
        self._reservations: list[float] = []
        self._settled = asyncio.Event()

    async def reserve_cost(self, amount: float) -> None:
        """Reserve `amount`, or raise `RunAbortedError` if it exceeds the unspent budget.

        If only other reservations prevent it, wait for them to settle: most calls cost far less
        than they reserve.
        """
        while amount and self._spent + sum(self._reservations) + amount > self._max_cost:
            if self._spent + amount > self._max_cost:
                raise RunAbortedError(
                    "max_cost",
                    f"${self._spent:.4f} is spent, and the next call could cost ${amount:.4f}, "
                    f"which would exceed the limit of ${self._max_cost:g}. "
                    "Raise --max-cost to continue.",
                )
            self._settled.clear()
            await self._settled.wait()
        self._reservations.append(amount)

    def settle_reservation(self, reserved: float, cost: float) -> None:
        self._reservations.remove(reserved)
        self._spent += cost
        self._settled.set()
