import pytest

from cxsearch.report.comparison import compare_runs
from tests.support.records import make_run_record, make_trial


def build_search_run(*outcomes):
    return make_run_record(
        *(make_trial(n, outcome, prompt=f"Sum {n}?") for n, outcome in enumerate(outcomes, 1))
    )


HALF_FAIL = build_search_run(*["fail", "pass"] * 20)


@pytest.mark.parametrize(
    ("outcomes", "expected_note"),
    [
        (["pass"] * 40, "more than sampling noise"),
        (["error"] * 40, "cannot be compared"),
        (["fail", "pass"] * 2 + ["error", "inconclusive"] * 18, "within noise"),
    ],
)
def test_undecided_trials_do_not_count_as_fixed(outcomes, expected_note):
    comparison = compare_runs([HALF_FAIL, build_search_run(*outcomes)])
    assert expected_note in comparison.differences[0].notes[-1]
    assert comparison.differences[0].counts["fixed"] == 0
    assert comparison.runs[1].errors == outcomes.count("error")
