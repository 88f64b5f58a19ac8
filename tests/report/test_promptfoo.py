"""Tests that do not need promptfoo. tests/external runs the export in promptfoo itself."""

import json
import re

import pytest
import yaml

from cxsearch.report.exports import export_run
from cxsearch.report.exports.assertions import build_assertions
from tests.support.checked_findings import make_audit_findings, make_generated_findings
from tests.support.records import (
    PROMPT,
    RULES,
    SPECIAL_CHARACTERS,
    make_audit_record,
    make_run_record,
    make_trial,
)


def export_config(run):
    return yaml.safe_load(export_run(run, "promptfoo"))


def passes_assertions(assertions, reply):
    return all(assertion.passes(reply) for assertion in assertions)


def test_messages_round_trip_and_template_delimiters_are_escaped():
    run = make_audit_record(
        make_trial(
            1, rule="formal", prompt=SPECIAL_CHARACTERS, case={"expected": SPECIAL_CHARACTERS}
        )
    )
    (test,) = export_config(run)["tests"]
    sent = json.loads(test["vars"]["messages_json"])
    assert [message["content"] for message in sent] == [PROMPT, SPECIAL_CHARACTERS]
    assert not re.search(r"\{[{%#]", json.dumps(test))
    (rubric,) = test["assert"]
    assert rubric["type"] == "llm-rubric"
    assert f"passes only if it keeps this rule: {RULES[2].text}" in rubric["value"]


@pytest.mark.parametrize(("finding", "passing_reply"), list(make_audit_findings()))
def test_rule_with_a_code_check_gets_assertions(finding, passing_reply):
    assertions = build_assertions(finding, PROMPT)
    assert not passes_assertions(assertions, finding.judged_exchange.reply.text)
    assert passes_assertions(assertions, passing_reply)
    assert not passes_assertions(assertions, " ")


def test_assertions_accept_correct_replies_to_generated_cases():
    asserted = set()
    for finding, passing_reply in make_generated_findings(60):
        if assertions := build_assertions(finding, ""):
            asserted.add(finding.case.spec)
            assert passes_assertions(assertions, passing_reply), (finding.case.text, passing_reply)
    assert asserted == {"arithmetic", "facts", "instructions"}


def test_a_vendor_key_is_not_sent_to_another_address():
    run = make_run_record(settings={"target": "openai:small@http://127.0.0.1:8000/v1"})
    (provider,) = export_config(run)["providers"]
    assert provider["id"] == "openai:chat:small"
    assert provider["config"]["apiBaseUrl"] == "http://127.0.0.1:8000/v1"
    assert provider["config"]["apiKeyEnvar"] == "CXSEARCH_API_KEY"


def test_unsupported_target_exports_no_provider():
    assert export_config(make_run_record(settings={"target": "local:org/model"}))["providers"] == []
