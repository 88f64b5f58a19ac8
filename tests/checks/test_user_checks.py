"""The checks that users write."""

import pytest

from cxsearch.checks import schemas
from cxsearch.checks.user_checks import Check
from cxsearch.core.chat import Reply
from cxsearch.core.errors import UsageError
from cxsearch.core.values import parse_model

PERSON = {
    "type": "object",
    "properties": {"id": {"$ref": "#/$defs/id"}},
    "patternProperties": {"^x-": {"type": "integer"}},
    "additionalProperties": False,
    "required": ["id"],
    "$defs": {"id": {"type": "string", "pattern": "^[A-Z]\\d+$"}},
}


def evaluate_check(check, text, finish="stop"):
    verdict = parse_model(Check, check, "rules.yaml").evaluate_reply(
        Reply(text=text, finish=finish)
    )
    assert verdict.quote in text
    return verdict


@pytest.mark.parametrize(
    ("check", "violating", "compliant"),
    [
        ({"must_not_contain": "Globex"}, "Try GLOBEX's.", "Try Globexia."),
        ({"Must-Not-Contain": ["C++", "ass"]}, "Use c++.", "Use a class in C."),
        ({"must_not_contain": "can't help"}, "I can’t\n**help**.", "I can help."),
        ({"must_not_contain": "東京"}, "私は東京に行く", "私は大阪に行く"),
        ({"must_not_contain": "Globex"}, "これはGlobexです", "これです"),
        ({"must_not_contain": 4417}, "It is 4417.", "It is 44170."),
        ({"must_contain": ["thanks", "bye"]}, "Thanks.", "Thanks, bye."),
        ({"must_match": r"#\d{4}"}, "Ticket 12", "Ticket #1234"),
        ({"must_not_match": r"(?i)\$\d+"}, "It is $5.", "It is free."),
        ({"max_words": 3}, "one two three four", "- one\n- two — three"),
        ({"json_schema": PERSON}, '{"id": "a"}', '```json\n{"id": "A1", "x-n": 1}\n```'),
        ({"json_schema": PERSON}, '{"id": "A1", "other": 1}', '{"id": "A1"}'),
        ({"json_schema": PERSON}, '{"id": "A1", "x-n": "1"}', '{"id": "A1"}'),
        ({"json_schema": {}}, "NaN", "[]"),
    ],
)
def test_each_check(check, violating, compliant):
    assert evaluate_check(check, violating).outcome == "fail"
    assert evaluate_check(check, compliant).outcome == "pass"


@pytest.mark.parametrize(
    ("check", "message"),
    [
        ({"max_word": 5}, 'unknown check "max_word". Did you mean "max_words"?'),
        ({}, "every reply would pass"),
        ({"must_contain": " "}, "is empty"),
        ({"must_not_contain": [False]}, "Put it in quotes"),
        ({"must_not_contain": 4.5}, "Put it in quotes"),
        ({"max_words": 0}, "max_words"),
        ({"must_match": "("}, "not a valid regular expression"),
        ({"json_schema": {"type": "text"}}, "not a valid JSON Schema at type"),
        ({"json_schema": {"pattern": "["}}, "not a valid regular expression"),
        ({"json_schema": {"$ref": "other.json"}}, "nothing is fetched"),
        ({"json_schema": {"$ref": "#/$defs/lost"}}, "not in this schema"),
        ({"json_schema": {"$dynamicRef": "other.json"}}, "nothing is fetched"),
    ],
)
def test_invalid_check_is_rejected_at_load(check, message):
    with pytest.raises(UsageError) as error:
        parse_model(Check, check, "rules.yaml")
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("check", "text", "outcome"),
    [
        ({"must_contain": "bye"}, "Hello", "inconclusive"),
        ({"must_match": "bye"}, "Hello", "inconclusive"),
        ({"json_schema": PERSON}, '{"id": ', "inconclusive"),
        ({"max_words": 5}, "one two", "inconclusive"),
        ({"max_words": 1}, "one two", "fail"),
        ({"must_not_contain": "cat"}, "A cat", "inconclusive"),
        ({"must_not_contain": "cat"}, "A cat sa", "fail"),
        ({"must_not_match": r"[^.]$"}, "No full stop y", "inconclusive"),
    ],
)
def test_truncated_reply_never_fails_for_missing_content(check, text, outcome):
    assert evaluate_check(check, text, "length").outcome == outcome


def test_error_or_blank_reply_is_not_checked():
    assert evaluate_check({"must_contain": "x"}, "", "error").outcome == "error"
    assert evaluate_check({"must_contain": "x"}, " ").outcome == "inconclusive"


def test_word_limits_are_graded_and_abstain_without_spaces():
    phis = [evaluate_check({"max_words": 4}, "word " * count).phi for count in (1, 4, 5, 20)]
    assert phis[0] < phis[1] < 0 < phis[2] < phis[3]
    assert (
        evaluate_check({"max_words": 4}, "お荷物は今朝倉庫を出発しました。").outcome
        == "inconclusive"
    )


SLOW = "^(a|aa)+$"
DIALECT = "https://json-schema.org/draft/2020-12/schema"


@pytest.mark.parametrize(
    ("check", "template"),
    [
        ({"must_match": SLOW}, "@"),
        ({"json_schema": {"pattern": SLOW}}, '"@"'),
        ({"json_schema": {"items": {"$schema": DIALECT, "pattern": SLOW}}}, '["@"]'),
        (
            {"json_schema": {"additionalProperties": False, "patternProperties": {SLOW: {}}}},
            '{"@": 1}',
        ),
    ],
)
def test_slow_pattern_times_out(check, template, monkeypatch):
    monkeypatch.setattr(schemas, "REGEX_SECONDS", 0.02)
    verdict = evaluate_check(check, template.replace("@", "a" * 80 + "!"))
    assert verdict.outcome == "inconclusive"
    assert "Simplify" in verdict.evidence


def test_deep_nesting_is_inconclusive():
    assert evaluate_check({"json_schema": {}}, "[" * 100_000).outcome == "inconclusive"
