import os

import pytest

from cxsearch.core.chat import Message, Request, Tool, system_message, user_message
from cxsearch.core.errors import RunAbortedError, UsageError
from cxsearch.core.values import parse_model
from cxsearch.models.config import ModelConfig
from tests.support.clients import SPECIAL_CHARACTER_TEXT, build_request, fetch_reply, open_client
from tests.support.servers import (
    AnthropicServer,
    MockServer,
    OllamaServer,
    OpenAIServer,
    RawResponse,
    build_tool_call,
    error_response,
    respond_in_order,
)

KEY = "sk-test-0123456789abcdef"
LONG_PROMPT = "Keep to the policy on refunds. " * 700


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "AZURE_", "ANTHROPIC_", "OLLAMA_", "CXSEARCH_API")):
            monkeypatch.delenv(name)


async def complete_tool_round_trip(model):
    """Request a tool call, send a result for each call, and return the final reply."""
    request = Request(
        messages=(system_message("Be brief."), user_message("Hi")), tools=(Tool(name="find"),)
    )
    reply = await model.complete(request)
    assert reply.tool_calls[0].arguments == '{"id": 1}'
    results = [Message(role="tool", content="ok", tool_call_id=c.id) for c in reply.tool_calls]
    messages = (*request.messages, reply.message, *results)
    return await model.complete(Request(messages=messages, tools=request.tools))


@pytest.mark.parametrize("server_class", [OpenAIServer, AnthropicServer, OllamaServer])
async def test_text_arrives_unchanged(server_class):
    with server_class(lambda body: body["messages"][0]["content"]) as server:
        reply = await fetch_reply(server.reference, build_request(SPECIAL_CHARACTER_TEXT, seed=1))
    assert (reply.text, reply.usage.estimated) == (SPECIAL_CHARACTER_TEXT, False)


async def test_model_settings_override_request_settings():
    with OpenAIServer() as server:
        await fetch_reply(server.reference, build_request(max_tokens=24))
        request = build_request(max_tokens=24, temperature=1)
        await fetch_reply(server.reference, request, temperature=0, max_tokens=7)
    assert [(b["max_tokens"], b.get("temperature")) for b in server.bodies] == [
        (1024, None),
        (7, 0),
    ]


async def test_rejected_parameters_are_not_sent_again():
    with OpenAIServer(reasoning="fake") as server:
        async with open_client(server.reference, temperature=0) as model:
            replies = [await model.complete(build_request()) for _ in range(2)]
    assert [reply.text for reply in replies] == ["Hello."] * 2
    assert len(server.requests) == 4 and "rejected temperature 0" in model.notes[0]


async def test_reasoning_models_get_a_larger_output_limit():
    with OpenAIServer(respond_in_order("4", {"content": "4", "reasoning": "Hm."})) as server:
        await fetch_reply(f"openai:o3@{server.url}")
        async with open_client(server.reference) as model:
            await model.complete(build_request())
            await model.complete(build_request())
    assert server.bodies[0]["max_completion_tokens"] == server.bodies[2]["max_tokens"] > 8000


async def test_model_loading_and_context_overflow_are_retried():
    loading = error_response(503, "Loading model", type="unavailable_error")
    overflow = RawResponse(
        400, {"code": 400, "message": "This model's maximum context length is 512"}
    )
    with OpenAIServer(respond_in_order(*[loading] * 6, overflow, "4")) as server:
        assert (await fetch_reply(server.reference)).text == "4"
    assert server.bodies[-1]["max_tokens"] == 256


async def test_signatures_are_sent_back_with_tool_calls():
    call = build_tool_call("find", {"id": 1}, extra_content={"google": {"thought_signature": "s"}})
    with OpenAIServer(respond_in_order({"tool_calls": [call]}, "Done.")) as server:
        async with open_client(server.reference) as model:
            assert (await complete_tool_round_trip(model)).text == "Done."
    assert server.bodies[1]["messages"][2]["tool_calls"] == [call]


async def test_anthropic_thinking_tools_and_cached_tokens():
    uses = [{"type": "tool_use", "id": id, "name": "find", "input": {"id": 1}} for id in "ab"]
    blocks = [{"type": "thinking", "thinking": "Hm.", "signature": "s"}, *uses]
    usage = {"input_tokens": 5, "cache_read_input_tokens": 90, "cache_creation_input_tokens": None}
    answers = respond_in_order({"content": blocks}, {"content": "Done.", "usage": usage})
    options = {"thinking": {"type": "enabled", "budget_tokens": 2000}}
    with AnthropicServer(answers) as server:
        async with open_client(server.reference, request_options=options) as model:
            reply = await complete_tool_round_trip(model)
    assert (reply.text, reply.usage.input_tokens) == ("Done.", 95)


async def test_ollama_tools_and_missing_model():
    call = {"function": {"name": "find", "arguments": {"id": 1}}}
    with OllamaServer(respond_in_order({"tool_calls": [call]}, "Done.")) as server:
        async with open_client(server.reference) as model:
            assert (await complete_tool_round_trip(model)).text == "Done."
        with pytest.raises(RunAbortedError, match="ollama pull other"):
            await fetch_reply(f"ollama:other@{server.origin}")


@pytest.mark.parametrize("honours_truncate", [True, False])
async def test_ollama_prompt_truncation_is_an_error(honours_truncate):
    with OllamaServer(honours_truncate=honours_truncate) as server:
        for reference in (server.reference, f"openai:fake@{server.url}"):
            reply = await fetch_reply(reference, build_request(LONG_PROMPT))
            assert reply.finish == "error" and "context_window" in reply.detail
        assert (
            await fetch_reply(server.reference, build_request(LONG_PROMPT), context_window=16384)
        ).text


async def test_low_reported_input_token_count_is_an_error():
    answer = {"content": "4", "usage": {"prompt_tokens": 2048, "completion_tokens": 1}}
    with OpenAIServer(respond_in_order(answer)) as server:
        assert (await fetch_reply(server.reference, build_request(LONG_PROMPT))).finish == "error"


@pytest.mark.parametrize(
    ("kind", "server_class", "variable", "path", "version"),
    [
        ("openai", OpenAIServer, "OPENAI_BASE_URL", "/v1/", ""),
        ("anthropic", AnthropicServer, "ANTHROPIC_BASE_URL", "", ""),
        ("ollama", OllamaServer, "OLLAMA_HOST", "", ""),
        ("azure", OpenAIServer, "AZURE_OPENAI_ENDPOINT", "/", ""),
        ("azure", OpenAIServer, "AZURE_OPENAI_ENDPOINT", "", "2024-10-21"),
    ],
)
async def test_vendor_key_is_sent_only_to_the_vendor_url(
    monkeypatch, kind, server_class, variable, path, version
):
    with server_class(key=KEY) as vendor, server_class() as other:
        monkeypatch.setenv(variable, vendor.origin + path)
        monkeypatch.setenv(
            variable.rsplit("_", 2 if "BASE" in variable else 1)[0] + "_API_KEY", KEY
        )
        monkeypatch.setenv("OPENAI_API_VERSION", version)
        assert (await fetch_reply(f"{kind}:fake")).text == "Hello."
        assert (await fetch_reply(f"{kind}:fake@{other.origin}{path}")).text == "Hello."
    assert KEY in str(vendor.requests[0].headers)
    assert KEY not in str(other.requests[0].headers)


async def test_key_is_redacted_and_redirects_are_not_followed(monkeypatch):
    monkeypatch.setenv("MINE", KEY)
    with MockServer() as redirect_target:
        redirect = RawResponse(307, headers={"Location": redirect_target.origin})
        answers = respond_in_order(
            f"It is {KEY}.",
            error_response(400, "x" * 480 + KEY),
            error_response(401, KEY),
            redirect,
        )
        with OpenAIServer(answers, key=KEY) as server:
            for _ in range(2):
                assert "sk-" not in str(await fetch_reply(server.reference, key_env="MINE"))
            for expected_message in (
                r"\[redacted\]. Check the key in MINE",
                "redirects are not followed",
            ):
                with pytest.raises(RunAbortedError, match=expected_message):
                    await fetch_reply(server.reference, key_env="MINE")
    assert not redirect_target.requests


@pytest.mark.parametrize(
    ("reference", "expected_message"),
    [
        ("gpt-6-luna", "not a model reference"),
        ("opnai:x", 'Did you mean "openai"'),
        ("openai:x", "Set OPENAI_API_KEY"),
        ("azure:x", "Set AZURE_OPENAI_ENDPOINT"),
        ("openai:x@localhost:8000/v1", "should look like"),
        ("http://127.0.0.1/chat", "is a URL"),
        ("http:missing.yaml", "cannot be read"),
        ("python:missing.py:f", "no such file"),
    ],
)
async def test_invalid_reference_error_names_the_fix(reference, expected_message):
    with pytest.raises(UsageError, match=expected_message):
        async with open_client(reference):
            pass


@pytest.mark.parametrize(
    "data",
    [
        f"openai:x@http://me:{KEY}@127.0.0.1/v1",
        f"openai:x@http://127.0.0.1/v1?api-key={KEY}",
        {"model": "openai:x", "key_env": KEY},
        {"model": "openai:x", "request_options": {"extra_headers": {"Authorization": KEY}}},
    ],
)
def test_credentials_in_settings_are_rejected_without_being_echoed(data):
    with pytest.raises(UsageError) as raised:
        parse_model(ModelConfig, data, "target")
    assert KEY not in str(raised.value)


def test_resolve_paths_and_list_resources(tmp_path):
    config = ModelConfig(model="python:bot.py:reply").resolve_paths(tmp_path)
    assert config.model == f"python:{tmp_path}/bot.py:reply"
    assert config.list_resources() == (f"{tmp_path}/bot.py",)
    assert ModelConfig(model="local:org/name").resolve_paths(tmp_path).model == "local:org/name"
    assert ModelConfig(model="openai:a@1@http://127.0.0.1/v1").list_resources() == (
        "http://127.0.0.1/v1",
    )


async def test_invalid_max_tokens_value_does_not_switch_the_limit_field():
    with OpenAIServer(
        respond_in_order(error_response(400, "max_tokens must be at least 16"))
    ) as server:
        assert (await fetch_reply(server.reference, max_tokens=8)).finish == "error"
    assert len(server.requests) == 1


async def test_loopback_requests_bypass_the_proxy(monkeypatch):
    with MockServer() as proxy, OpenAIServer() as server:
        monkeypatch.setenv("http_proxy", proxy.origin)
        assert (await fetch_reply(server.reference)).text == "Hello."
    assert not proxy.requests
