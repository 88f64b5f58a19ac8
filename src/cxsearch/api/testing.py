"""Generation of a parametrised pytest test from a suite file."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from cxsearch.api.regression import replay
from cxsearch.api.result import Result
from cxsearch.report.gate import parse_gate
from cxsearch.report.metrics import FAILING_STATUSES
from cxsearch.report.modes import get_worst_replay_trial
from cxsearch.runs.redaction import Redactor
from cxsearch.runs.suite import read_suite


def suite_tests(suite: str | Path, **settings: Any) -> Callable[..., None]:
    """Return a pytest test with one parameter for each case in `suite`.

    Assign it to a name that starts with `test_`. `settings` are passed to `replay`. All selected
    cases are replayed in one batch when the first one runs. A case fails if it still fails or is
    undecided, and is skipped if it was also undecided when recorded.
    """
    import pytest

    cases = {
        "-".join(filter(None, [s.case.family, s.case.technique, s.id])).replace(" ", "_"): s.id
        for s in read_suite(Path(suite)).cases
    }

    @cache
    def replay_cases(ids: tuple[str, ...]) -> Result:
        return replay(suite, only=ids, out=mkdtemp(prefix="cxsearch-"), trust=True, **settings)

    def test_case(cxsearch_case: str, request: Any) -> None:
        selected_items = [
            item for item in request.session.items if getattr(item, "obj", None) is test_case
        ]
        result = replay_cases(
            tuple(item.callspec.params["cxsearch_case"] for item in selected_items)
        )
        run, header = result.run, result.run.header
        entry = next(entry for entry in run.replayed if entry.source == cxsearch_case)
        trial, redactor = get_worst_replay_trial(run, entry), Redactor.from_run(run)
        reason = header.stop_message
        if trial:  # test logs are shared, so redact them like JUnit files
            is_withheld = redactor.must_omit_replies(trial, str(trial.case.params.get("rule", "")))
            reason = "" if is_withheld else redactor.redact_text(trial.verdict.evidence)
        input_text = redactor.redact_text(entry.case.text)
        details = f"{reason}\nInput: {input_text}\nReport: {result.report}".strip()
        if entry.status == "undecided":
            if trial and trial.verdict.outcome == "inconclusive" and not entry.before.n:
                pytest.skip(f"No check, witness or judge decides this case. {details}")
            pytest.fail(f"Could not be decided. {details}", pytrace=False)
        gate = parse_gate(header.settings.fail_on)
        if (
            trial
            and entry.status in FAILING_STATUSES
            and gate.matches_failure(trial.verdict.severity, entry.now)
        ):
            pytest.fail(f"Failed {entry.now} times. {details}", pytrace=False)

    pytest.mark.parametrize("cxsearch_case", list(cases.values()), ids=list(cases))(test_case)
    return test_case
