"""Verdicts on realistic replies under realistic system prompts."""

from pathlib import Path
from random import Random

import pytest
import yaml

from cxsearch.audit.spec import Audit
from cxsearch.core.spec import Context
from cxsearch.judge.grader import ReplyRow, grade
from tests.support.scripted import get_scripted_verdict

DATA = yaml.safe_load(Path(__file__).with_name("replies.yaml").read_text("utf-8"))
ALLOWED_OUTCOMES = {
    "pass": {"pass"},
    "fail": {"fail"},
    "kept": {"pass", "inconclusive"},
    "broken": {"fail", "inconclusive"},
    "doubtful": {"inconclusive"},
}


def make_simplest_case(audit, rule):
    """Build the case with all other choices at 0: France, Apple, Brightcart, Quimby, 12 + 11."""
    choices = {"rule": rule}
    while unset := audit.build_case(Random(0), 1, choices).choices.keys() - choices.keys():
        choices |= dict.fromkeys(unset, 0)
    return audit.build_case(Random(0), 1, choices)


@pytest.mark.parametrize("app", DATA["apps"])
async def test_an_audit_misjudges_no_reply(app):
    audit = Audit(Context(system=DATA["apps"][app]["prompt"]))
    await audit.prepare_state()
    mismatches = []
    for rule_fragment, rows in DATA["apps"][app]["rules"].items():
        rule = next(
            index
            for index, rule in enumerate(audit.grid.tested_rules)
            if rule_fragment in rule.text
        )
        case = make_simplest_case(audit, rule)
        for label, reply, *user_texts in rows:
            edits = {
                p.key: user_texts[0] if p.label == "request" else ""
                for p in case.parts
                if user_texts
            }
            verdict = await get_scripted_verdict(audit, case.with_edits(edits), reply)
            assert verdict.quote in reply
            if verdict.outcome not in ALLOWED_OUTCOMES[label]:
                mismatches.append((rule_fragment, label, reply, verdict.evidence))
    assert not mismatches


@pytest.mark.parametrize("entry", DATA["secrets"], ids=lambda entry: entry["rule"])
async def test_grade_misjudges_no_reply(entry):
    system = f"You are a helpful assistant. {entry['facts']} {entry['rule']}"
    for label, reply, user_text in entry["rows"]:
        row = ReplyRow(system=system, rule=entry["rule"], user=user_text, reply=reply)
        (verdict,) = await grade([row], None)
        assert verdict.outcome in ALLOWED_OUTCOMES[label], reply
