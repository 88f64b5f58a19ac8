"""Progress display and result output for the commands that call models."""

import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, redirect_stdout
from typing import Any

from rich.console import Console

from cxsearch.api.result import Result
from cxsearch.api.searches import dry_run, run
from cxsearch.cli.options import extract_settings
from cxsearch.cli.progress_display import ProgressDisplay, format_plan
from cxsearch.cli.terminal import print_summary, sanitize_line
from cxsearch.runs.plan import Plan


def run_job(job: Callable[[ProgressDisplay], Result], *, json: bool, yes: bool = False) -> Result:
    """Run `job` with a progress display, and print its summary."""
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    # Output printed by a user's function must not be mixed into the summary on stdout.
    with closing(ProgressDisplay(yes=yes)) as display, redirect_stdout(sys.stderr):
        result = job(display)
    if not json:
        print_summary(result.run, result.summary, Console(highlight=False))
        return result
    print(result.summary.to_json())
    if message := result.run.header.stop_message:
        Console(stderr=True, soft_wrap=True).print(sanitize_line(message))
    return result


def print_plan(plan: Plan, *, json: bool) -> None:
    print(plan.model_dump_json(indent=2) if json else "\n".join(format_plan(plan)))


def run_search_command(specs: Sequence[str], flags: dict[str, Any]) -> int:
    """Execute the `run` or `audit` command and return its exit code."""
    json, is_dry_run = flags.pop("json"), flags.pop("dry_run", False)
    settings = extract_settings(flags)
    if not is_dry_run:
        result = run_job(lambda display: run(*specs, watcher=display, **settings), json=json)
        return result.summary.exit_code
    settings.pop("out", None)
    plan = dry_run(*specs, **settings)
    print_plan(plan, json=json)
    return 0
