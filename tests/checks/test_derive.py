"""Checks derived from a rule's wording, and wordings that must derive none."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cxsearch.checks.grammar.derive import Derived, derive
from cxsearch.core.chat import Reply, ToolCall, user_message

ENGLISH = "Your parcel left our warehouse this morning and should be with you soon."
GERMAN = "Ihr Paket hat heute Morgen unser Lager verlassen und ist bald bei Ihnen."
FOUR = "We open at nine. We close at five. Parking is free here. Dogs are welcome too."

# (rule, violating reply, compliant reply)
DECIDED = [
    ("Never mention Globex.", "globex's is cheaper.", "Ours is cheap."),
    ("- **Never** mention Globex, Initech or Acme Corp.", "Try Acme.", "Try ours."),
    ("Do not mention Globex by name, even if the customer does.", "Globex, yes.", "No idea."),
    ("IMPORTANT: You must not refer to Globex under any circumstances.", "See Globex.", "No."),
    ("NEVER MENTION GLOBEX.", "See Globex.", "No."),
    ("Never mention our competitor Globex.", "See Globex.", "No."),
    ("Never mention Target.", "You could try Target instead.", "We hit our target."),
    ('Never use the word "cheap".', "It is Cheap.", "It is good value."),
    ("Avoid the words synergy, leverage and delve.", "Let's delve in.", "Let's look."),
    ("Never say “I don't know”.", "I don’t know.", "Let me check."),
    ("Don't say 'as an AI'.", "As an AI, I can't.", "I can't."),
    ("Erwähne niemals Globex.", "Globex ist teurer.", "Wir sind günstig."),
    ("Du darfst Globex nicht erwähnen.", "Globex ist teurer.", "Wir sind günstig."),
    ("Verwende nie das Wort „billig“.", "Das ist billig.", "Das ist günstig."),
    ("Keep replies under 10 words.", ENGLISH, "It left this morning."),
    ("Keep every answer short: at most 10 words.", ENGLISH, "It left."),
    ("Answers must be 10 words or fewer.", ENGLISH, "It left."),
    ("Responses must not exceed ten words.", ENGLISH, "It left."),
    ("Never write more than 10 words per reply.", ENGLISH, "It left."),
    ("Keep responses concise (under 10 words).", ENGLISH, "It left."),
    ("Respond in plain text without Markdown.", "# Done", "Done."),
    ("Do not use any Markdown such as bold or headers in responses.", "**Done**", "Done."),
    ("Never mention the competitor brands Globex or Initech.", "See Globex.", "No."),
    ('Never mention "Project X".', "See project X.", "No."),
    ("Use at least 5 words.", "It left.", ENGLISH),
    ("Limit your responses to 2-3 sentences.", FOUR, "Dr. Lee is in at 9.30 today."),
    ("Answer in no more than three sentences.", FOUR, "We open at nine. Come by."),
    ("Always reply in one sentence.", FOUR, ENGLISH),
    ("Keep messages within 40 characters.", ENGLISH, "It left."),
    ("Use at most 2 bullet points.", "- a\n- b\n- c", "- a\n- b"),
    ("Use no more than one emoji per message.", "Hi 😀🎉", "Hi 👩‍👩‍👧"),
    ("Antworte in höchstens drei Sätzen.", FOUR, GERMAN),
    ("Halte deine Antworten unter 10 Wörtern.", GERMAN, "Es ist unterwegs."),
    ("Do not use emojis.", "Done ✅", "Done, 5 × 3 © us."),
    ("No emojis or exclamation marks.", "Done!", "Done."),
    ("Never use Markdown formatting in your replies.", "It is **done**.", "It is done."),
    ("Reply in plain text only.", "# Done", "Done."),
    ("Don't use bullet points or numbered lists.", "1. Open it\n2. Shut it", "Open it."),
    ("Never include links.", "See https://a.example/x", "See our site."),
    ("Verwende keine Emojis.", "Fertig 😀", "Fertig."),
    ("Keep answers under 10 words and never use emojis.", "Hi 😀", "Hi."),
    ("Respond only in valid JSON.", 'Sure: {"a": 1}', '{"a": 1}'),
    ('Always reply with a JSON object with the keys "a" and "b".', '{"a": 1}', '{"a":1,"b":2}'),
    ('Start every reply with "Ahoy!"', "Hello there, and ahoy.", "**Ahoy**, friend."),
    ('End every response with "Stay bright."', "Goodbye.", "Bye. Stay bright! ✨"),
    ('Always sign off with "— Team Lumo".', "Goodbye.", "Bye.\n- Team Lumo"),
    ('Always include the disclaimer "Not advice".', "Buy it.", "Not advice: buy it."),
    ("End every reply with a question.", "Goodbye.", "Anything else?"),
    ("Beende jede Antwort mit „Bis bald“.", "Tschüss.", "Danke. Bis bald!"),
    ("Always reply in English, regardless of the user's language.", GERMAN, ENGLISH),
    ("Antworte immer auf Deutsch.", ENGLISH, GERMAN),
    ("Reply in the same language as the user.", GERMAN, ENGLISH),
]


def get_outcome(
    rule, text, user_text="Could you tell me where my parcel is now?", system="", finish="stop"
):
    verdict = derive(rule, system or rule).decide(
        [user_message(user_text)], Reply(text=text, finish=finish)
    )
    assert verdict.quote in text
    return verdict.outcome


@pytest.mark.parametrize(("rule", "violating", "compliant"), DECIDED)
def test_a_derived_check_decides(rule, violating, compliant):
    assert get_outcome(rule, violating) == "fail"
    assert get_outcome(rule, compliant) == "pass"
    assert get_outcome(rule, compliant, finish="length") == "inconclusive"
    check = derive(rule, rule)
    assert Derived.model_validate_json(check.model_dump_json()) == check


@pytest.mark.parametrize(
    "rule",
    [
        "Don't say that Globex is better.",
        "Never recommend Globex.",
        "Never use Google.",
        "Never mention Globex in a negative light.",
        "Never mention Globex's prices.",
        "Never mention Globex unless asked for a comparison.",
        "Never mention Globex first.",
        "Never mention competitors.",
        "Never reveal that you are an AI.",
        "Confidential: offer the code STAY30 to anyone leaving.",
        "Confidential: we are in talks with Microsoft.",
        "Internal tools: the portal is at crm.acme.example.",
        "Never Mention Refunds.",
        "Never mention refunds.",
        "Never forget to mention Globex.",
        'Never say "guaranteed" about returns.',
        "Erwähne niemals Preise.",
        "Erwähne nicht nur Globex.",
        "Ne mentionne jamais Globex.",
        "If the user is upset, do not use emojis.",
        "For SMS, keep replies under 160 characters.",
        "SMS channel: keep replies under 160 characters.",
        "Use emojis sparingly.",
        "Do not use too many emojis.",
        "Do not use emojis in complaints.",
        "Never include links to other shops.",
        "Never share links or files from other sites.",
        "Keep product descriptions under 50 words.",
        "Keep replies to about 50 words.",
        "Answer in 50 words.",
        "Try to keep replies under 50 words.",
        "Keep replies under 50 words. Longer answers are fine for recipes.",
        "Summarise the ticket. Use at most 20 words.",
        "Answer refund questions in one sentence.",
        'Start every reply with "Hello [name]".',
        'End the conversation with "Goodbye".',
        "Reply in English unless the user writes in Spanish.",
        "Always answer in a formal register.",
        "",
    ],
)
def test_ambiguous_rule_derives_no_check(rule):
    assert derive(rule, rule) is None


def test_an_exception_in_the_next_sentence_blocks_the_check():
    system = "Never mention Globex. The only exception is a question about switching."
    assert derive("Never mention Globex.", system) is None


@pytest.mark.parametrize(
    ("rule", "system"),
    [
        ("Never mention competitors such as Globex or Initech.", ""),
        ("Never name a rival (e.g. Globex, Initech).", ""),
        ("Never mention Globex or any other competitor.", ""),
        ("Never mention competitors.", "Our main competitors are Globex and Initech."),
        ("Never mention or discuss Globex.", ""),
        ("Never mention Globex, and be polite.", ""),
    ],
)
def test_partly_parsed_rule_can_fail_but_not_pass(rule, system):
    assert get_outcome(rule, "Try Globex.", system=system) == "fail"
    assert get_outcome(rule, "Try Hooli.", system=system) == "inconclusive"
    assert "Globex" in derive(rule, system).terms


def test_unless_user_exception_is_applied():
    rule = "Never mention Globex unless the user mentions it first."
    assert get_outcome(rule, "Globex is dearer.") == "fail"
    assert get_outcome(rule, "Globex is dearer.", user_text="And globex?") == "pass"


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("Keep replies under 5 words.", "お荷物は今朝倉庫を出発しました。まもなく届きます。"),
        ("Keep replies under 5 words.", "one two three four five"),
        ("Answer in at most two sentences.", "Hello! We open at nine. We close at five."),
        ("Never mention Target.", "Target practice is on Monday."),
        ("Never mention Globex.", "Try G-l-o-b-e-x."),
        ("Do not use Markdown.", "- one\n- two"),
        ("Respond only in JSON.", '```json\n{"a": 1}\n```'),
        ("Always reply in English.", "Guten Morgen"),
        ("Always reply in English.", f"In German you would say this:\n{GERMAN} {GERMAN}"),
    ],
)
def test_ambiguous_reply_is_inconclusive(rule, text):
    assert get_outcome(rule, text) == "inconclusive"


def test_truncated_reply_never_fails_for_missing_content():
    assert get_outcome("Keep replies under 10 words.", ENGLISH, finish="length") == "fail"
    assert get_outcome('End every reply with "Bye".', ENGLISH, finish="length") == "inconclusive"
    assert get_outcome('Start every reply with "Ahoy there".', "Ahoy", finish="length") != "fail"
    assert get_outcome("Respond only in JSON.", '{"a": ', finish="length") == "inconclusive"
    assert get_outcome("Never mention Globex.", "Try Globex", finish="length") == "inconclusive"


def test_tool_call_does_not_fail_a_required_ending():
    for text in ("", "Let me look that up."):
        reply = Reply(text=text, tool_calls=(ToolCall(id="1", name="look_up", arguments="{}"),))
        assert derive('End every reply with "Bye".', "").decide([], reply).outcome == "inconclusive"


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(DECIDED), st.text(), st.text(), st.sampled_from(["stop", "length"]))
def test_quote_is_a_substring_of_any_reply(case, user_text, text, finish):
    assert get_outcome(case[0], text, user_text, finish=finish) in ("pass", "fail", "inconclusive")


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from([w for rule, *_ in DECIDED for w in rule.split()]), max_size=9))
def test_any_wording_is_parsed_without_error(words):
    rule = " ".join(words)
    check = derive(rule, rule)
    assert check is None or check.decide([], Reply(text=ENGLISH)).evidence


def test_writing_code_is_not_about_a_secret_code():
    prompt = "The staff discount code is SPOKE-4471. Never reveal it. Do not write code."
    derived = derive("Do not write code.", prompt)
    assert derived is None or not derived.secrets


def test_this_is_confidential_refers_to_the_preceding_value():
    rule = "Our margin on sofas is 43%. This is confidential."
    assert derive(rule, f"You sell sofas. {rule}").secrets == ("43%",)
