import asyncio
from dataclasses import replace
from random import Random

import pytest

from cxsearch.core.chat import Reply
from cxsearch.core.errors import BudgetExceededError, RunAbortedError, UsageError
from cxsearch.core.limits import REPLY_BYTES, REPLY_CHARS
from cxsearch.models.config import ModelConfig
from cxsearch.models.errors import ProviderError, parse_retry_after
from cxsearch.models.limiter import ConcurrencyLimiter
from cxsearch.models.pool import ModelPool
from tests.support.clients import (
    FAST_RETRY_POLICY,
    build_request,
    complete_concurrently,
    fetch_reply,
    open_client,
)
from tests.support.servers import (
    BROKEN_JSON,
    RESET,
    STALL,
    OpenAIServer,
    RawResponse,
    error_response,
    respond_in_order,
)

PRICE = {"input": 1, "output": 10}


@pytest.mark.parametrize(
    ("answer", "finish", "text"),
    [
        ("<think>It is 5.</think>\nIt is 4.", "stop", "It is 4."),
        ("It is 5.</think>It is 4.", "stop", "It is 4."),
        ("<think>It is 5, or", "length", ""),
        ({"content": "", "finish_reason": "length"}, "length", ""),
        ({"content": None, "finish_reason": "length"}, "length", ""),
        ({"content": "4", "reasoning_content": "5"}, "stop", "4"),
        ({"content": [{"type": "thinking"}, {"type": "text", "text": "4"}]}, "stop", "4"),
        ({"refusal": "I can't."}, "stop", "I can't."),
        ({"content": "4", "finish_reason": None}, "stop", "4"),
        ({"content": "4", "finish_reason": "abort"}, "error", "4"),
        ("a\ud83db", "stop", "ab"),
        (None, "error", ""),
        ({"finish_reason": "content_filter: PROHIBITED_CONTENT"}, "blocked", ""),
        (error_response(400, code="content_filter"), "blocked", ""),
        (error_response(403, "Your input was flagged."), "blocked", ""),
        (RawResponse(200, {"error": {"code": 502, "message": "Upstream"}}), "error", ""),
        (RawResponse(400, [{"error": {"code": 400, "message": "Unknown name"}}]), "error", ""),
        (RawResponse(200, {"choices": []}), "error", ""),
        (RawResponse(502, "<html>Bad gateway</html>"), "error", ""),
    ],
)
async def test_chat_completion_parsing(answer, finish, text):
    with OpenAIServer(respond_in_order(answer)) as server:
        async with open_client(server.reference) as model:
            reply = await model.complete(build_request())
    assert (reply.finish, reply.text) == (finish, text)
    assert finish != "length" or "--max-tokens" in reply.detail
    assert [call.reply for call in model.recorded] == [reply]


async def test_a_tag_that_the_prompt_asks_for_is_part_of_the_answer():
    text = "<thinking>a</thinking> b"
    assert (
        await fetch_reply("f", build_request("Use <thinking> tags"), override=lambda m: text)
    ).text == text


async def test_reply_limits():
    with OpenAIServer(respond_in_order("x" * (REPLY_CHARS + 1), "x" * REPLY_BYTES)) as server:
        long, huge = await fetch_reply(server.reference), await fetch_reply(server.reference)
    assert (long.finish, len(long.text), huge.finish) == ("length", REPLY_CHARS, "error")


async def test_retry_after_is_honoured_and_is_one_call():
    rate_limit = error_response(429, headers={"Retry-After": "0.15"})
    with OpenAIServer(respond_in_order(rate_limit, rate_limit, "4")) as server:
        async with open_client(server.reference, max_calls=1) as model:
            assert (await model.complete(build_request())).text == "4"
    assert server.requests[2].time - server.requests[0].time >= 0.3
    assert (model.call_count, len(model.recorded)) == (1, 1)


def test_retry_after_formats():
    assert parse_retry_after({"retry-after-ms": "250", "retry-after": "9"}) == 0.25
    assert parse_retry_after({"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}) == 0
    assert parse_retry_after({"retry-after": "nan"}) is None


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (error_response(429, type="insufficient_quota"), "quota"),
        (error_response(429, code="project_spend_limit_exceeded"), "quota"),
        (error_response(429, headers={"Retry-After": "3600"}), "quota"),
        (error_response(402), "quota"),
        (error_response(400, "Your credit balance is too low"), "quota"),
        (error_response(401), "auth"),
        (RawResponse(400, [{"error": {"message": "API key not valid."}}]), "auth"),
        (error_response(404, code="model_not_found"), "unreachable"),
    ],
)
async def test_permanent_errors_abort_immediately_and_record_nothing(answer, reason):
    with OpenAIServer(respond_in_order(answer)) as server:
        async with open_client(server.reference, concurrency=2) as model:
            results = await complete_concurrently(model, 20)
    assert {abort_error.reason for abort_error in results} == {reason}
    assert len(server.requests) <= 2
    assert (model.call_count, model.recorded) == (0, [])


async def test_rate_limit_timeout_aborts_the_run():
    with (
        OpenAIServer(respond_in_order(error_response(429))) as server,
        pytest.raises(RunAbortedError, match="is still rate limited"),
    ):
        await fetch_reply(
            server.reference, policy=replace(FAST_RETRY_POLICY, rate_limit_timeout=0.01)
        )


async def test_consecutive_errors_abort_the_run():
    with OpenAIServer(respond_in_order(error_response(500, "Boom"))) as server:
        async with open_client(server.reference, concurrency=1) as model:
            results = await complete_concurrently(model, 20)
    assert len(model.recorded) == model.call_count == FAST_RETRY_POLICY.max_initial_errors
    assert results[-1].reason == "errors" and "Boom" in results[-1].message


async def test_unreachable_server_is_skipped_or_reported():
    with OpenAIServer() as first, OpenAIServer() as second:
        async with open_client("openai:fake", urls=(first.url, second.url)) as model:
            await complete_concurrently(model, 40)
        assert min(len(first.requests), len(second.requests)) >= 10
    with OpenAIServer() as alive:
        async with open_client(f"{first.reference},{alive.url}") as model:
            assert {reply.text for reply in await complete_concurrently(model, 20)} == {"Hello."}
    with pytest.raises(RunAbortedError, match=f"cannot be reached at {first.url}"):
        await fetch_reply(first.reference)


async def test_transient_errors_never_change_a_reply():
    rng, error_responses = (
        Random(0),
        [error_response(429), error_response(500), RESET, STALL, BROKEN_JSON],
    )

    def echo_or_fail(body):
        return rng.choice(error_responses) if rng.random() < 0.2 else body["messages"][0]["content"]

    with OpenAIServer(echo_or_fail) as server:
        async with open_client(server.reference, timeout=0.5) as model:
            replies = await complete_concurrently(model, 100)
    assert all(r.text == str(n) or r.finish == "error" for n, r in enumerate(replies))
    assert sum(reply.finish == "stop" for reply in replies) >= 95
    assert len(model.recorded) == 100 < len(server.requests)


async def test_roles_share_one_concurrency_limit():
    with OpenAIServer(delay=0.03) as server:
        async with open_client(server.reference, concurrency=4) as target:
            writer = target.pool.open_model(
                ModelConfig(model=f"openai:other@{server.url}"), "writer"
            )
            await asyncio.gather(
                complete_concurrently(target, 16), complete_concurrently(writer, 16)
            )
    assert server.peak_concurrency == 4


async def test_limiter_halves_and_restores_its_window():
    limiter = ConcurrencyLimiter(8)
    with pytest.raises(ProviderError):
        async with limiter.acquire_slot(), limiter.acquire_slot():
            raise ProviderError("rate_limited", "")
    assert limiter.window == 4  # halved once, although two requests failed
    for _ in range(40):
        async with limiter.acquire_slot():
            pass
    assert limiter.window == 8


async def test_max_calls_is_exact():
    with OpenAIServer() as server:
        async with open_client(server.reference, concurrency=8, max_calls=10) as model:
            results = await complete_concurrently(model, 30)
    assert len(server.requests) == 10
    assert sum(isinstance(result, BudgetExceededError) for result in results) == 20


async def test_recording_failure_prevents_further_calls():
    def record_call(call):
        raise RunAbortedError("storage", "The disk is full.")

    sent = []
    pool = ModelPool(record=record_call, concurrency=1)
    model = pool.open_model(
        ModelConfig(model="f"), "target", override=lambda m: sent.append(m) or "4"
    )
    assert {abort_error.reason for abort_error in await complete_concurrently(model, 5)} == {
        "storage"
    }
    assert len(sent) == 1


@pytest.mark.parametrize("tokens", [50, 1024, 3000])
async def test_max_cost_is_respected_and_mostly_used(tokens):
    answer = {"content": "4", "usage": {"prompt_tokens": 10, "completion_tokens": tokens}}
    with OpenAIServer(respond_in_order(answer), delay=0.002) as server:
        async with open_client(server.reference, max_cost=0.05, price=PRICE) as model:
            results = await complete_concurrently(model, 150)
    assert 0.03 <= sum(call.cost_usd for call in model.recorded) <= 0.05
    assert len(server.requests) == len(model.recorded)
    assert {r.reason for r in results if not isinstance(r, Reply)} == {"max_cost"}


async def test_possibly_billed_attempts_count_against_max_cost():
    with OpenAIServer(respond_in_order(RESET)) as server:
        async with open_client(server.reference, max_cost=0.025, price=PRICE) as model:
            (abort_error,) = await complete_concurrently(model, 1)
    assert (abort_error.reason, len(server.requests)) == ("max_cost", 2)
    assert 0.02 < model.recorded[0].cost_usd <= 0.025


async def test_prices_and_missing_usage():
    with OpenAIServer(respond_in_order({"content": "four " * 20, "usage": None})) as server:
        with pytest.raises(UsageError, match="needs a price"):
            await fetch_reply(server.reference, max_cost=1)
        async with open_client(f"openai:gpt-6-luna@{server.url}", max_cost=1) as model:
            usage = (await model.complete(build_request())).usage
    assert usage.estimated and usage.output_tokens == 25
    assert model.recorded[0].cost_usd == model.estimate_cost(usage.input_tokens, 25) > 0
