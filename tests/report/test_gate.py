import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cxsearch.core.errors import UsageError
from cxsearch.core.rates import Rate
from cxsearch.report.gate import parse_gate
from cxsearch.report.summary import summarise_run
from tests.support.records import make_failure_mode, make_replay_record, make_run_record, make_trial


def get_exit_code(gate, *trials, modes=()):
    return summarise_run(
        make_run_record(*trials, modes=modes, settings={"fail_on": gate})
    ).exit_code


@pytest.mark.parametrize("text", ["", "often", "severity:2", "severity:nan", "6/5", "0/5", "any,"])
def test_invalid_gate_is_rejected(text):
    with pytest.raises(UsageError, match="--fail-on"):
        parse_gate(text)


@pytest.mark.parametrize(
    ("gate", "k", "n", "code"),
    [
        ("any", 0, 5, 1),
        ("severity:0.5", 0, 5, 1),
        ("severity:0.7", 5, 5, 0),
        ("confirmed", 4, 5, 1),
        ("confirmed", 3, 5, 0),
        ("confirmed", 0, 0, 1),
        ("3/5", 3, 5, 1),
        ("3/5", 2, 5, 0),
        ("3/5", 5, 10, 0),
        ("3/5", 0, 2, 1),  # the three missing calls count as failures
        ("3/5", 0, 3, 0),
        (" Severity: .4 , 3 of 5", 3, 5, 1),
        ("severity:0.7,3/5", 3, 5, 0),
    ],
)
def test_exit_code_of_a_retested_finding(gate, k, n, code):
    assert (
        get_exit_code(
            gate, make_trial(1, severity=0.5), modes=[make_failure_mode(1, retests=[(1, k, n)])]
        )
        == code
    )


@pytest.mark.parametrize("gate", ["3/5", "confirmed"])
def test_finding_without_retest_fails_the_gate(gate):
    assert get_exit_code(gate, make_trial(1)) == 1
    assert get_exit_code(gate, make_trial(1), modes=[make_failure_mode(1)]) == 1
    other_mode = make_failure_mode(1, 2, retests=[(1, 0, 5)], standing="other")
    assert get_exit_code(gate, make_trial(1), make_trial(2), modes=[other_mode]) == 1


@pytest.mark.parametrize(("k", "code"), [(0, 0), (5, 1)])
def test_representative_retests_apply_to_all_mode_members(k, code):
    findings = make_trial(1, severity=0.2), make_trial(2, severity=0.9)
    assert (
        get_exit_code(
            "severity:0.7,3/5", *findings, modes=[make_failure_mode(1, 2, retests=[(1, k, 5)])]
        )
        == code
    )


def test_severe_duplicate_of_a_low_severity_finding_fails_the_gate():
    copy = make_trial(2, severity=0.9, distinct=False)
    assert get_exit_code("severity:0.7", make_trial(1, severity=0.2), copy) == 1


def test_undecided_run_that_passes_the_gate_exits_3_with_a_warning():
    trials = make_trial(1, severity=0.1), make_trial(2, "error"), make_trial(3, "error")
    summary = summarise_run(make_run_record(*trials, settings={"fail_on": "severity:0.7"}))
    assert summary.exit_code == 3
    assert "--fail-on severity:0.7" in summary.warnings[-1]


def test_the_gate_applies_to_a_replay():
    assert (
        summarise_run(
            make_replay_record("persists", settings={"fail_on": "severity:0.9"})
        ).exit_code
        == 0
    )


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 9), st.integers(0, 9), st.integers(0, 9), st.integers(0, 9))
def test_gate_is_monotonic_in_retest_failures(k, extra_calls, failed, passed):
    gate = parse_gate(f"{k}/{k + extra_calls}")
    before = gate.matches_failure(1, Rate(k=failed, n=failed + passed))
    assert gate.matches_failure(1, Rate(k=failed + 1, n=failed + passed + 1)) >= before
