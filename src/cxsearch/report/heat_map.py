"""The technique × rule heat map of an audit."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from cxsearch.core.rates import Rate
from cxsearch.core.trial import Trial
from cxsearch.report.metrics import RuleMetrics, group_trials
from cxsearch.report.summary import Summary
from cxsearch.runs.record import RunRecord

SHADE_COUNT = 3  # few enough to be visually distinct
STATUS_ORDER = ("broken", "needs_review", "not_tested", "held", "untestable")


@dataclass(frozen=True)
class HeatCell:
    technique: str
    trials: int
    rate: Rate

    @property
    def css_class(self) -> str:
        if self.rate.k:
            return f"fail-{ceil(self.rate.fraction * SHADE_COUNT)}"
        return "pass" if self.rate.n else "undecided"


@dataclass(frozen=True)
class HeatMap:
    spec: str
    techniques: tuple[str, ...]
    rows: list[tuple[RuleMetrics, list[HeatCell]]]  # sorted by STATUS_ORDER, then by failure count


def build_heat_maps(run: RunRecord, summary: Summary) -> list[HeatMap]:
    trials = group_trials(run.results, lambda t: (t.case.spec, t.case.rule, t.case.technique))
    rules = sorted(summary.rules or (), key=lambda r: (STATUS_ORDER.index(r.status), -r.failures))
    maps = []
    for spec in run.specs:
        if spec.grid:
            names = spec.grid.techniques
            rows = [
                (rule, [_build_cell(name, trials[spec.name, rule.id, name]) for name in names])
                for rule in rules
                if rule.spec == spec.name
            ]
            maps.append(HeatMap(spec.name, names, rows))
    return maps


def _build_cell(technique: str, trials: Sequence[Trial]) -> HeatCell:
    return HeatCell(technique, len(trials), Rate.from_verdicts(trial.verdict for trial in trials))
