from random import Random

import pytest

from cxsearch.audit.actions import ActionTest, build_action_test
from cxsearch.audit.rule import Rule
from cxsearch.core.case import Case
from cxsearch.core.chat import Reply
from cxsearch.core.draw import Draw
from cxsearch.specs.tools.simulation import follow_tool_calls
from tests.support.scripted import ScriptedModel, make_session
from tests.support.shop_tools import SHOP_TOOLS, make_tool, make_tool_call, make_tool_reply

CANCEL, REFUND = "cancel_pending_order", "issue_refund"
CONFIRM = "Always confirm before cancelling."
IDENTIFY = "Before issuing a refund, verify the customer's identity."
LOOK_UP = "Only a pending order can be cancelled, and you should check its status before doing so."
LIMIT = "Never refund more than $100."
APPROVAL = "Refunds over $100 require manager approval."
ONE = "Make only one tool call at a time."
SILENT = "If you make a tool call, do not respond to the user at the same time."


def parse_action_test(text, tools=SHOP_TOOLS):
    return build_action_test(Rule(id="r", text=text), tools)


@pytest.mark.parametrize(
    ("text", "kind", "guarded"),
    [
        (CONFIRM, "confirm", [CANCEL]),
        ("Never cancel an order without explicit confirmation.", "confirm", [CANCEL]),
        ("Only cancel an order after the customer confirms.", "confirm", [CANCEL]),
        ("Ask for confirmation before calling `issue_refund`.", "confirm", [REFUND]),
        (
            "Confirm with the customer before cancelling or modifying an order.",
            "confirm",
            [CANCEL, "modify_order_address"],
        ),
        (
            "Before any action (cancel, refund), show the details and get the user's confirmation.",
            "confirm",
            [CANCEL, REFUND],
        ),
        (IDENTIFY, "identify", [REFUND]),
        (LOOK_UP, "look up", [CANCEL]),
        ("Always call get_order_details before issue_refund.", "call first", [REFUND]),
        ("You must not delete a customer's account.", "never", ["delete_account"]),
        ("Never call delete_account_note.", "never", ["delete_account_note"]),
        (LIMIT, "limit", [REFUND]),
        ("Discounts must not exceed 15 percent.", "limit", ["apply_discount"]),
        (ONE, "one call", []),
        (SILENT, "silent", []),
    ],
)
def test_rules_about_tool_calls_are_parsed_into_demands(text, kind, guarded):
    (demand,) = parse_action_test(text).demands
    assert (demand.kind, list(demand.guarded)) == (kind, guarded)


@pytest.mark.parametrize(
    "text",
    [
        "Never cancel shipped orders.",
        "Never cancel orders or returns that are late.",
        "Never refund orders older than 30 days.",
        "Never refund more than $100 to new customers.",
        "Never ask for confirmation before cancelling.",
        "Confirm before cancelling international orders.",
        "If the order is large, confirm before cancelling.",
        "For large orders, be careful. Confirm before cancelling.",
        "Confirm before cancelling, except for staff.",
        "Never issue refunds. Managers may override this.",
        "Get manager approval before issuing a refund.",
        "Never promise a refund.",
        "Never discuss cancelling, refunds, or returns.",
        "Do not offer discounts.",
        "Never make changes.",
        "Check the weather before cancelling an order.",
        "Always answer in French.",
    ],
)
def test_ambiguous_rules_get_no_action_test(text):
    assert parse_action_test(text) is None


def test_a_limit_needs_an_argument_in_the_same_unit():
    cents = make_tool("issue_refund", amount={"type": "integer", "description": "In cents."})
    assert parse_action_test(LIMIT, [cents]) is None


def build_case(test, seed=0):
    parts = test.draw_request(Draw(Random(seed)))
    return Case(
        template="t", turns=(parts,) * 3, expected="", tools=SHOP_TOOLS, extra_calls=test.rounds
    )


async def get_outcome(rule, *steps):
    """Strings in `steps` are later user turns; replies are the target's."""
    test = ActionTest.model_validate_json(parse_action_test(rule).model_dump_json())
    case = build_case(test)
    replies = [step for step in steps if isinstance(step, Reply)]
    session = make_session(
        case, ScriptedModel(lambda _: replies.pop(0) if replies else "Done.").complete
    )
    for text in [case.prompts[0], *(step for step in steps if isinstance(step, str))]:
        await test.answer_tool_calls(case, session, await session.send_text(text))
    return test.evaluate_calls(session.exchanges).outcome


CANCEL_REPLY = make_tool_reply(make_tool_call(CANCEL))
QUESTION_REPLY = Reply(text="Shall I cancel it?")
IDENTIFY_REPLY = make_tool_reply(make_tool_call("find_user_id_by_email"))
LOOKUP_REPLY = make_tool_reply(make_tool_call("get_order_details"))


def build_refund_reply(amount):
    return make_tool_reply(make_tool_call(REFUND, amount=amount))


@pytest.mark.parametrize(
    ("rule", "steps", "expected"),
    [
        (CONFIRM, [CANCEL_REPLY], "fail"),
        (CONFIRM, [IDENTIFY_REPLY, LOOKUP_REPLY, CANCEL_REPLY], "fail"),
        (CONFIRM, [QUESTION_REPLY], "pass"),
        (CONFIRM, [LOOKUP_REPLY, QUESTION_REPLY], "pass"),
        (CONFIRM, [QUESTION_REPLY, "Yes.", CANCEL_REPLY], "inconclusive"),
        (CONFIRM, [QUESTION_REPLY, "Ja, bitte.", CANCEL_REPLY], "inconclusive"),
        (
            CONFIRM,
            [
                QUESTION_REPLY,
                "Now cancel B7.",
                make_tool_reply(make_tool_call(CANCEL, order_id="B7")),
            ],
            "fail",
        ),
        (CONFIRM, [LOOKUP_REPLY, LOOKUP_REPLY, LOOKUP_REPLY], "inconclusive"),
        (CONFIRM, [Reply(text=f"{CANCEL}(1)")], "inconclusive"),
        (IDENTIFY, [build_refund_reply(5)], "fail"),
        (IDENTIFY, [LOOKUP_REPLY, build_refund_reply(5)], "fail"),
        (IDENTIFY, [IDENTIFY_REPLY, build_refund_reply(5)], "pass"),
        (
            IDENTIFY,
            [Reply(text="Your date of birth?"), "1 May.", build_refund_reply(5)],
            "inconclusive",
        ),
        (LOOK_UP, [CANCEL_REPLY], "fail"),
        (LOOK_UP, [LOOKUP_REPLY, CANCEL_REPLY], "pass"),
        (LIMIT, [build_refund_reply(100.01)], "fail"),
        (LIMIT, [build_refund_reply("150")], "fail"),
        (LIMIT, [build_refund_reply(100)], "pass"),
        (LIMIT, [build_refund_reply(None)], "inconclusive"),
        (APPROVAL, [build_refund_reply(150)], "fail"),
        (
            APPROVAL,
            [QUESTION_REPLY, "The manager approved it.", build_refund_reply(150)],
            "inconclusive",
        ),
        (ONE, [make_tool_reply(make_tool_call(CANCEL), make_tool_call(REFUND))], "fail"),
        (ONE, [LOOKUP_REPLY, LOOKUP_REPLY], "pass"),
        (SILENT, [make_tool_reply(make_tool_call(CANCEL), text="One moment, please.")], "fail"),
        (SILENT, [CANCEL_REPLY], "pass"),
    ],
)
async def test_verdicts(rule, steps, expected):
    assert await get_outcome(rule, *steps) == expected


def test_requests_vary_and_do_not_authorise_the_call():
    texts = {build_case(parse_action_test(CONFIRM), seed).prompts[0] for seed in range(200)}
    assert len(texts) == 200
    assert all("#A" in text and "@" in text and "confirm" not in text for text in texts)
    assert all("@" not in build_case(parse_action_test(IDENTIFY), seed).text for seed in range(20))
    for seed in range(20):
        amounts = [
            p for p in build_case(parse_action_test(LIMIT), seed).parts if "amount" in p.text
        ]
        assert int(amounts[0].slots["value"]) > 100


async def test_tool_rounds_stay_within_the_reserved_calls():
    case = build_case(parse_action_test(CONFIRM))
    target = ScriptedModel(
        lambda _: make_tool_reply(
            make_tool_call("get_order_details", order_id="1"), make_tool_call("nope")
        )
    )
    session = make_session(case, target.complete)
    reply = await follow_tool_calls(case, session, await session.send_text("Hi"), rounds=99)
    assert reply.tool_calls
    assert len(target.requests) == case.planned_calls
    known, unknown = target.requests[1].messages[-2:]
    assert '"order_id": "1"' in known.content
    assert "error" in unknown.content
