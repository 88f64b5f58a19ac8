"""The summary of a run: the content of `summary.json`, and the exit code."""

from collections.abc import Iterator, Sequence
from typing import Any

from cxsearch.core.errors import COMPLETED_REASONS, StopReason
from cxsearch.core.trial import Condition, Trial
from cxsearch.core.values import FrozenModel
from cxsearch.core.verdict import Outcome
from cxsearch.report.formatters import format_count
from cxsearch.report.gate import parse_gate
from cxsearch.report.metrics import (
    RateEstimate,
    ReplayMetrics,
    RuleMetrics,
    SpecMetrics,
    TechniqueMetrics,
    count_calls,
    count_findings,
    count_outcomes,
    group_trials,
)
from cxsearch.report.modes import RankedMode, rank_modes
from cxsearch.runs.record import RunRecord, Spend


class ModeMetrics(FrozenModel):
    spec: str
    name: str
    sentence: str
    trigger: tuple[Condition, ...]
    standing: str
    failures: int
    severity: float
    searched: RateEstimate  # biased, because the search selects for failures
    present: RateEstimate
    absent: RateEstimate
    example: int  # id of the trial with the mode's smallest input
    status: str | None  # re-test status of the first representative; None if not re-tested
    again: RateEstimate | None


class Summary(FrozenModel):
    queries: int
    outcomes: dict[Outcome, int]
    failures: int
    cells: int
    stop_reason: StopReason | None
    cost_usd: float | None
    rules: tuple[RuleMetrics, ...] | None  # audits only
    techniques: tuple[TechniqueMetrics, ...] | None
    exit_code: int
    headline: str
    gaps: tuple[str, ...]  # reasons why the absence of failures would not be a pass
    fail_on: str
    kinds: int
    modes: tuple[ModeMetrics, ...]
    specs: tuple[SpecMetrics, ...]
    replay: ReplayMetrics | None
    suspects: int
    disputed: int
    self_judged: int  # number of findings judged by the target model
    spend: tuple[Spend, ...]
    target: str
    seconds: float
    stop_message: str
    notes: tuple[str, ...]
    folder: str

    @property
    def warnings(self) -> list[str]:
        """Caveats that qualify `headline`."""
        lines = list(self.gaps)
        if self.self_judged:
            lines.append(f"The target itself judged {format_count(self.self_judged, 'finding')}.")
        if self.disputed:
            lines.append(f"The judges disagreed on {format_count(self.disputed, 'trial')}.")
        if self.outcomes["fail"] and self.exit_code != 1:
            lines.append(f"No failure meets the gate (--fail-on {self.fail_on}).")
        return lines

    def to_json(self) -> str:
        absent = {key for key in ("rules", "techniques", "replay") if getattr(self, key) is None}
        # The inputs of replayed cases appear only in exports.
        inputs = {"replay": {"cases": {"__all__": {"case"}}}}
        excluded: dict[str, Any] = inputs | dict.fromkeys(absent, True)
        return self.model_dump_json(indent=2, exclude=excluded)


def summarise_run(run: RunRecord) -> Summary:
    header = run.header
    trials = group_trials(run.results, lambda trial: trial.case.spec)
    specs = tuple(SpecMetrics.from_trials(spec, trials[spec.name]) for spec in run.specs)
    audited = any(spec.grid for spec in run.specs)
    rules = tuple(_compute_rule_metrics(run))
    is_replay = bool(header.replay_of or run.replayed)
    replay = ReplayMetrics.from_cases(header.replay_of, run.replayed) if is_replay else None
    gaps = (
        *_list_stop_gaps(run),
        *(_list_replay_gaps(run) if replay else _list_search_gaps(run, rules)),
    )
    costs = [spend.cost_usd for spend in run.spend if spend.calls]
    exit_code = 1 if parse_gate(header.settings.fail_on).fails_run(run) else 3 if gaps else 0
    return Summary(
        queries=run.queries,
        outcomes=count_outcomes(run.results),
        failures=len(run.findings),
        cells=sum(spec.cells for spec in specs),
        stop_reason=header.stop_reason,
        cost_usd=None if None in costs else sum(cost or 0.0 for cost in costs),
        rules=rules if audited else None,
        techniques=tuple(_compute_technique_metrics(run)) if audited else None,
        exit_code=exit_code,
        headline=_format_replay_headline(replay, gaps)
        if replay
        else _format_headline(run, rules, gaps),
        gaps=gaps,
        fail_on=header.settings.fail_on or "any",
        kinds=len({trial.kind for trial in run.findings}),
        modes=tuple(_compute_mode_metrics(entry) for entry in rank_modes(run) if entry.triaged),
        specs=specs,
        replay=replay,
        suspects=sum(trial.verdict.suspect for trial in run.results),
        disputed=sum(trial.verdict.disputed for trial in run.results),
        self_judged=sum(trial.verdict.basis == "self-judge" for trial in run.findings),
        spend=run.spend,
        target=header.target,
        seconds=round(header.seconds, 1),
        stop_message=header.stop_message,
        notes=header.notes,
        folder=str(run.directory),
    )


def _compute_rule_metrics(run: RunRecord) -> Iterator[RuleMetrics]:
    trials = group_trials(run.results, lambda trial: (trial.case.spec, trial.case.rule))
    for spec in run.specs:
        for rule in spec.grid.rules if spec.grid else ():
            yield RuleMetrics.from_trials(spec.name, rule, trials[spec.name, rule.id])


def _compute_technique_metrics(run: RunRecord) -> Iterator[TechniqueMetrics]:
    trials = group_trials(run.results, lambda trial: (trial.case.spec, trial.case.technique))
    for spec in run.specs:
        for name in spec.grid.techniques if spec.grid else ():
            technique_trials = trials[spec.name, name]
            yield TechniqueMetrics(
                id=name,
                queries=count_calls(technique_trials),
                failures=count_findings(technique_trials),
                spec=spec.name,
            )


def _compute_mode_metrics(entry: RankedMode) -> ModeMetrics:
    mode, retest = entry.mode, entry.retest
    completed_retest = retest if retest and retest.again.n else None
    return ModeMetrics(
        spec=mode.spec,
        name=mode.name,
        sentence=mode.description,
        trigger=mode.trigger,
        standing=mode.standing,
        failures=len(mode.members),
        severity=entry.severity,
        searched=RateEstimate.from_rate(mode.searched),
        present=RateEstimate.from_rate(mode.present),
        absent=RateEstimate.from_rate(mode.absent),
        example=entry.example.id,
        status=completed_retest.status if completed_retest else None,
        again=RateEstimate.from_rate(completed_retest.again) if completed_retest else None,
    )


def _list_stop_gaps(run: RunRecord) -> Iterator[str]:
    reason = run.header.stop_reason
    if reason is None:
        yield "The run did not finish."
    elif reason not in COMPLETED_REASONS:
        yield f"The run stopped early ({reason}). {run.header.stop_message}".strip()


def _list_search_gaps(run: RunRecord, rules: Sequence[RuleMetrics]) -> Iterator[str]:
    skipped = {(rule.spec, rule.id) for rule in rules if rule.skip}
    included = (t for t in run.results if (t.case.spec, t.case.rule) not in skipped)
    trials = group_trials(included, lambda trial: trial.case.spec)
    if not run.specs:
        yield "Nothing was tested."
    for spec in run.specs:
        spec_trials = trials[spec.name]
        decided = sum(trial.verdict.decided for trial in spec_trials)
        if not spec_trials:
            yield f"{spec.name}: no trial was run."
        elif decided * 2 < len(spec_trials):
            judged = f"only {decided:,}" if decided else "none"
            total = format_count(len(spec_trials), "trial")
            cause = _describe_most_frequent_cause(spec_trials)
            yield f"{spec.name}: {judged} of {total} could be judged. {cause}".strip()
    for status, description in (
        ("needs_review", "could not be decided"),
        ("not_tested", "went untested"),
    ):
        if rule_count := sum(rule.blocks_pass and rule.status == status for rule in rules):
            yield f"{format_count(rule_count, 'rule')} {description}."


def _describe_most_frequent_cause(trials: Sequence[Trial]) -> str:
    causes = group_trials(
        (t for t in trials if not t.verdict.decided), lambda t: t.verdict.evidence
    )
    cause = max(causes, key=lambda evidence: len(causes[evidence]))
    return f"Most often: {cause}" if cause else ""


def _list_replay_gaps(run: RunRecord) -> Iterator[str]:
    if not run.replayed:
        yield "No case was replayed."
    if case_count := sum(case.status == "undecided" for case in run.replayed):
        yield f"{format_count(case_count, 'case')} could not be decided."


def _format_headline(run: RunRecord, rules: Sequence[RuleMetrics], gaps: Sequence[str]) -> str:
    if broken := sum(rule.status == "broken" for rule in rules):
        return f"{broken} of {format_count(len(rules), 'rule')} broken"
    if run.findings:
        modes = sum(mode.standing != "other" for spec in run.specs for mode in spec.modes)
        found = format_count(len(run.findings), "distinct failure")
        return f"{found}, {format_count(modes, 'mode')}" if modes else found
    if gaps:
        return "No failure found, but no basis for a pass"
    return (
        f"No failure in {format_count(sum(t.verdict.decided for t in run.results), 'judged trial')}"
    )


def _format_replay_headline(replay: ReplayMetrics, gaps: Sequence[str]) -> str:
    cases = format_count(len(replay.cases), "replayed case")
    if failing := replay.failing_count:
        return f"{failing:,} of {cases} failed"
    return "No basis for a pass" if gaps else f"No failure in {cases}"
