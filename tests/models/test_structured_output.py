"""`Request.response_schema`, `Request.top_logprobs` and `Reply.logprobs`."""

import json

import pytest

from cxsearch.core.chat import Reply, TokenLogprobs
from cxsearch.core.errors import RunAbortedError
from cxsearch.core.limits import REPLY_CHARS
from cxsearch.models.providers.response_schema import build_anthropic_format, build_openai_format
from tests.support.clients import build_request, fetch_reply, open_client
from tests.support.servers import (
    AnthropicServer,
    OllamaServer,
    OpenAIServer,
    RawResponse,
    error_response,
    respond_in_order,
)

KEY = "sk-test-0123456789abcdef"


def build_object_schema(**properties):
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def build_logprobs_entry(token, *alternatives):
    top_logprobs = [{"token": text, "logprob": logprob} for text, logprob in alternatives]
    return {"token": token, "logprob": -0.5, "top_logprobs": top_logprobs}


SCHEMA = build_object_schema(answer={"type": "string"})
OPENAI_FORMAT = {
    "type": "json_schema",
    "json_schema": {"name": "response", "schema": SCHEMA, "strict": True},
}
ANTHROPIC_FORMAT = {"type": "json_schema", "schema": SCHEMA}
LOGPROBS_PARAMETERS = {"logprobs": True, "top_logprobs": 2}


@pytest.mark.parametrize(
    ("server_class", "expected_fields"),
    [
        (OpenAIServer, {"response_format": OPENAI_FORMAT, **LOGPROBS_PARAMETERS}),
        (AnthropicServer, {"output_config": {"format": ANTHROPIC_FORMAT}}),
        (OllamaServer, {"format": SCHEMA, **LOGPROBS_PARAMETERS}),
    ],
)
async def test_parameters_are_sent_only_if_requested(server_class, expected_fields):
    with server_class() as server:
        await fetch_reply(server.reference)
        request = build_request(response_schema=SCHEMA, top_logprobs=2)
        reply = await fetch_reply(server.reference, request)
    default_body, body = server.bodies
    assert not default_body.keys() & expected_fields.keys()
    assert body == default_body | expected_fields
    assert (reply.text, reply.logprobs) == ("Hello.", ())


async def test_azure_sends_response_format():
    with OpenAIServer() as server:
        await fetch_reply(f"azure:fake@{server.origin}", build_request(response_schema=SCHEMA))
    assert server.bodies[0]["response_format"] == OPENAI_FORMAT


@pytest.mark.parametrize(
    ("server_class", "name", "option", "expected"),
    [
        (OpenAIServer, "response_format", {"type": "json_object"}, {"type": "json_object"}),
        (OpenAIServer, "response_format", None, None),
        (OllamaServer, "format", "json", "json"),
        (AnthropicServer, "output_config", None, None),
        (
            AnthropicServer,
            "output_config",
            {"effort": "low"},
            {"effort": "low", "format": ANTHROPIC_FORMAT},
        ),
    ],
)
async def test_request_options_take_precedence(server_class, name, option, expected):
    with server_class() as server:
        request = build_request(response_schema=SCHEMA)
        await fetch_reply(server.reference, request, request_options={name: option})
    assert server.bodies[0].get(name) == expected


@pytest.mark.parametrize(
    ("schema", "is_strict"),
    [
        (build_object_schema(items={"type": "array", "items": SCHEMA}), True),
        (build_object_schema(default={"anyOf": [SCHEMA, {"type": "null"}]}), True),
        (build_object_schema(a={"$ref": "#/$defs/A"}) | {"$defs": {"A": SCHEMA}}, True),
        (SCHEMA | {"required": []}, False),
        (SCHEMA | {"additionalProperties": True}, False),
        ({"type": "array", "items": SCHEMA}, False),
        (build_object_schema(a={"type": "array", "items": {"type": "object"}}), False),
        (build_object_schema(a={"type": ["object", "null"]}), False),
        (build_object_schema(a={"oneOf": [SCHEMA]}), False),
        (build_object_schema(a={"type": "array"}), False),
        (build_object_schema(a={}), False),
        (build_object_schema(a=True), False),
    ],
)
def test_openai_strict_mode_requires_a_qualifying_schema(schema, is_strict):
    expected = {"name": "response", "schema": schema, "strict": is_strict}
    assert build_openai_format(schema)["json_schema"] == expected


def test_anthropic_schema_has_closed_objects_and_no_bounds():
    scores = {"type": "array", "minItems": 1, "items": {"type": "integer", "maximum": 5}}
    schema = {"type": "object", "properties": {"maximum": scores}}
    original = json.dumps(schema)
    expected_scores = scores | {"items": {"type": "integer", "description": '{"maximum": 5}'}}
    assert build_anthropic_format(schema)["schema"] == {
        "type": "object",
        "properties": {"maximum": expected_scores},
        "additionalProperties": False,
    }
    assert json.dumps(schema) == original


@pytest.mark.parametrize(
    ("server_class", "parameter", "error"),
    [
        (OpenAIServer, "response_format", error_response(400, param="response_format")),
        (OpenAIServer, "logprobs", error_response(403, "You are not allowed to request logprobs")),
        (AnthropicServer, "output_config", error_response(400, "output_config.format: invalid")),
        (OllamaServer, "format", RawResponse(500, {"error": "invalid JSON schema in format"})),
    ],
)
async def test_rejected_parameter_is_removed_and_noted(server_class, parameter, error):
    request = build_request(response_schema=SCHEMA, top_logprobs=2)
    with server_class(lambda body: error if parameter in body else "4") as server:
        async with open_client(server.reference) as model:
            replies = [await model.complete(request) for _ in range(2)]
    assert [reply.text for reply in replies] == ["4", "4"]
    assert [parameter in body for body in server.bodies] == [True, False, False]
    field_name = "top_logprobs" if parameter == "logprobs" else "response_schema"
    assert model.notes == [f"{model.name} rejected `{field_name}`, so it was no longer sent."]


async def test_reasoning_model_gets_the_schema_without_logprobs():
    with OpenAIServer() as server:
        request = build_request(response_schema=SCHEMA, top_logprobs=2, temperature=0)
        reply = await fetch_reply(f"openai:gpt-6-luna@{server.url}", request)
    assert (reply.text, reply.logprobs) == ("Hello.", ())
    assert server.bodies[-1]["response_format"] == OPENAI_FORMAT


@pytest.mark.parametrize(("message", "request_count"), [("Bad input", 1), ("response_format", 2)])
async def test_persistent_rejection_is_an_error(message, request_count):
    with OpenAIServer(respond_in_order(error_response(400, message))) as server:
        reply = await fetch_reply(server.reference, build_request(response_schema=SCHEMA))
    assert (reply.finish, len(server.requests)) == ("error", request_count)


@pytest.mark.parametrize("server_class", [OpenAIServer, OllamaServer])
async def test_logprobs_are_parsed_and_sanitized(server_class, monkeypatch):
    monkeypatch.setenv("TEST_API_KEY", KEY)
    entries = [
        build_logprobs_entry("Yes", ("Yes", -0.5), ("No\ud83d", -1), ("Yes", -7), (KEY, -8)),
        build_logprobs_entry(".", (".", 0), ("!", None), ("?", float("-inf"))),
    ]
    with server_class(respond_in_order({"content": "Yes.", "logprobs": entries})) as server:
        reply = await fetch_reply(server.reference, build_request(top_logprobs=4))
    assert reply.logprobs == (
        TokenLogprobs(token="Yes", alternatives={"Yes": -0.5, "No": -1, "[redacted]": -8}),
        TokenLogprobs(token=".", alternatives={".": 0}),
    )
    assert Reply.model_validate_json(reply.model_dump_json()) == reply


@pytest.mark.parametrize("server_class", [OpenAIServer, OllamaServer])
@pytest.mark.parametrize(
    "fields",
    [
        {"logprobs": [{"text": "4"}]},
        {"logprobs": [build_logprobs_entry(KEY[:6]), build_logprobs_entry(KEY[6:])]},
        {"content": "<think>5</think>4"},
        {"reasoning": "5", "thinking": "5"},
    ],
    ids=["malformed", "key", "reasoning_tags", "reasoning_field"],
)
async def test_unusable_logprobs_are_discarded(server_class, fields, monkeypatch):
    monkeypatch.setenv("TEST_API_KEY", KEY)
    answer = {"content": "4", "logprobs": [build_logprobs_entry("5")]} | fields
    with server_class(respond_in_order(answer)) as server:
        reply = await fetch_reply(server.reference, build_request(top_logprobs=2))
    assert (reply.text, reply.logprobs) == ("4", ())


async def test_logprobs_are_truncated():
    entry = TokenLogprobs(token="x" * (REPLY_CHARS // 2), alternatives={})
    reply = await fetch_reply("bot", override=lambda _: Reply(text="x", logprobs=(entry,) * 3))
    assert reply.logprobs == (entry,) * 2


async def test_schema_counts_against_max_cost_but_not_as_prompt_truncation():
    request = build_request(response_schema=SCHEMA | {"description": "x" * 50_000})
    answer = {"content": "4", "usage": {"prompt_tokens": 1500, "completion_tokens": 1}}
    with OpenAIServer(respond_in_order(answer)) as server:
        assert (await fetch_reply(server.reference, request)).text == "4"
        price = {"input": 1, "output": 1}
        async with open_client(server.reference, max_cost=0.01, price=price) as model:
            assert (await model.complete(build_request())).text == "4"
            with pytest.raises(RunAbortedError, match="--max-cost"):
                await model.complete(request)
    assert len(server.requests) == 2
