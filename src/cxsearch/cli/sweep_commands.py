"""The `sweep` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from cxsearch.cli import options as o

commands = Typer()


@commands.command()
def sweep(
    file: Annotated[
        Path, Argument(metavar="FILE", help="A sweep file, or the directory of a sweep to resume.")
    ],
    ray: Annotated[
        str | None, Option(metavar="ADDRESS", help="A Ray cluster: HOST:PORT, or auto.")
    ] = None,
    max_cost: o.MaxCost = None,
    concurrency: o.Concurrency = None,
    dry_run: o.DryRun = False,
    out: o.Out = None,
    json: o.Json = False,
    yes: o.Yes = False,
) -> None:
    """Run specs × targets × seeds, locally or on a Ray cluster, with one merged report."""
    from cxsearch.api import sweeps
    from cxsearch.cli.jobs import print_plan, run_job

    limits = o.extract_settings({"max_cost": max_cost, "concurrency": concurrency})
    if dry_run:
        plan = sweeps.dry_sweep(file, ray=ray, **limits)
        print_plan(plan, json=json)
        return
    result = run_job(
        lambda display: sweeps.sweep(file, ray=ray, out=out, watcher=display, **limits),
        json=json,
        yes=yes,
    )
    raise Exit(result.summary.exit_code)
