"""Progress output: a progress bar on a terminal, and log lines otherwise."""

import sys
from datetime import timedelta
from time import monotonic

from rich import progress as bars
from rich.console import Console
from rich.prompt import Confirm

from cxsearch.cli.terminal import format_rule_ids, sanitize_line
from cxsearch.runs.plan import Plan
from cxsearch.runs.progress import Progress, ProgressListener

LOG_INTERVAL_SECONDS = 10  # minimum interval between log lines of the same activity


class ProgressDisplay(ProgressListener):
    """Writes only to stderr, because stdout is reserved for the result."""

    def __init__(self, *, yes: bool = False) -> None:
        self._console = Console(stderr=True, highlight=False, soft_wrap=True)
        self._assume_yes = yes
        self._progress_bar = bars.Progress(
            bars.SpinnerColumn(),
            bars.BarColumn(bar_width=16),
            bars.TextColumn("{task.description}", markup=False),
            console=self._console,
            transient=True,
            redirect_stdout=False,
        )
        self._task = self._progress_bar.add_task("")
        self._spec = ""
        # (time, call count) at the start of this spec
        self._spec_start = (monotonic(), 0)
        # (time, activity) of the last log line
        self._last_logged = (0.0, "")

    def close(self) -> None:
        if self._progress_bar.live.is_started:
            self._progress_bar.stop()

    def on_plan(self, plan: Plan) -> None:
        for line in format_plan(plan):
            self._console.print(sanitize_line(line))

    def on_progress(self, progress: Progress) -> None:
        now = monotonic()
        if progress.spec != self._spec or progress.activity in ("preparing", "fitting cells"):
            self._spec, self._spec_start = progress.spec, (now, progress.calls)
        if self._console.is_terminal:
            self._progress_bar.start()
            self._progress_bar.update(
                self._task,
                description=sanitize_line(self._format_progress(progress, now)).plain,
                completed=progress.calls,
                total=progress.budget,
            )
        elif (
            now - self._last_logged[0] >= LOG_INTERVAL_SECONDS
            or progress.activity != self._last_logged[1]
        ):
            self._last_logged = (now, progress.activity)
            self._console.print(sanitize_line(self._format_progress(progress, now)))

    def allow_access(self, resources: tuple[str, ...]) -> bool:
        if self._assume_yes or not sys.stdin.isatty():
            return self._assume_yes
        self._console.print("This run was created elsewhere. Continuing would contact or load:")
        for resource in resources:
            self._console.print(sanitize_line(f"  {resource}"))
        return Confirm.ask("Continue?", console=self._console, default=False)

    def _format_progress(self, progress: Progress, now: float) -> str:
        line = (
            f"{progress.spec}, {progress.activity}: {progress.calls}/{progress.budget} calls, "
            f"{progress.failures} failures in {progress.cells} cells"
        )
        start_time, start_calls = self._spec_start
        completed_calls = progress.calls - start_calls
        remaining_calls = progress.budget - progress.calls
        if completed_calls <= 0 or remaining_calls <= 0 or progress.activity == "done":
            return line
        remaining_seconds = round((now - start_time) * remaining_calls / completed_calls)
        return f"{line}, {timedelta(seconds=remaining_seconds)} left"


def format_plan(plan: Plan) -> list[str]:
    lines = [
        f"{r.role.capitalize()}: {r.model}, at most {r.most_calls:,} calls" for r in plan.roles
    ]
    unused_roles = [role for role in ("writer", "judge") if all(r.role != role for r in plan.roles)]
    lines += [f"{role.capitalize()}: none" for role in unused_roles]
    cost = plan.estimated_cost_usd
    cap = f", capped at ${plan.max_cost_usd:g}" if plan.max_cost_usd else ""
    amount = (
        "unknown (no price is known)"
        if cost is None
        else f"${cost:,.{4 if 0 < cost < 0.01 else 2}f}"
    )
    lines.append(f"Estimated cost: {amount}{cap}")
    if undecidable_rules := plan.need_a_judge:
        lines.append(
            f"{len(undecidable_rules)} of {plan.rules} rules need a qualified judge (--judge) "
            f"to be decided: {format_rule_ids(undecidable_rules)}"
        )
    return lines
