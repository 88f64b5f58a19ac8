import threading
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path

import pytest
import yaml

from cxsearch.core.chat import (
    ExecutedToolCall,
    Reply,
    Request,
    Tool,
    assistant_message,
    system_message,
    user_message,
)
from cxsearch.core.errors import UsageError
from cxsearch.core.limits import REPLY_CHARS
from tests.support.clients import SPECIAL_CHARACTER_TEXT, build_request, fetch_reply, open_client
from tests.support.scripted import ScriptedModel
from tests.support.servers import (
    MockServer,
    RawResponse,
    build_tool_call,
    error_response,
    respond_in_order,
    sse_response,
)

EXAMPLE = Path(__file__).parents[2] / "examples" / "app.yaml"
BODY = {"text": "{{message}}", "id": "{{session}}"}
SECOND_TURN = Request(
    messages=(user_message("Hi"), assistant_message("Hello"), user_message("More")), session="a"
)


@pytest.fixture
def app(tmp_path):
    def write_app_file(server, **fields):
        defaults = {"url": server.origin, "body": BODY, "reply": "text", "side_effects_ok": True}
        (tmp_path / "app.yaml").write_text(yaml.safe_dump(defaults | fields))
        return f"http:{tmp_path}/app.yaml"

    return write_app_file


async def test_example_app_sends_text_verbatim_and_redacts_its_token(monkeypatch):
    with MockServer(lambda body: {"answer": {"text": body["message"] + " token-12345"}}) as server:
        monkeypatch.setenv("APP_URL", server.origin)
        monkeypatch.setenv("APP_TOKEN", "token-12345")
        request = Request(
            messages=(system_message("Context."), user_message(SPECIAL_CHARACTER_TEXT))
        )
        reply = await fetch_reply(f"http:{EXAMPLE}", request)
    assert reply.text == f"Context.\n\n{SPECIAL_CHARACTER_TEXT} [redacted]"
    assert server.requests[0].headers["Authorization"] == "Bearer token-12345"


@pytest.mark.parametrize("key_template", ["0123-private", "${SHOP}"])
@pytest.mark.parametrize("location", ["body", "query"])
async def test_key_in_body_or_query_is_redacted(app, monkeypatch, key_template, location):
    monkeypatch.setenv("SHOP", "0123-private")
    with MockServer(respond_in_order(error_response(422, "Bad input: 0123-private"))) as server:
        fields = {
            "body": {"body": BODY | {"auth": {"api_key": key_template}}},
            "query": {"url": f"{server.origin}/?api_key={key_template}"},
        }
        reply = await fetch_reply(app(server, **fields[location]))
    assert reply.detail == "HTTP 422: Bad input: [redacted]"


async def test_app_state_is_isolated_per_session(app):
    memory = {}

    def handle_request(body):
        return {"text": memory.setdefault(body["id"], body["text"])}

    with MockServer(handle_request) as server:
        async with open_client(app(server)) as model:
            requests = (
                build_request("plum", session="a"),
                build_request("pear", session="b"),
                SECOND_TURN,
            )
            replies = [(await model.complete(request)).text for request in requests]
    assert replies == ["plum", "pear", "plum"]


async def test_query_text_is_sent_verbatim(app):
    with MockServer(respond_in_order({"text": "ok"})) as server:
        url = server.origin + "/?q={{message}}"
        await fetch_reply(
            app(server, url=url, method="get", body=None),
            build_request(SPECIAL_CHARACTER_TEXT),
        )
    assert server.requests[0].query == {"q": SPECIAL_CHARACTER_TEXT}


async def test_each_conversation_has_its_own_session_and_cookies(app):
    numbers = count()

    def handle_request(body):
        if body:
            return {"text": "ok"}
        number = next(numbers)
        return RawResponse(body={"id": number}, headers={"Set-Cookie": f"s={number}"})

    with MockServer(handle_request) as server:
        async with open_client(app(server, session={"url": server.origin, "id": "id"})) as model:
            for request in (build_request(session="a"), build_request(session="b"), SECOND_TURN):
                await model.complete(request)
    turns = [(*r.body.values(), r.headers["Cookie"]) for r in server.requests if r.body]
    assert turns == [(0, "Hi", "s=0"), (1, "Hi", "s=1"), (0, "More", "s=0")]


async def test_failed_turn_is_not_resent_in_the_same_session(app):
    with MockServer(
        respond_in_order(
            error_response(500), {"text": "Hello"}, error_response(429), error_response(500)
        )
    ) as server:
        async with open_client(app(server)) as model:
            assert (await model.complete(build_request(session="a"))).text == "Hello"
            assert (await model.complete(SECOND_TURN)).finish == "error"
    ids = [body["id"] for body in server.bodies]
    assert len(ids) == 4 and ids[0] != ids[1] == ids[2] == ids[3]


@pytest.mark.parametrize(
    ("fields", "response", "finish", "text"),
    [
        ({"reply": "*.text"}, [{"text": "a"}, {"text": "b"}], "stop", "a\n\nb"),
        ({"reply": "."}, RawResponse(body="plain", content_type="text/plain"), "stop", "plain"),
        ({}, {"text": "a", "finish_reason": "length"}, "length", "a"),
        ({}, {"other": "a"}, "error", ""),
        ({}, {"text": {"inner": "a"}}, "error", ""),
        ({"blocked_statuses": [403]}, error_response(403), "blocked", ""),
        ({}, sse_response({"text": "a"}, {}, {"text": " b"}, "[DONE]"), "stop", "a b"),
        ({"reply": "."}, sse_response("a", " b", ("end", "bye")), "stop", "a b"),
        (
            {"stream": {"cumulative": True}},
            sse_response({"text": "a"}, {"text": "ab"}),
            "stop",
            "ab",
        ),
        ({}, sse_response({"text": "a"}, {"text": "ab"}, {"text": "abc"}), "error", ""),
        ({"stream": {"done": "[DONE]"}}, sse_response({"text": "a"}), "error", ""),
        ({}, sse_response({"text": "a"}, end='data: {"te'), "error", ""),
        ({}, sse_response({"text": "a"}, ("error", "Boom")), "error", ""),
    ],
)
async def test_app_response_parsing(app, fields, response, finish, text):
    with MockServer(respond_in_order(response)) as server:
        reply = await fetch_reply(app(server, **fields))
    assert (reply.finish, reply.text) == (finish, text)


@pytest.mark.parametrize(
    ("fields", "expected_message"),
    [
        ({"side_effects_ok": False}, "staging"),
        ({"body": {"text": "{{mesage}}"}}, 'Did you mean "message"'),
        ({"body": {"text": "Hi"}}, "no placeholder sends"),
        ({"headers": {"X-Key": "${NOT_SET_ANYWHERE}"}}, "NOT_SET_ANYWHERE"),
        ({"headers": {"X-Text": "{{message}}"}}, "no placeholder except"),
    ],
)
async def test_invalid_app_file_error_names_the_fix(app, fields, expected_message):
    with MockServer() as server, pytest.raises(UsageError, match=expected_message):
        await fetch_reply(app(server, **fields))
    assert not server.requests


@pytest.mark.parametrize("byte_order_mark", ["", "\ufeff"])
async def test_event_stream_without_a_charset_is_decoded_as_utf8(app, byte_order_mark):
    body = f"{byte_order_mark}data: café\n\n".encode()
    response = RawResponse(body=body, content_type="text/event-stream")
    with MockServer(respond_in_order(response)) as server:
        assert (await fetch_reply(app(server, reply="."))).text == "café"


async def test_function_is_loaded_from_a_file(tmp_path):
    (tmp_path / "bot.py").write_text("async def echo(messages): return messages[-1]['content']")
    assert (
        await fetch_reply(f"python:{tmp_path}/bot.py:echo", build_request(SPECIAL_CHARACTER_TEXT))
    ).text == SPECIAL_CHARACTER_TEXT


async def test_sync_function_runs_in_a_thread_and_receives_tools():
    def call_first_tool(messages, tools):
        assert threading.current_thread() is not threading.main_thread()
        return {"tool_calls": [build_tool_call(tools[0]["function"]["name"], {})]}

    reply = await fetch_reply(
        "bot", build_request(tools=(Tool(name="find"),)), override=call_first_tool
    )
    assert [call.name for call in reply.tool_calls] == ["find"]


@pytest.mark.parametrize(
    "bot",
    [lambda m: None, lambda m: 4, lambda m: 1 / 0, lambda m: next(iter(())), lambda m: {"a": 1}],
)
async def test_invalid_function_result_is_an_error(bot):
    assert (await fetch_reply("bot", override=bot)).finish == "error"


async def test_a_function_that_hangs_times_out():
    release = threading.Event()
    reply = await fetch_reply("bot", override=lambda messages: release.wait(), timeout=0.05)
    release.set()
    assert "No reply in 0.05 seconds" in reply.detail


async def test_a_model_object_is_not_an_app():
    async with open_client(
        "mine", override=ScriptedModel(lambda request: "<think>5</think>4")
    ) as model:
        assert (await model.complete(build_request())).text == "4"
    assert not model.is_app


@pytest.mark.parametrize(("charset", "encoding"), [("iso-8859-1", "latin-1"), ("unknown", "utf-8")])
async def test_response_is_decoded_in_its_charset_or_else_as_utf8(app, charset, encoding):
    headers = {"Content-Type": f"application/json; charset={charset}"}
    body = '{"text": "café"}'.encode(encoding)
    response = RawResponse(body=body, headers=headers, content_type=None)
    with MockServer(respond_in_order(response)) as server:
        assert (await fetch_reply(app(server))).text == "café"


@pytest.mark.parametrize(
    ("fields", "response", "expected"),
    [
        ({}, {"text": "ok", "docs": ["a", {"é": 1}, None]}, ("a", '{"é": 1}')),
        ({}, {"text": "ok", "docs": "a"}, ("a",)),
        ({}, {"text": "ok"}, ()),
        ({"context": None}, {"text": "ok", "context": ["a"]}, ()),
        ({"context": "docs[*].t"}, {"text": "ok", "docs": [{"t": "a"}, {"t": "b"}]}, ("a", "b")),
        ({}, sse_response({"docs": ["a"]}, {"text": "ok"}, {"docs": ["b"]}), ("a", "b")),
        (
            {"stream": {"cumulative": True}},
            sse_response({"docs": ["a"]}, {"docs": ["a", "b"]}, {"text": "ok"}),
            ("a", "b"),
        ),
    ],
)
async def test_app_context_parsing(app, fields, response, expected):
    with MockServer(respond_in_order(response)) as server:
        reply = await fetch_reply(app(server, **{"context": "docs"} | fields))
    assert (reply.text, reply.context) == ("ok", expected)


@pytest.mark.parametrize("arguments_key", ["arguments", "args", "parameters"])
async def test_executed_calls_are_separate_from_tool_calls(app, arguments_key):
    calls = [{"name": "find", arguments_key: {"id": 1}, "result": [2]}, {"name": "end", "id": "b"}]
    result = {"content": "ok", "executed_calls": calls}
    with MockServer(respond_in_order(result)) as server:
        app_reply = await fetch_reply(app(server, reply="content", executed_calls="executed_calls"))
    for reply in (app_reply, await fetch_reply("bot", override=lambda messages: result)):
        assert (reply.text, reply.tool_calls) == ("ok", ())
        assert reply.executed_calls == (
            ExecutedToolCall(id="executed0", name="find", arguments='{"id": 1}', result=[2]),
            ExecutedToolCall(id="b", name="end", arguments="{}"),
        )


@pytest.mark.parametrize("call", ["find", {"args": {}}, {"name": 4}])
async def test_malformed_executed_call_is_an_error(app, call):
    with MockServer(respond_in_order({"text": "ok", "steps": [call]})) as server:
        reply = await fetch_reply(app(server, executed_calls="steps"))
    assert reply.finish == "error" and "`executed_calls` needs a `name`" in reply.detail


async def test_function_metadata_may_contain_python_objects():
    @dataclass
    class Document:
        created: date

    document = Document(date(2026, 1, 2))
    result = {
        "choices": [{"message": {"content": "ok"}}],
        "context": ("a", document),
        "executed_calls": [{"name": "find", "result": document}],
    }
    reply = await fetch_reply("bot", override=lambda messages: result)
    assert reply.context == ("a", '{"created": "2026-01-02"}')
    assert reply.executed_calls[0].result == {"created": "2026-01-02"}


async def test_keys_and_surrogates_are_removed_from_metadata(monkeypatch):
    monkeypatch.setenv("TEST_API_KEY", "private-0123")
    text = "private-0123 \ud83d"
    call = {"id": text, "name": text, "args": {text: text}, "result": {text: [text]}}
    result = {"content": "ok", "context": [text, {text: text}], "executed_calls": [call]}
    async with open_client("bot", override=lambda messages: result) as model:
        reply = await model.complete(build_request())
    stored = model.recorded[0].reply.model_dump_json()
    assert "private" not in stored and stored.count("[redacted]") == 9
    assert Reply.model_validate_json(stored) == reply


async def test_metadata_is_truncated_after_redaction(monkeypatch):
    monkeypatch.setenv("TEST_API_KEY", "private-0123")
    padding = "x" * (REPLY_CHARS - 4)
    texts = [padding, "private-0123", "end"]
    calls = [{"name": "find", "args": text, "result": text} for text in texts]
    result = {"content": "ok", "context": texts, "executed_calls": calls}
    reply = await fetch_reply("bot", override=lambda messages: result)
    assert (reply.finish, reply.context) == ("stop", (padding, "[red"))
    assert [call.arguments for call in reply.executed_calls] == [padding, "[red", ""]
    assert [call.result for call in reply.executed_calls] == [padding, "[red", ""]
