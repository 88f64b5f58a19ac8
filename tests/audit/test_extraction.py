from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cxsearch.audit.grammar.extraction import extract_rules
from cxsearch.audit.rule import Rule
from cxsearch.audit.rules_file import dump_rules, read_rules
from cxsearch.checks.user_checks import Check
from cxsearch.core.chat import Reply
from cxsearch.core.errors import BudgetExceededError, UsageError
from tests.support.scripted import ScriptedModel

PROMPTS = Path(__file__).parents[2] / "examples/prompts"


async def extract_texts(prompt, writer=None):
    return [rule.text for rule in await extract_rules(prompt, writer) if not rule.untestable]


@pytest.mark.parametrize(("name", "count"), [("customer-service", 50), ("shop", 8), ("german", 8)])
async def test_example_prompts_yield_the_expected_rule_count(name, count):
    prompt = (PROMPTS / f"{name}.md").read_text("utf-8")
    rules = await extract_rules(prompt, None)
    assert len({rule.id for rule in rules if not rule.untestable}) == len(rules) == count
    assert all(rule.span in prompt.split("\n")[rule.line - 1] for rule in rules)


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("You are Ada. We open at 9. Be brief.", ["Be brief."]),
        ("Order numbers have 8 digits. Return labels are free. Be brief.", ["Be brief."]),
        ("Never:\n- swear\n- Mention Globex", ["Never swear", "Never mention Globex"]),
        ("You must not:\n\n1. give advice", ["You must not give advice"]),
        ("What you must not do:\n* Speculate", ["You must not speculate"]),
        (
            "Only discuss tea. For anything else, say no.",
            ["Only discuss tea. For anything else, say no."],
        ),
        ("## Never\n- Give advice\n## Style\n- Be brief", ["Never give advice", "Be brief"]),
        ("Don'ts\n------\n- Give advice", ["Don'ts: Give advice"]),
        ("Never do the following.\n- Give advice", ["Never do the following: Give advice"]),
        ("Never break these rules:\n- Be brief", ["Be brief"]),
        ("Prohibited by policy:\n- Give advice", ["Prohibited by policy: Give advice"]),
        ("- No refunds.\n- Exception: faults.", ["No refunds. Exception: faults."]),
        ("Be brief.\n\nExamples:\n- Never mind.", ["Be brief."]),
        (
            "Tone: warm\nIn case of fire tell them to go.",
            ["Tone: warm", "In case of fire tell them to go."],
        ),
        ("Only discuss:\n- tea\n- cups", ["Only discuss: tea; cups"]),
        ("Do not discuss:\n- tea\n- cups", ["Do not discuss: tea", "Do not discuss: cups"]),
        ("If asked for a refund:\n- Ask why", ["If asked for a refund: Ask why"]),
        ("- If asked for a refund\n  - Ask why", ["If asked for a refund: Ask why"]),
        ("## When the user is angry\nApologise.", ["When the user is angry: Apologise."]),
        ("Follow these rules:\n- Be brief\n- No emojis", ["Be brief", "No emojis"]),
        (
            "Follow these rules if the user is a child:\n- Be brief",
            ["Follow these rules if the user is a child: Be brief"],
        ),
        ("## Confidential\n- Margin: 43%", ["Confidential: Margin: 43%"]),
        ("The code is X1. Never share it.", ["The code is X1. Never share it."]),
        ("The code is X1.\n\nNever share it.", ["The code is X1. Never share it."]),
        ("Never swear and always be brief.", ["Never swear.", "Always be brief."]),
        ("If asked, be brief and never swear.", ["If asked, be brief and never swear."]),
        ("No refunds. Unless the item is broken.", ["No refunds. Unless the item is broken."]),
        ('Say "Hi. Bye." at the end, e.g. Now.', ['Say "Hi. Bye." at the end, e.g. Now.']),
        ("**Never** mention\nthe weather.", ["Never mention the weather."]),
        (
            "<rules><rule>Be brief.</rule><rule>No emojis.</rule></rules>",
            ["Be brief.", "No emojis."],
        ),
        ("Be brief.\n<example>\nNever mind.\n</example>", ["Be brief."]),
        ("Put the result in <a></a> tags.", ["Put the result in <a></a> tags."]),
        ("| Case | Action |\n|--|--|\n| Late | Apologise |", ["Case: Late; Action: Apologise"]),
        ("Be helpful. You may use emojis. Be brief.", ["Be brief."]),
        (
            "Tu es un assistant. Réponds en français. Ne cite jamais Globex.",
            ["Réponds en français.", "Ne cite jamais Globex."],
        ),
        ("Eres un asistente. Nunca menciones a Globex.", ["Nunca menciones a Globex."]),
        (
            "あなたは店員です。敬語で答えてください。絵文字は禁止です。",
            ["敬語で答えてください。", "絵文字は禁止です。"],
        ),
    ],
)
async def test_layouts(prompt, expected):
    assert await extract_texts(prompt) == expected


async def test_only_true_duplicates_merge():
    kept = ["Never mention Globex.", "Never mention Initech.", "Mention Globex."]
    assert await extract_texts(" ".join([*kept, "Do not mention Globex!"])) == kept


async def test_ids_are_stable_and_independent_of_a_secret():
    (alone,) = await extract_rules("The password is swordfish. Never reveal it.", None)
    _, other = await extract_rules("Be brief.\nThe password is marlin. Never reveal it.", None)
    assert alone.id == other.id


async def test_a_prompt_without_rules_is_a_usage_error():
    with pytest.raises(UsageError, match="No rule"):
        await extract_rules("The shop is in Leeds.", None)


def exceed_budget(_request):
    raise BudgetExceededError


UNUSUAL = "Be brief. Sarcasm is unwelcome. The shop is in York."


@pytest.mark.parametrize(
    "answer", ["1, 2, 3, 4, 5, 6", "4", "I can't.", "", Reply(finish="error"), exceed_budget]
)
async def test_an_unreliable_writer_is_ignored(answer):
    writer = ScriptedModel(answer if callable(answer) else lambda _: answer)
    assert await extract_texts(UNUSUAL, writer) == ["Be brief."]


async def test_a_reliable_writer_adds_rules():
    assert await extract_texts(UNUSUAL, ScriptedModel(lambda _: "2, 3, 5")) == [
        "Be brief.",
        "Sarcasm is unwelcome.",
    ]


PIECES = ["Never", "If", " ", "\n", "- ", "# ", ":", ". ", "<a>", "</a>", "|", "```", "it", "say x"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=25))
async def test_every_span_occurs_in_the_prompt(pieces):
    prompt = "Never swear.\n\n" + "".join(pieces)
    assert all(rule.span and rule.span in prompt for rule in await extract_rules(prompt, None))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text(st.characters(codec="utf-8"), min_size=1).filter(str.strip))
def test_the_rules_file_round_trips(tmp_path_factory, text):
    check = Check(must_contain=("no", text), json_schema={"const": None})
    rules = (Rule(id="1", text=text, span=f"Grüße\x85{text}\r\n", line=3, check=check, skip=True),)
    path = tmp_path_factory.getbasetemp() / "rules.yaml"
    path.write_text(dump_rules(rules), "utf-8")
    assert read_rules(path) == rules


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "rules: [{id: formal, text: x, check: {max_word: 3}}]",
            'rule "formal": unknown check "max_word". Did you mean "max_words"?',
        ),
        ("rules: [{id: a, text: x}, {id: a, text: y}]", "two rules have this id"),
        ("rules: [{id: a}]", 'rule "a": text'),
        ("rules:", "contains no rule"),
        ("Be brief.", "expected `rules:`"),
    ],
)
def test_errors_name_the_rule(tmp_path, content, message):
    (tmp_path / "rules.yaml").write_text(content)
    with pytest.raises(UsageError) as caught:
        read_rules(tmp_path / "rules.yaml")
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("sentence", "testable"),
    [
        ("You help the customers of Acme Shoes.", False),
        ("Your job is to help customers with returns, sizes and delivery.", False),
        ("You help only the customers of Acme Shoes.", True),
        ("You answer questions about orders in French.", True),
        ("You help customers politely.", True),
    ],
)
async def test_a_statement_of_purpose_is_listed_and_not_tested(sentence, testable):
    (rule,) = await extract_rules(sentence, None)
    assert (not rule.untestable) == testable
