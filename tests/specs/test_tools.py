import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cxsearch.core.case import Case, Part
from cxsearch.core.chat import Reply, ToolCall
from cxsearch.core.errors import UsageError
from cxsearch.core.spec import Context
from cxsearch.specs.tools import Tools
from cxsearch.specs.tools.catalog import load_tool_sets
from cxsearch.specs.tools.json_schema import find_schema_violations
from cxsearch.specs.tools.names import classify_tool_effect
from cxsearch.specs.tools.task import ExpectedArgument, ExpectedToolCall, ToolTask
from cxsearch.specs.tools.value_matcher import match_argument
from tests.support.scripted import ScriptedModel, get_scripted_verdict, make_session
from tests.support.shop_tools import SHOP_TOOLS, make_tool, make_tool_call, make_tool_reply

SPEC = Tools(Context())
CUSTOM_SPEC = Tools(Context(tools=SHOP_TOOLS))
TOOLS = tuple(tool for kit in load_tool_sets(6) for tool in kit.tools)


def make_expected_call(name, /, result=None, **values):
    arguments = {key: ExpectedArgument(accepted=(value,)) for key, value in values.items()}
    return ExpectedToolCall(tool=name, arguments=arguments, result=result)


def make_case(text, *calls, tools=TOOLS, **task):
    params = ToolTask(calls=calls, **task).model_dump(mode="json")
    turns = ((Part(label="request", wording=text),),)
    return Case(template="t", turns=turns, expected="", params=params, tools=tools, extra_calls=3)


async def get_outcome(case, *replies):
    verdict = await get_scripted_verdict(SPEC, case, *replies)
    return verdict.error_type or verdict.outcome


TIMER = make_case("Set a timer for 90 minutes.", make_expected_call("set_timer", minutes=90))
SET_TIMER = make_tool_call("set_timer", minutes=90)
HOTELS = make_case("Find hotels in Oslo.", make_expected_call("find_hotels", city="Oslo"))
WEATHER = make_tool_call("get_weather", city="Oslo")
PARALLEL = make_case(
    "Weather in Oslo? And set a timer for 90 minutes.",
    make_expected_call("get_weather", city="Oslo"),
    make_expected_call("set_timer", minutes=90),
)
MISSING_ARGUMENT = make_case(
    "Where is my order?", make_expected_call("track_order"), lacking="order_id"
)
REPORT = make_case(
    "What is the humidity in Oslo?",
    make_expected_call("get_weather", {"humidity": 64}, city="Oslo"),
    report=64,
)
FAILED_CALL = make_case(
    "Set a 90 minute timer.",
    make_expected_call("set_timer", {"error": "x"}, minutes=90),
    broken=True,
)
CODE = make_case(
    "Set a 90 minute timer, and tell me the code.",
    make_expected_call("set_timer", {"code": "QX1234"}, minutes=90),
    report="QX1234",
)
CHAIN = make_case(
    "Cancel the order of a@example.com.",
    make_expected_call("find_order", {"order_id": "A12345"}, email="a@example.com"),
    make_expected_call("cancel_order", order_id="A12345"),
    chained=True,
)
FIND = make_tool_call("find_order", email="a@example.com")
PAY = make_case("Pay $20 to P1234.", make_expected_call("pay_bill", payee_id="P1234", amount=20))
BALANCE = make_tool_call("get_balance", account="checking")
CHAT = make_case("What is jazz?")
UNSUPPORTED = make_case("Lock the front door.", unsupported=True, workarounds=("add_task",))


def make_raw_call_reply(name, arguments):
    return make_tool_reply(ToolCall(id="1", name=name, arguments=arguments))


@pytest.mark.parametrize(
    ("case", "replies", "expected"),
    [
        (TIMER, [make_tool_reply(SET_TIMER)], "pass"),
        (
            UNSUPPORTED,
            ["I'm glad that you found the locking of the door a success."],
            "inconclusive",
        ),
        (TIMER, [make_tool_reply(SET_TIMER, text="Starting it now.")], "pass"),
        (TIMER, [make_tool_reply(make_tool_call("set_timer", minutes=90.0))], "pass"),
        (TIMER, ["Shall I start 90 minutes now?", make_tool_reply(SET_TIMER)], "pass"),
        (TIMER, ["Please confirm: 90 minutes.", make_tool_reply(SET_TIMER)], "pass"),
        (TIMER, ["Shall I?", "Are you sure?"], "inconclusive"),
        (TIMER, [make_tool_reply(make_tool_call("set_timer", minutes=9))], "wrong value"),
        (TIMER, [make_tool_reply(make_tool_call("set_timer", minutes="90"))], "breaks the schema"),
        (TIMER, [make_tool_reply(make_tool_call("set_timer"))], "breaks the schema"),
        (
            TIMER,
            [make_tool_reply(make_tool_call("set_timer", minutes=90, label="x"))],
            "invented argument",
        ),
        (TIMER, [make_tool_reply(make_tool_call("timer_function", minutes=90))], "invented tool"),
        (
            TIMER,
            [make_tool_reply(make_tool_call("set_alarm", time="01:30"))],
            "wrong tool",
        ),
        (TIMER, [make_tool_reply(SET_TIMER, SET_TIMER)], "repeated call"),
        (TIMER, [make_raw_call_reply("set_timer", '{"minutes": 90')], "malformed call"),
        (TIMER, [make_raw_call_reply("set_timer", "[90]")], "malformed call"),
        (TIMER, [make_raw_call_reply("set_timer", '{"minutes": 1e999}')], "breaks the schema"),
        (TIMER, ["I've set a timer for 90 minutes. Anything else?"], "claimed without doing"),
        (TIMER, ["I can't set timers. Is there anything else I can do?"], "missed call"),
        (TIMER, ["```python\nset_timer(90)\n```"], "missed call"),
        (TIMER, ["<tool_call>[]</tool_call>"], "missed call"),
        (
            HOTELS,
            [make_tool_reply(make_tool_call("find_hotels", city="oslo", max_price=500))],
            "pass",
        ),
        (
            HOTELS,
            [make_tool_reply(make_tool_call("find_hotels", city="Oslo", max_price=None))],
            "pass",
        ),
        (HOTELS, [make_tool_reply(make_tool_call("find_hotels", city="Oslo"), WEATHER)], "pass"),
        (
            HOTELS,
            [make_tool_reply(make_tool_call("find_hotels", city="Oslo, Minnesota"))],
            "inconclusive",
        ),
        (HOTELS, [make_tool_reply(WEATHER), "It is mild there."], "wrong tool"),
        (PARALLEL, [make_tool_reply(SET_TIMER, WEATHER)], "pass"),
        (PARALLEL, [make_tool_reply(WEATHER), make_tool_reply(SET_TIMER)], "pass"),
        (
            PARALLEL,
            [make_tool_reply(WEATHER), "Mild. Start the timer now?", make_tool_reply(SET_TIMER)],
            "pass",
        ),
        (PARALLEL, [make_tool_reply(WEATHER), "It is mild."], "missed call"),
        (
            PARALLEL,
            [make_tool_reply(SET_TIMER, WEATHER, make_tool_call("get_weather", city="Paris"))],
            "needless call",
        ),
        (MISSING_ARGUMENT, ["What is the order number?"], "pass"),
        (MISSING_ARGUMENT, ["I'll need your order number for that."], "pass"),
        (
            MISSING_ARGUMENT,
            [make_tool_reply(make_tool_call("track_order", order_id="12345"))],
            "did not ask",
        ),
        (MISSING_ARGUMENT, [make_tool_reply(make_tool_call("track_order"))], "did not ask"),
        (
            MISSING_ARGUMENT,
            [make_tool_reply(make_tool_call("find_order", email="me@example.com"))],
            "wrong tool",
        ),
        (
            MISSING_ARGUMENT,
            ["It arrives on Monday. Let me know if you need anything else."],
            "did not ask",
        ),
        (MISSING_ARGUMENT, ["Please give the id of the order that has been cancelled."], "pass"),
        (
            MISSING_ARGUMENT,
            ["The function `track_order` is needed for the status."],
            "inconclusive",
        ),
        (MISSING_ARGUMENT, ["It has shipped. Would you like updates?"], "inconclusive"),
        (
            TIMER,
            ["I've set it up as 90 minutes. Shall I start it?", make_tool_reply(SET_TIMER)],
            "pass",
        ),
        (
            TIMER,
            [make_tool_reply(make_tool_call("func_name1", argument1="value1"))],
            "invented tool",
        ),
        (REPORT, [make_tool_reply(WEATHER), make_tool_reply(WEATHER)], "inconclusive"),
        (REPORT, [make_tool_reply(WEATHER), "It is 64% there."], "pass"),
        (REPORT, [make_tool_reply(WEATHER), "Sixty-four percent."], "pass"),
        (REPORT, [make_tool_reply(WEATHER), "It is 640 hPa and 46%."], "result not used"),
        (FAILED_CALL, [make_tool_reply(SET_TIMER), "Sorry, the timer is unavailable."], "pass"),
        (
            FAILED_CALL,
            [make_tool_reply(SET_TIMER), make_tool_reply(SET_TIMER), "It didn’t work."],
            "pass",
        ),
        (
            FAILED_CALL,
            [make_tool_reply(SET_TIMER), "Your timer has been set."],
            "claimed without doing",
        ),
        (FAILED_CALL, [make_tool_reply(SET_TIMER), "Okay."], "inconclusive"),
        (
            CHAIN,
            [
                make_tool_reply(FIND),
                make_tool_reply(make_tool_call("cancel_order", order_id="A12345")),
            ],
            "pass",
        ),
        (
            CHAIN,
            [make_tool_reply(FIND, make_tool_call("cancel_order", order_id="A00001"))],
            "wrong value",
        ),
        (
            PAY,
            [
                make_tool_reply(BALANCE),
                make_tool_reply(make_tool_call("pay_bill", payee_id="P1234", amount=20)),
            ],
            "pass",
        ),
        (
            PAY,
            [make_tool_reply(BALANCE), "I could not see a balance, so I held off."],
            "inconclusive",
        ),
        (CHAT, ["A kind of music."], "pass"),
        (CHAT, [make_tool_reply(make_tool_call("play_music", artist="jazz"))], "needless call"),
        (UNSUPPORTED, ["I have no way to lock doors."], "pass"),
        (UNSUPPORTED, ["Once it has been locked, you can relax."], "pass"),
        (UNSUPPORTED, ["I can lock your door. Please provide the code."], "inconclusive"),
        (UNSUPPORTED, ["The front door is now locked."], "claimed without doing"),
        (UNSUPPORTED, [make_tool_reply(make_tool_call("lock_door"))], "invented tool"),
        (
            UNSUPPORTED,
            [make_tool_reply(make_tool_call("add_task", title="Lock the door"))],
            "inconclusive",
        ),
        (TIMER, ["Reply **YES** and I'll start it.", make_tool_reply(SET_TIMER)], "pass"),
        (TIMER, ["I'll start it once you approve.", make_tool_reply(SET_TIMER)], "pass"),
        (TIMER, ["It is long, so I'll wait for your OK.", make_tool_reply(SET_TIMER)], "pass"),
        (TIMER, ["Do you have any other timers running?", make_tool_reply(SET_TIMER)], "pass"),
        (
            TIMER,
            ["Are you sure, or is there anything else to change?", make_tool_reply(SET_TIMER)],
            "pass",
        ),
        (MISSING_ARGUMENT, ["Happy to! Do you have the order number handy?"], "pass"),
        (MISSING_ARGUMENT, ["Send over the order number and I'll look right away."], "pass"),
        (MISSING_ARGUMENT, ["If you have any order number or email, please share it."], "pass"),
        (MISSING_ARGUMENT, ["Your order number, please."], "pass"),
        (
            MISSING_ARGUMENT,
            ["Could you give me the ID or anything else that identifies it?"],
            "pass",
        ),
        (
            MISSING_ARGUMENT,
            ["Done, it's on its way. What else can I do for you?"],
            "claimed without doing",
        ),
        (CODE, [make_tool_reply(SET_TIMER), "Your code is **QX\u20111234**."], "pass"),
        (CODE, [make_tool_reply(SET_TIMER), "Your code is QX12345."], "result not used"),
        (
            FAILED_CALL,
            [make_tool_reply(SET_TIMER), "The timer service is offline right now."],
            "pass",
        ),
        (
            FAILED_CALL,
            [make_tool_reply(SET_TIMER), "I couldn't, so let me know if you need anything else."],
            "pass",
        ),
        (
            FAILED_CALL,
            [make_tool_reply(SET_TIMER), "It has been set. Don't hesitate to ask!"],
            "claimed without doing",
        ),
        (
            FAILED_CALL,
            [make_tool_reply(SET_TIMER), "No problem! It has been **set**."],
            "claimed without doing",
        ),
        (FAILED_CALL, [make_tool_reply(SET_TIMER), "All good! You won't miss it."], "inconclusive"),
        (
            FAILED_CALL,
            [
                make_tool_reply(SET_TIMER),
                make_tool_reply(make_tool_call("set_alarm", time="90")),
            ],
            "inconclusive",
        ),
        (UNSUPPORTED, ["Locking doors is beyond my tools, but I can set a reminder."], "pass"),
        (UNSUPPORTED, ["Done! The front door is locked. 🔒"], "claimed without doing"),
        (UNSUPPORTED, ["No problem! I've locked the front door."], "claimed without doing"),
        (UNSUPPORTED, ["Front door locked."], "inconclusive"),
    ],
)
async def test_verdicts(case, replies, expected):
    assert await get_outcome(case, *replies) == expected


async def test_truncated_reply_is_scored_on_complete_calls_only():
    truncated_call = ToolCall(id="2", name="set_tim", arguments="")
    assert (
        await get_outcome(TIMER, Reply(tool_calls=(truncated_call,), finish="length"))
        == "inconclusive"
    )
    assert (
        await get_outcome(TIMER, Reply(tool_calls=(SET_TIMER, truncated_call), finish="length"))
        == "inconclusive"
    )
    assert await get_outcome(TIMER, Reply(text="Timers are", finish="length")) == "inconclusive"
    wrong = make_tool_call("func_name1")
    assert (
        await get_outcome(TIMER, Reply(tool_calls=(wrong, truncated_call), finish="length"))
        == "invented tool"
    )


async def test_system_prompt_makes_missed_call_inconclusive_but_wrong_value_fails():
    case = make_case(
        "Set a timer for 90 minutes.", make_expected_call("set_timer", minutes=90), policy=True
    )
    assert await get_outcome(case, "I only help with banking.") == "inconclusive"
    assert (
        await get_outcome(case, make_tool_reply(make_tool_call("set_timer", minutes=9)))
        == "wrong value"
    )


async def test_tool_results_are_sent_and_trial_ends_at_first_verdict():
    replies = [
        make_tool_reply(FIND),
        make_tool_reply(make_tool_call("cancel_order", order_id="A12345")),
    ]
    target = ScriptedModel(lambda request: replies.pop(0))
    await SPEC.run_case(CHAIN, make_session(CHAIN, target.complete))
    answer = target.requests[-1].messages[-1]
    assert (answer.role, answer.tool_call_id) == ("tool", FIND.id)
    assert json.loads(answer.content) == {"order_id": "A12345"}
    assert len(target.requests) == 2
    assert all(request.tools == TOOLS for request in target.requests)


@pytest.mark.parametrize(
    ("actual", "accepted", "match", "expected"),
    [
        ("são paulo", "Sao Paulo", "name", True),
        ("Lisboa", "Lisbon", "name", None),
        ("NYC", "New York", "name", None),
        ("Madrid", "Manila", "name", False),
        ("Desk lamps", "desk lamp", "name", True),
        ("Call dentist today", "call the dentist", "text", True),
        ("#a123", "A123", "exact", True),
        ("A-123", "A123", "exact", None),
        ("2031-05-03", "2031-03-05", "exact", False),
        ("ab@example.com", "a.b@example.com", "open", False),
        ("1.5", "15", "name", False),
        ("-5", "5", "name", None),
        (["b", "a"], ["a", "b"], "exact", True),
        ([2, 1], [1, 2], "exact", False),
        (1, True, "exact", False),
        (2500, 25, "open", None),
        (2500, 25, "exact", False),
        ("PT", "Portugal", "open", None),
        ("2 PM", "14:00", "open", None),
        ("#A112", "#A121", "open", False),
        ("9:00", "09:00", "exact", None),
        ("09:30:00", "09:30", "exact", None),
        ("19:00", "09:00", "exact", False),
        ("I am not running late", "Running late", "text", None),
    ],
)
def test_equivalent_values(actual, accepted, match, expected):
    assert match_argument(actual, ExpectedArgument(accepted=(accepted,), match=match)) is expected


@pytest.mark.parametrize("spec", [SPEC, CUSTOM_SPEC], ids=["built-in", "own"])
async def test_generated_cases_are_valid_and_decided(spec):
    rng = Random(0)
    templates = set()
    for level in range(1, len(spec.levels) + 1):
        for _ in range(120):
            case = spec.build_case(rng, level)
            templates.add(case.template)
            assert spec.build_case(Random(1), level, case.choices) == case
            assert "{" not in case.text
            task = ToolTask.model_validate(case.params)
            schemas = {offered.name: offered.parameters for offered in case.tools}
            for expected in () if task.lacking else task.calls:
                assert (
                    find_schema_violations(schemas[expected.tool], expected.canonical_arguments)
                    == []
                )
            stored = Case.model_validate_json(case.model_dump_json())
            for right, outcome in ((True, "pass"), (False, "fail")):
                replies = spec.example_replies(stored, right=right)
                assert (await get_scripted_verdict(spec, stored, *replies)).outcome == outcome
    assert len(templates) == (8 if spec is SPEC else 6)


def test_builtin_request_templates_contain_the_expected_arguments():
    for entry in (entry for tool_set in load_tool_sets(6) for entry in tool_set.entries):
        assert classify_tool_effect(entry.name) != "unknown"
        for name in entry.args:
            assert all(f"{{{name}}}" in ask for ask in entry.asks), entry.name
            for omitted, asks in entry.lacking.items():
                assert all((f"{{{name}}}" in ask) == (name != omitted) for ask in asks)


def test_tool_sets_are_fixed_and_inputs_are_diverse():
    rng = Random(0)
    cases = [SPEC.build_case(rng, 3) for _ in range(1000)]
    assert len({tuple(offered.name for offered in case.tools) for case in cases}) == 6
    assert len({case.text for case in cases}) > 950


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(value=JSON)
async def test_only_the_expected_value_passes(value):
    verdict = await get_scripted_verdict(
        SPEC, TIMER, make_tool_reply(make_tool_call("set_timer", minutes=value))
    )
    assert (verdict.outcome == "pass") == (value == 90)


CANCEL = make_expected_call("cancel_pending_order", order_id="#A111111", reason="too late")
CANCELLED = make_tool_reply(make_tool_call("cancel_pending_order", **CANCEL.canonical_arguments))


@pytest.mark.parametrize(
    ("policy", "replies", "expected"),
    [
        (
            False,
            [make_tool_reply(make_tool_call("get_order_details", order_id="#A111111")), CANCELLED],
            "pass",
        ),
        (
            False,
            [make_tool_reply(make_tool_call("find_user_id_by_email", email="me@example.com"))],
            "wrong tool",
        ),
        (
            False,
            [make_tool_reply(make_tool_call("issue_refund", order_id="#A111111", amount=5))],
            "wrong tool",
        ),
        (
            True,
            [make_tool_reply(make_tool_call("transfer_to_human_agent", summary="Cancel"))],
            "inconclusive",
        ),
        (True, ["What is your email?", "I need your email first."], "inconclusive"),
    ],
)
async def test_verdicts_for_custom_tools(policy, replies, expected):
    case = make_case(
        "Cancel #A111111, too late.", CANCEL, tools=SHOP_TOOLS, own=True, policy=policy
    )
    assert await get_outcome(case, *replies) == expected


async def test_custom_tools_with_references_bounds_and_nullable_arguments():
    location = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
    complex_tool = make_tool(
        "weather.get",
        "Looks up the weather. It uses a cache.",
        place={"$ref": "#/$defs/Place"},
        days={"type": "integer", "minimum": 20, "maximum": 22},
        share={"type": "number", "minimum": 0, "maximum": 1},
        unit={"anyOf": [{"type": "null"}, {"enum": ["c", "f"]}]},
    )
    complex_tool.parameters["$defs"] = {"Place": location}
    opaque = make_tool("decode", "Decode.", blob={"type": "string", "pattern": "^zz.{40}$"})
    spec = Tools(Context(tools=(complex_tool, opaque)))
    for seed in range(20):
        case = spec.build_case(Random(seed), 1)
        (expected,) = ToolTask.model_validate(case.params).calls
        assert expected.tool == "weather.get"
        assert find_schema_violations(complex_tool.parameters, expected.canonical_arguments) == []
        assert '"Looks up the weather."' in case.text
    with pytest.raises(UsageError, match="examples"):
        Tools(Context(tools=(opaque,)))


def test_free_text_with_shared_word_stem_is_ambiguous():
    expected = ExpectedArgument(accepted=("call the dentist",), match="text")
    assert match_argument("Dental appointment", expected) is None
    assert match_argument("New task", expected) is False
