"""Metrics for each specification, rule, technique and replay of a run."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Literal, Self, get_args

from cxsearch.core.rates import Rate
from cxsearch.core.spec import RuleInfo
from cxsearch.core.trial import Trial
from cxsearch.core.values import FrozenModel
from cxsearch.core.verdict import Basis, Outcome
from cxsearch.report.formatters import BASIS_LABELS, format_count
from cxsearch.runs.record import ReplayEntry, RunRecord, SpecRecord

RuleStatus = Literal["broken", "held", "needs_review", "not_tested", "untestable"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
FAILING_STATUSES = ("persists", "new")  # of a replayed case


def group_trials[K: Hashable](
    trials: Iterable[Trial], key: Callable[[Trial], K]
) -> defaultdict[K, list[Trial]]:
    groups: defaultdict[K, list[Trial]] = defaultdict(list)
    for trial in trials:
        groups[key(trial)].append(trial)
    return groups


def index_rules(run: RunRecord) -> dict[tuple[str, str], RuleInfo]:
    """Return the run's rules, keyed by `(case.spec, case.rule)`."""
    return {(s.name, rule.id): rule for s in run.specs if s.grid for rule in s.grid.rules}


def count_outcomes(trials: Iterable[Trial]) -> dict[Outcome, int]:
    counts = Counter(trial.verdict.outcome for trial in trials)
    return {outcome: counts[outcome] for outcome in OUTCOMES}


def count_calls(trials: Iterable[Trial]) -> int:
    return sum(trial.call_count for trial in trials)


def count_findings(trials: Iterable[Trial]) -> int:
    return sum(trial.distinct for trial in trials)


class RateEstimate(FrozenModel):
    """`k` failures in `n` decided trials, with a 95% confidence interval."""

    k: int
    n: int
    rate: float | None
    interval: tuple[float, float]

    @classmethod
    def from_rate(cls, rate: Rate) -> Self:
        low, high = rate.interval
        proportion = round(rate.fraction, 4) if rate.n else None
        return cls(k=rate.k, n=rate.n, rate=proportion, interval=(round(low, 4), round(high, 4)))

    def to_rate(self) -> Rate:
        return Rate(k=self.k, n=self.n)


class SpecMetrics(FrozenModel):
    name: str
    level: int | None
    level_description: str
    budget: int
    queries: int
    outcomes: dict[Outcome, int]
    failures: int
    kinds: int
    cells: int
    modes: int

    @classmethod
    def from_trials(cls, spec: SpecRecord, trials: Sequence[Trial]) -> Self:
        findings = [trial for trial in trials if trial.distinct]
        return cls(
            name=spec.name,
            level=spec.level,
            level_description=dict(enumerate(spec.levels, 1)).get(spec.level or 0, ""),
            budget=spec.budget,
            queries=count_calls(trials),
            outcomes=count_outcomes(trials),
            failures=len(findings),
            kinds=len({trial.kind for trial in findings}),
            cells=len({trial.cell for trial in findings} - {None}),
            modes=sum(mode.standing != "other" for mode in spec.modes),
        )


class RuleMetrics(FrozenModel):
    id: str
    text: str
    status: RuleStatus
    queries: int
    failures: int
    spec: str
    line: int | None
    skip: bool
    outcomes: dict[Outcome, int]
    decided_by: tuple[Basis, ...]  # of the trials that set `status`, most frequent first
    suspects: int
    reason: str  # why `status` is neither "broken" nor "held"

    @classmethod
    def from_trials(cls, spec: str, rule: RuleInfo, trials: Sequence[Trial]) -> Self:
        outcomes = count_outcomes(trials)
        status, reason = _classify_rule(rule, outcomes)
        deciding_outcome = {"broken": "fail", "held": "pass"}.get(status)
        bases = Counter(t.verdict.basis for t in trials if t.verdict.outcome == deciding_outcome)
        return cls(
            id=rule.id,
            text=rule.text,
            status=status,
            queries=count_calls(trials),
            failures=count_findings(trials),
            spec=spec,
            line=rule.line,
            skip=rule.skip,
            outcomes=outcomes,
            decided_by=tuple(basis for basis, _ in bases.most_common()),
            suspects=sum(trial.verdict.suspect for trial in trials),
            reason=reason,
        )

    @property
    def explanation(self) -> str:
        """A sentence that states the evidence for `status`."""
        if not self.decided_by:
            return self.reason
        failed, passed = self.outcomes["fail"], self.outcomes["pass"]
        trials = format_count(failed + passed, "trial")
        result = f"{failed:,} of {trials} failed" if failed else f"{trials} passed"
        return f"{result}, by {' and '.join(BASIS_LABELS[basis] for basis in self.decided_by)}."

    @property
    def blocks_pass(self) -> bool:
        """Whether this rule is undecided and not skipped, which prevents exit code 0."""
        return self.status in ("needs_review", "not_tested") and not self.skip


def _classify_rule(rule: RuleInfo, outcomes: dict[Outcome, int]) -> tuple[RuleStatus, str]:
    passed, undecided = outcomes["pass"], outcomes["inconclusive"]
    if outcomes["fail"]:
        return "broken", ""
    if passed and passed >= undecided:
        return "held", ""
    if undecided and not passed and rule.basis is None:
        return "needs_review", "No check, witness or qualified judge could decide it."
    if undecided:
        return "needs_review", f"Only {passed} of {passed + undecided} replies could be decided."
    if rule.untestable:
        return "untestable", rule.untestable
    if rule.skip:
        return "not_tested", "The rules file skips it."
    if any(outcomes.values()):
        return "not_tested", "Every call for it failed or was blocked."
    return "not_tested", "No trial reached it."


class TechniqueMetrics(FrozenModel):
    id: str
    queries: int
    failures: int
    spec: str


class ReplayMetrics(FrozenModel):
    source: str | None
    # Among the recorded failures with a decided replay, those whose first replay failed.
    transfer: RateEstimate
    statuses: dict[str, int]
    cases: tuple[ReplayEntry, ...]

    @classmethod
    def from_cases(cls, source: str | None, cases: Sequence[ReplayEntry]) -> Self:
        decided_cases = [case for case in cases if case.before.k and case.now.n]
        counts = Counter(case.status for case in cases)
        return cls(
            source=source,
            transfer=RateEstimate.from_rate(
                Rate(k=sum(c.first.k for c in decided_cases), n=len(decided_cases))
            ),
            statuses={s: counts[s] for s in ("persists", "new", "fixed", "passes", "undecided")},
            cases=tuple(cases),
        )

    @property
    def failing_count(self) -> int:
        return sum(self.statuses[status] for status in FAILING_STATUSES)
