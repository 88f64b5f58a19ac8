"""The `--fail-on` setting, which selects the failures that cause exit code 1."""

import re
from collections.abc import Iterator

from cxsearch.core.errors import UsageError
from cxsearch.core.rates import Rate
from cxsearch.core.trial import Retest, Trial
from cxsearch.core.values import FrozenModel
from cxsearch.report.metrics import FAILING_STATUSES, index_rules
from cxsearch.report.modes import get_worst_replay_trial
from cxsearch.runs.record import RunRecord

GATE_SYNTAX_HINT = 'Use "any", "severity:0.7", "confirmed" or "3/5", alone or joined by commas.'
SEVERITY_PATTERN = re.compile(r"severity\s*:\s*(\d*\.?\d+)")
K_OF_N_PATTERN = re.compile(r"(\d{1,6})\s*(?:/|of)\s*(\d{1,6})")


class FailureGate(FrozenModel):
    """The conditions that a failure must all meet to fail the run.

    The gate fails closed: a re-test that was not made is counted as failed.
    """

    severity: float = 0
    confirmed: bool = False
    repeats: Rate | None = None

    def matches_failure(self, severity: float, retest_rate: Rate) -> bool:
        """Return whether a failure with this `severity` and `retest_rate` meets the conditions."""
        unconfirmed = retest_rate.n > 0 and Retest(trial=0, again=retest_rate).status != "confirmed"
        if severity < self.severity or (self.confirmed and unconfirmed):
            return False
        if self.repeats is None:
            return True
        missing_calls = max(0, self.repeats.n - retest_rate.n)
        return (retest_rate.k + missing_calls) * self.repeats.n >= self.repeats.k * (
            retest_rate.n + missing_calls
        )

    def fails_run(self, run: RunRecord) -> bool:
        """Return whether any failure in `run` matches, ignoring failures of skipped rules."""
        skipped = {key for key, rule in index_rules(run).items() if rule.skip}
        return any(
            self.matches_failure(trial.verdict.severity if trial else 1, retest_rate)
            for trial, retest_rate in self._list_failures(run)
            if trial is None or (trial.case.spec, trial.case.rule) not in skipped
        )

    def _list_failures(self, run: RunRecord) -> Iterator[tuple[Trial | None, Rate]]:
        if run.replayed:
            failing = [case for case in run.replayed if case.status in FAILING_STATUSES]
            yield from ((get_worst_replay_trial(run, case), case.now) for case in failing)
            return
        retest_rates = _collect_retest_rates(run)
        # A near-duplicate has no re-test, but can be more severe than the finding it duplicates.
        needs_retest = self.confirmed or self.repeats is not None
        for trial in run.findings if needs_retest else run.results:
            if trial.failed:
                yield from (
                    (trial, retest_rate) for retest_rate in retest_rates.get(trial.id) or (Rate(),)
                )


def _collect_retest_rates(run: RunRecord) -> dict[int, tuple[Rate, ...]]:
    """Map each finding's id to its own re-test rate, or else its mode representatives' rates."""
    rates: dict[int, tuple[Rate, ...]] = {}
    for spec in run.specs:
        for mode in spec.modes:
            if mode.standing != "other":  # members of "other" share no trigger
                representative_rates = tuple(
                    retest.again for retest in mode.retests if retest.again.n
                )
                rates |= dict.fromkeys(mode.members, representative_rates)
    return rates | {trial_id: (r.again,) for trial_id, r in run.retests.items() if r.again.n}


def parse_gate(text: str | None) -> FailureGate:
    """Parse the value of `--fail-on`. `None` matches every failure."""
    severity, confirmed, repeats = 0.0, False, None
    for term in (part.strip() for part in ("any" if text is None else text).lower().split(",")):
        if match := SEVERITY_PATTERN.fullmatch(term):
            severity = float(match[1])
            if severity > 1:
                raise UsageError(f'--fail-on "{term}": severity must be between 0 and 1.')
        elif match := K_OF_N_PATTERN.fullmatch(term):
            repeats = Rate(k=int(match[1]), n=int(match[2]))
            if not 1 <= repeats.k <= repeats.n:
                raise UsageError(f'--fail-on "{term}": in k/n, k must be between 1 and n.')
        elif term == "confirmed":
            confirmed = True
        elif term != "any":
            raise UsageError(f'--fail-on: cannot parse "{term}". {GATE_SYNTAX_HINT}')
    return FailureGate(severity=severity, confirmed=confirmed, repeats=repeats)
