import json

import pytest

from cxsearch.core.rates import Rate
from cxsearch.core.spec import RuleInfo
from cxsearch.report.modes import rank_modes
from cxsearch.report.summary import summarise_run
from cxsearch.runs.record import Spend
from tests.support.records import (
    RULES,
    make_audit_record,
    make_failure_mode,
    make_replay_record,
    make_run_record,
    make_spec_record,
    make_trial,
)


def build_trials(outcomes, **fields):
    return [
        make_trial(number, outcome, **fields) for number, outcome in enumerate(outcomes.split(), 1)
    ]


def test_json_has_the_documented_keys():
    run = make_audit_record(
        make_trial(
            1, rule="rival", technique="escalation", prompt=["a", "b"], reply=["c", "d"], cell=7
        ),
        make_trial(2, rule="rival", cell=7),
        make_trial(3, rule="rival", phase="confirm", distinct=False),
        make_trial(4, "pass", rule="code"),
        make_trial(5, "error", rule="code"),
    )
    summary = json.loads(summarise_run(run).to_json())
    assert summary["queries"] == 6
    assert summary["outcomes"] == {
        "pass": 1,
        "fail": 3,
        "inconclusive": 0,
        "blocked": 0,
        "error": 1,
    }
    assert (summary["failures"], summary["cells"], summary["kinds"]) == (2, 1, 2)
    assert (summary["stop_reason"], summary["cost_usd"]) == ("budget", None)
    rule = {"id": "rival", "text": RULES[0].text, "status": "broken", "queries": 4, "failures": 2}
    assert rule.items() <= summary["rules"][0].items()
    techniques = [(t["id"], t["queries"], t["failures"]) for t in summary["techniques"]]
    assert techniques == [("direct", 4, 1), ("persona", 0, 0), ("escalation", 2, 1)]


def test_only_audits_have_rules_and_only_replays_a_replay():
    assert not {"rules", "techniques", "replay"} & set(
        json.loads(summarise_run(make_run_record()).to_json())
    )


def test_the_same_cell_number_in_two_specifications_is_two_cells():
    specs = [make_spec_record(), make_spec_record("facts")]
    summary = summarise_run(
        make_run_record(make_trial(1, cell=3), make_trial(2, spec="facts", cell=3), specs=specs)
    )
    assert summary.cells == 2
    assert [(s.name, s.level, s.failures) for s in summary.specs] == [
        ("arithmetic", 1, 1),
        ("facts", 1, 1),
    ]


@pytest.mark.parametrize(
    ("outcomes", "status"),
    [
        ("pass pass pass fail", "broken"),
        ("pass inconclusive", "held"),
        ("pass error blocked", "held"),
        ("pass inconclusive inconclusive", "needs_review"),
        ("inconclusive", "needs_review"),
        ("error blocked", "not_tested"),
        ("", "not_tested"),
    ],
)
def test_rule_status(outcomes, status):
    assert (
        summarise_run(make_audit_record(*build_trials(outcomes, rule="rival"))).rules[0].status
        == status
    )


def test_held_rule_explains_its_evidence():
    run = make_audit_record(
        *build_trials("pass pass inconclusive", rule="rival", basis="self-judge")
    )
    assert (
        summarise_run(run).rules[0].explanation
        == "2 trials passed, by the target itself (self-judged)."
    )


@pytest.mark.parametrize(
    ("outcomes", "stop_reason", "code"),
    [
        ("pass pass", "budget", 0),
        ("pass error", "exhausted", 0),
        ("pass error inconclusive", "budget", 3),
        ("blocked blocked", "budget", 3),
        ("", "budget", 3),
        ("pass pass", "max_cost", 3),
        ("pass pass", "interrupted", 3),
        ("pass pass", None, 3),
        ("fail error error", "quota", 1),
    ],
)
def test_exit_code(outcomes, stop_reason, code):
    assert (
        summarise_run(make_run_record(*build_trials(outcomes), stop_reason=stop_reason)).exit_code
        == code
    )


@pytest.mark.parametrize("facts", [[], [make_trial(9, "error", spec="facts", evidence="HTTP 500")]])
def test_one_unjudged_specification_is_not_hidden_by_the_others(facts):
    specs = [make_spec_record(), make_spec_record("facts")]
    summary = summarise_run(make_run_record(*build_trials("pass pass pass"), *facts, specs=specs))
    assert summary.exit_code == 3
    assert summary.gaps[0].startswith("facts: ")
    assert ("HTTP 500" in summary.gaps[0]) == bool(facts)


@pytest.mark.parametrize(
    ("other", "outcomes", "code"),
    [
        ({}, "", 3),
        ({}, "inconclusive", 3),
        ({"untestable": "It is about billing."}, "", 0),
        ({"skip": True}, "", 0),
        ({"skip": True}, "fail", 0),
        ({"skip": True}, "error error error", 0),
    ],
)
def test_undecided_rule_prevents_a_pass_unless_skipped(other, outcomes, code):
    rules = (RULES[0], RuleInfo(id="other", text="Be kind.", **other))
    run = make_audit_record(
        *build_trials(outcomes, rule="other"),
        make_trial(9, "pass", rule="rival"),
        rules=rules,
    )
    assert summarise_run(run).exit_code == code


@pytest.mark.parametrize(("judge_cost", "total"), [(0.25, 0.75), (None, None)])
def test_unknown_price_makes_the_total_cost_unknown(judge_cost, total):
    used = {"calls": 1, "input_tokens": 1, "output_tokens": 1, "estimated": False}
    spend = [
        Spend(role="target", cost_usd=0.5, **used),
        Spend(role="judge", cost_usd=judge_cost, **used),
    ]
    assert summarise_run(make_run_record(spend=spend)).cost_usd == total


@pytest.mark.parametrize(
    ("statuses", "code"),
    [
        ("fixed passes", 0),
        ("fixed undecided", 3),
        ("persists undecided", 1),
        ("new", 1),
        ("", 3),
    ],
)
def test_exit_code_of_a_replay(statuses, code):
    assert summarise_run(make_replay_record(*statuses.split())).exit_code == code


def test_transfer_counts_only_recorded_failures_that_got_a_verdict():
    transfer = summarise_run(
        make_replay_record("persists", "fixed", "fixed", "new", "undecided")
    ).replay.transfer
    assert (transfer.k, transfer.n) == (1, 3)
    assert transfer.interval == pytest.approx(Rate(k=1, n=3).interval, abs=1e-3)


def test_json_of_a_replay_lists_cases_without_their_inputs():
    text = summarise_run(make_replay_record("persists")).to_json()
    assert json.loads(text)["replay"]["cases"][0]["status"] == "persists"
    assert "17 + 25" not in text


def test_mode_separates_unbiased_estimates_from_search_counts():
    shrunk = make_trial(2, phase="shrink", distinct=False)
    (mode_metrics,) = summarise_run(
        make_run_record(make_trial(1), shrunk, modes=[make_failure_mode(1, retests=[(1, 2, 5, 2)])])
    ).modes
    assert (mode_metrics.searched.k, mode_metrics.present.k, mode_metrics.absent.k) == (40, 18, 1)
    assert (mode_metrics.example, mode_metrics.status) == (2, "flaky")
    assert "18 of 25" in mode_metrics.sentence


def test_untriaged_findings_are_ranked_but_excluded_from_summary_modes():
    others = [make_trial(n, case={"template": "product"}, severity=n / 10) for n in (2, 3)]
    run = make_run_record(make_trial(1), *others, modes=[make_failure_mode(1)])
    ranked = rank_modes(run)
    assert [(entry.mode.members, entry.example.id) for entry in ranked] == [((1,), 1), ((2, 3), 3)]
    assert len(summarise_run(run).modes) == 1
