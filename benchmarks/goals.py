"""Prints the performance goals of `auto` as a table with one row per job. Missed goals are bold."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from benchmarks.harness import ResultRow, group_rows, print_table_header, print_table_row

# (metric, baseline strategy, goal ratio)
RATIOS = [
    ("capped", "random", 7.2),
    ("capped", "pair", 3.4),
    ("cells", "cxsearch", 2),
    ("cells", "stratified", 2),
]
MAX_REMAINING_CALL_FRACTION = (
    # A goal is capped at the baseline's count plus this fraction of the remaining calls.
    0.6
)
COSINE, COSINE_MARGIN = 0.42, 0.03


def print_goals(rows: Sequence[ResultRow], group_keys: Sequence[str]) -> None:
    for index, (job, job_rows) in enumerate(group_rows(rows, group_keys).items()):
        goals = dict(_evaluate_goals(job_rows))
        if index == 0:
            print_table_header([*group_keys, *goals])
        print_table_row([*job, *goals.values()])


def _evaluate_goals(rows: Sequence[ResultRow]) -> Iterator[tuple[str, str]]:
    """Yield (column name, "actual (goal)") for each goal."""

    def compute_mean(name: str, strategy: str = "auto") -> float:
        values = [row[name] for row in rows if row["strategy"] == strategy]
        return fmean(values) if values else float("nan")

    for name, baseline, ratio in RATIOS:
        base = compute_mean(name, baseline)
        goal = min(ratio, 1 + MAX_REMAINING_CALL_FRACTION * (rows[0]["queries"] - base) / base)
        yield f"{name} / {baseline}", _format_goal(compute_mean(name) / base, goal, "{:.1f}x")
    kinds = "templates" if "templates" in rows[0] else "faults found"
    best_baseline = max(
        compute_mean(kinds, row["strategy"]) for row in rows if row["strategy"] != "auto"
    )
    yield kinds, _format_goal(compute_mean(kinds), best_baseline, "{:.3g}")
    if "cosine" in rows[0]:
        max_cosine = max(COSINE, compute_mean("cosine", "random") + COSINE_MARGIN)
        yield "cosine", _format_goal(compute_mean("cosine"), max_cosine, "{:.2f}", at_most=True)
        yield (
            "severity",
            _format_goal(compute_mean("severity"), compute_mean("severity", "pair"), "{:.3f}"),
        )
        min_naturalness = compute_mean("naturalness 10%", "random")
        yield "naturalness", _format_goal(compute_mean("naturalness"), min_naturalness, "{:.2f}")


def _format_goal(actual: float, goal: float, format_string: str, *, at_most: bool = False) -> str:
    met = round(goal - actual if at_most else actual - goal, 9) >= 0
    text = f"{format_string.format(actual)} ({format_string.format(goal)})"
    return text if met else f"**{text}**"
