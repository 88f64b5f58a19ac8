"""The report's overview tiles: failures, severity, confidence, coverage and cost."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from cxsearch.report.formatters import (
    BASIS_LABELS,
    format_cost,
    format_count,
    format_duration,
    format_interval,
)
from cxsearch.report.summary import Summary
from cxsearch.runs.record import RunRecord

UNDECIDED_STATUS_LABELS = {
    "needs_review": "needing review",
    "not_tested": "not tested",
    "untestable": "untestable",
}


@dataclass(frozen=True)
class Tile:
    title: str
    value: str
    unit: str
    lines: list[str]


def build_tiles(run: RunRecord, summary: Summary) -> list[Tile]:
    return [
        _build_failures_tile(summary),
        _build_severity_tile(run),
        _build_confidence_tile(run, summary),
        _build_coverage_tile(run, summary),
        _build_cost_tile(summary),
    ]


def _build_count_tile(title: str, count: int, noun: str, lines: list[str]) -> Tile:
    value, _, unit = format_count(count, noun).partition(" ")
    return Tile(title, value, unit, lines)


def _format_counts(counts: Iterable[tuple[str, int]]) -> list[str]:
    text = ", ".join(f"{number:,} {name}" for name, number in counts if number)
    return [text] if text else []


def _build_failures_tile(summary: Summary) -> Tile:
    if replay := summary.replay:
        lines = [f"{status}: {number:,}" for status, number in replay.statuses.items() if number]
        return _build_count_tile("What broke", replay.failing_count, "failing case", lines)
    lines = []
    if summary.failures:
        modes = sum(spec.modes for spec in summary.specs)
        lines.append(
            format_count(summary.kinds, "kind")
            + (f", {format_count(modes, 'mode')}" if modes else "")
        )
    if summary.rules:
        statuses = Counter(rule.status for rule in summary.rules)
        lines.append(f"{format_count(statuses['broken'], 'rule')} broken, {statuses['held']} held")
    return _build_count_tile("What broke", summary.failures, "distinct failure", lines)


def _build_severity_tile(run: RunRecord) -> Tile:
    failures = run.findings or [trial for trial in run.results if trial.failed]
    if not failures:
        return Tile("How badly", "–", "", ["No failure to grade"])
    severities = [trial.verdict.severity for trial in failures]
    errors = Counter(trial.verdict.error_type for trial in failures if trial.verdict.error_type)
    lines = [f"Median {median(severities):.2f} (scale 0–1)"]
    lines += [f"Most often: {name} ({number:,})" for name, number in errors.most_common(1)]
    return Tile("How badly", f"{max(severities):.2f}", "worst severity", lines)


def _build_confidence_tile(run: RunRecord, summary: Summary) -> Tile:
    bases = Counter(trial.verdict.basis for trial in run.findings)
    lines = [f"{number:,} by {BASIS_LABELS[basis]}" for basis, number in bases.most_common()]
    if summary.replay and summary.replay.transfer.n:
        rate = summary.replay.transfer.to_rate()
        lines = [f"{rate} failures recur", f"95% interval {format_interval(rate)}"]
        return Tile("How sure", f"{rate.fraction:.0%}", "transfer rate", lines)
    if statuses := Counter(retest.status for retest in run.retests.values() if retest.again.n):
        value = f"{statuses['confirmed']} of {statuses.total()}"
        others = _format_counts((status, statuses[status]) for status in ("flaky", "seen once"))
        return Tile("How sure", value, "re-tests confirmed", others + lines)
    if run.findings:
        lines.append("None was sent again")
    decided = sum(trial.verdict.decided for trial in run.results)
    return Tile("How sure", f"{decided:,} of {len(run.results):,}", "trials judged", lines)


def _build_coverage_tile(run: RunRecord, summary: Summary) -> Tile:
    undecided = sum(not trial.verdict.decided for trial in run.results)
    lines = [format_count(summary.suspects, "suspect")] if summary.suspects else []
    if summary.replay:
        lines.append("Only recorded cases were sent")
        return _build_count_tile(
            "Not tested", summary.replay.statuses["undecided"], "undecided case", lines
        )
    if summary.rules:
        statuses: Counter[str] = Counter(rule.status for rule in summary.rules)
        counts = [(label, statuses[status]) for status, label in UNDECIDED_STATUS_LABELS.items()]
        lines = [*_format_counts(counts), format_count(undecided, "undecided trial"), *lines]
        return _build_count_tile(
            "Not tested", sum(number for _, number in counts), "undecided rule", lines
        )
    if len(run.specs) > 1:
        lines.append("One level of each specification was searched")
    elif run.specs and run.specs[0].level and len(run.specs[0].levels) > 1:
        lines.append(f"Only level {run.specs[0].level} of {len(run.specs[0].levels)} was searched")
    return _build_count_tile("Not tested", undecided, "undecided trial", lines)


def _build_cost_tile(summary: Summary) -> Tile:
    auxiliary_calls = [
        format_count(s.calls, f"{s.role} call")
        for s in summary.spend
        if s.calls and s.role != "target"
    ]
    elapsed = format_duration(summary.seconds)
    if not summary.cost_usd:
        return _build_count_tile(
            "Cost",
            summary.queries,
            "target call",
            [*auxiliary_calls, f"{elapsed}, {format_cost(summary.cost_usd)}"],
        )
    unit = "estimated" if any(spend.estimated for spend in summary.spend) else "in all"
    lines = [format_count(summary.queries, "target call"), *auxiliary_calls, elapsed]
    return Tile("Cost", format_cost(summary.cost_usd), unit, lines)
