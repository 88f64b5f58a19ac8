"""The `replay` and `compare` commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

from cxsearch.cli import options as o

if TYPE_CHECKING:
    from cxsearch.report.comparison import Comparison

commands = Typer()

MAX_INPUTS_PER_STATUS = 5


@commands.command()
def replay(
    source: Annotated[Path, Argument(metavar="RUN", help="A run directory, or a suite file.")],
    target: o.Target = None,
    system: Annotated[Path | None, Option(metavar="FILE", help="A changed prompt.")] = None,
    all: Annotated[bool, Option("--all", help="The whole suite, passing tests too.")] = False,
    only: Annotated[list[str] | None, Option(metavar="ID", help="Replay only this case.")] = None,
    judge: o.Judges = None,
    temperature: o.Temperature = None,
    max_tokens: o.MaxTokens = None,
    request_option: o.RequestOptions = None,
    budget: Annotated[int | None, Option(help="Maximum target calls per spec.")] = None,
    max_cost: o.MaxCost = None,
    concurrency: o.Concurrency = None,
    config: o.Config = None,
    out: o.Out = None,
    json: o.Json = False,
    fail_on: o.FailOn = None,
    yes: o.Yes = False,
) -> None:
    """Send a run's failures to another model or a changed prompt."""
    flags = dict(locals())
    from cxsearch.api import regression
    from cxsearch.cli.jobs import run_job

    settings = o.extract_settings({k: v for k, v in flags.items() if k not in ("json", "yes")})
    result = run_job(
        lambda display: regression.replay(watcher=display, **settings), json=json, yes=yes
    )
    raise Exit(result.summary.exit_code)


@commands.command()
def compare(
    runs: Annotated[list[Path], Argument(metavar="RUN RUN...", help="The first is the baseline.")],
    json: o.Json = False,
) -> None:
    """Show fixed, new and persisting failures, and runs side by side."""
    from cxsearch.api import regression

    comparison = regression.compare(*runs)
    if json:
        print(comparison.model_dump_json(indent=2))
    else:
        _print_comparison(comparison)


def _print_comparison(comparison: Comparison) -> None:
    from textwrap import shorten

    from rich.console import Console
    from rich.table import Column, Table

    from cxsearch.cli.terminal import sanitize_line

    console = Console(highlight=False)
    run_columns = [column.model_dump() for column in comparison.runs]
    columns = (
        Column(sanitize_line(column.pop("folder")), overflow="fold") for column in run_columns
    )
    table = Table("", *columns, box=None)
    for column in run_columns:
        column["levels"] = ", ".join(f"{name} {level}" for name, level in column["levels"].items())
    for name in run_columns[0]:
        table.add_row(name, *(sanitize_line(str(column[name])) for column in run_columns))
    console.print(table)
    for difference in comparison.differences:
        counts = ", ".join(f"{count} {status}" for status, count in difference.counts.items())
        console.print()
        console.print(sanitize_line(f"{difference.folder}: {counts}", "bold"), soft_wrap=True)
        for status in ("fixed", "persisting", "new"):
            for change in [change for change in difference.changes if change.fate == status][
                :MAX_INPUTS_PER_STATUS
            ]:
                line = f"{status} ({change.rule or change.spec}): {change.input}"
                console.print(sanitize_line(f"  {shorten(line, 110)}"), soft_wrap=True)
        for note in difference.notes:
            console.print(sanitize_line(note), soft_wrap=True)
