"""The `report` and `export` commands, which read a stored run."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from cxsearch.cli import options as o

commands = Typer()


@commands.command()
def report(run: o.Run) -> None:
    """Regenerate the report.html of a finished or unfinished run."""
    from cxsearch.api import result

    print(result.regenerate_report(run).report)


@commands.command()
def export(
    run: o.Run,
    format: Annotated[
        str, Option(metavar="F", help="jsonl, csv, junit, sarif, promptfoo, inspect or suite.")
    ] = "jsonl",
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: standard output.")] = None,
) -> None:
    """Write a run's failures for another tool."""
    from cxsearch.api.result import open_run

    text = open_run(run).export(format, out)
    if out is None:
        sys.stdout.buffer.write(text.encode())
