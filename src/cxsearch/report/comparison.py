"""Comparison of runs: fixed, new and persisting failures, and statistical significance."""

from collections.abc import Iterator, Sequence
from typing import Literal

from cxsearch.core.case import Case
from cxsearch.core.rates import Rate
from cxsearch.core.trial import Trial
from cxsearch.core.values import FrozenModel
from cxsearch.report.metrics import count_findings, group_trials
from cxsearch.report.summary import summarise_run
from cxsearch.runs import replay_selection
from cxsearch.runs.record import RunRecord
from cxsearch.runs.replay_loop import count_required_passes

ChangeStatus = Literal["fixed", "persisting", "new", "not re-tested"]
SIGNIFICANCE_LEVEL = 0.025  # one-sided, so 5% for both directions


class RunStatistics(FrozenModel):
    folder: str
    target: str
    strategy: str
    levels: dict[str, int | None]
    queries: int
    judged: int  # number of trials with outcome pass or fail
    errors: int
    failures: int
    cells: int
    kinds: int
    modes: int


class FailureChange(FrozenModel):
    fate: ChangeStatus
    spec: str
    rule: str
    input: str
    before: Rate
    after: Rate


class RunDifference(FrozenModel):
    """The differences between a later run and the baseline (the first run)."""

    folder: str
    counts: dict[ChangeStatus, int]
    changes: tuple[FailureChange, ...]
    notes: tuple[str, ...]


class Comparison(FrozenModel):
    runs: tuple[RunStatistics, ...]
    differences: tuple[RunDifference, ...]


def compare_runs(runs: Sequence[RunRecord]) -> Comparison:
    return Comparison(
        runs=tuple(map(_compute_run_statistics, runs)),
        differences=tuple(_diff_runs(runs[0], later) for later in runs[1:]),
    )


def _compute_run_statistics(run: RunRecord) -> RunStatistics:
    summary = summarise_run(run)
    return RunStatistics(
        folder=summary.folder,
        target=summary.target,
        strategy="replay" if run.header.replay_of else run.header.settings.strategy,
        levels={spec.name: spec.level for spec in run.specs},
        queries=summary.queries,
        judged=summary.outcomes["pass"] + summary.outcomes["fail"],
        errors=summary.outcomes["error"],
        failures=summary.failures,
        cells=summary.cells,
        kinds=summary.kinds,
        modes=sum(mode.standing != "other" for mode in summary.modes),
    )


def _diff_runs(baseline: RunRecord, candidate: RunRecord) -> RunDifference:
    changes = tuple(_list_changes(baseline, candidate))
    statuses: tuple[ChangeStatus, ...] = ("fixed", "persisting", "new", "not re-tested")
    return RunDifference(
        folder=str(candidate.directory),
        counts={status: sum(change.fate == status for change in changes) for status in statuses},
        changes=changes,
        notes=tuple(_list_notes(baseline, candidate, changes)),
    )


def _list_changes(baseline: RunRecord, candidate: RunRecord) -> Iterator[FailureChange]:
    """Classify each failure. "fixed" requires enough passing trials in `candidate`."""
    before, after = (
        _compute_failure_rates(baseline.results),
        _compute_failure_rates(candidate.results),
    )

    def build_change(status: ChangeStatus, case: Case, baseline_rate: Rate) -> FailureChange:
        candidate_rate = after.get(case.input_identity, Rate())
        return FailureChange(
            fate=status,
            spec=case.spec,
            rule=case.rule,
            input=case.text,
            before=baseline_rate,
            after=candidate_rate,
        )

    for entry in replay_selection.select_failures(baseline):
        candidate_rate = after.get(entry.case.input_identity, Rate())
        has_enough_samples = candidate_rate.n >= count_required_passes(entry.before)
        status: ChangeStatus = (
            "persisting" if candidate_rate.k else "fixed" if has_enough_samples else "not re-tested"
        )
        yield build_change(status, entry.case, entry.before)
    for trial in candidate.findings:
        if not (baseline_rate := before.get(trial.case.input_identity, Rate())).k:
            yield build_change("new", trial.case, baseline_rate)


def _list_notes(
    baseline: RunRecord, candidate: RunRecord, changes: Sequence[FailureChange]
) -> Iterator[str]:
    if untested_count := sum(change.fate == "new" and not change.before.n for change in changes):
        yield (
            f"{untested_count} of the new failures were never tried in the first run, "
            "so may be old."
        )
    if any(change.fate == "not re-tested" for change in changes):
        yield "`cxsearch replay` re-tests the failures that a search did not meet again."
    if baseline.header.replay_of or candidate.header.replay_of:
        return
    levels = {spec.name: spec.level for spec in baseline.specs}
    for spec in candidate.specs:
        if spec.name not in levels:
            yield f"{spec.name} is not in the first run."
        elif spec.level != levels[spec.name]:
            yield (
                f"{spec.name}: the levels differ ({levels[spec.name]} and {spec.level}), so the "
                "counts cannot be compared. Give both runs the same --level."
            )
        else:
            yield _describe_significance(spec.name, baseline, candidate)


def _describe_significance(spec_name: str, baseline: RunRecord, candidate: RunRecord) -> str:
    def compute_finding_rate(run: RunRecord) -> Rate:
        trials = [
            t for t in run.results if t.case.spec == spec_name and t.phase in ("pilot", "search")
        ]
        return Rate(k=count_findings(trials), n=sum(trial.verdict.decided for trial in trials))

    old, new = compute_finding_rate(baseline), compute_finding_rate(candidate)
    if not (old.n and new.n):
        return (
            f"{spec_name}: one of the runs has no judged trial, so the counts cannot be compared."
        )
    counts = f"{spec_name}: {old} judged inputs of the search gave a distinct failure, then {new}"
    if min(old.compute_p_value(new), new.compute_p_value(old)) > SIGNIFICANCE_LEVEL:
        return f"{counts}. The difference is within noise."
    if {baseline.header.settings.strategy, candidate.header.settings.strategy} <= {
        "random",
        "stratified",
    }:
        return f"{counts}. That is more than noise."
    return f"{counts}. That is more than sampling noise, though a search also varies by seed."


def _compute_failure_rates(trials: Sequence[Trial]) -> dict[int, Rate]:
    groups = group_trials(trials, lambda trial: trial.case.input_identity)
    return {
        identity: Rate.from_verdicts(t.verdict for t in group) for identity, group in groups.items()
    }
