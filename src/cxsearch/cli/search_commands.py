"""The search commands. Each imports the API lazily, to keep `--help` fast."""

from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from cxsearch.cli import options as o

commands = Typer()


def _declare_shared_flags(
    target: o.Target = None,
    writer: o.Writer = None,
    judge: o.Judges = None,
    tools: o.Tools = None,
    temperature: o.Temperature = None,
    max_tokens: o.MaxTokens = None,
    request_option: o.RequestOptions = None,
    budget: o.Budget = None,
    max_cost: o.MaxCost = None,
    concurrency: o.Concurrency = None,
    dry_run: o.DryRun = False,
    level: o.Level = None,
    strategy: o.Strategy = None,
    reference: o.Reference = None,
    search_only: o.SearchOnly = False,
    seed: o.Seed = None,
    config: o.Config = None,
    out: o.Out = None,
    json: o.Json = False,
    fail_on: o.FailOn = None,
) -> None:
    """Declare the options common to `run` and `audit`. Only the signature is used."""


def _register_search_command(command: Any) -> None:
    """Register `command`, replacing `**flags` in its signature with the shared options."""
    argument, *command_flags, _ = signature(command).parameters.values()
    shared_flags = signature(_declare_shared_flags).parameters.values()
    command.__signature__ = Signature([argument, *shared_flags, *command_flags])
    commands.command()(command)


@_register_search_command
def audit(
    prompt: o.Prompt,
    rules: Annotated[
        Path | None, Option(metavar="FILE", help="Rules, as `cxsearch rules` prints them.")
    ] = None,
    **flags: Any,
) -> None:
    """Search for violations of a system prompt's rules."""
    from cxsearch.cli.jobs import run_search_command

    raise Exit(run_search_command(["audit"], {"system": prompt, "rules": rules, **flags}))


@_register_search_command
def run(
    specs: Annotated[
        list[str] | None,
        Argument(
            metavar="SPEC...",
            help="instructions, facts, refusal, paraphrase, arithmetic, tools, citations, all, "
            "file.py:name or file.yaml.",
            show_default=False,
        ),
    ] = None,
    system: o.System = None,
    **flags: Any,
) -> None:
    """Search for failures of one or more specifications."""
    from cxsearch.cli.jobs import run_search_command

    raise Exit(run_search_command(specs or [], {"system": system, **flags}))


@commands.command()
def resume(
    run: o.Run,
    budget: Annotated[int | None, Option(help="A new total of target calls per spec.")] = None,
    max_cost: o.MaxCost = None,
    concurrency: o.Concurrency = None,
    json: o.Json = False,
    yes: o.Yes = False,
) -> None:
    """Finish or extend a run."""
    from cxsearch.api import searches
    from cxsearch.cli.jobs import run_job

    result = run_job(
        lambda display: searches.resume(
            run, budget=budget, max_cost=max_cost, concurrency=concurrency, watcher=display
        ),
        json=json,
        yes=yes,
    )
    raise Exit(result.summary.exit_code)


@commands.command()
def demo(out: o.Out = None, json: o.Json = False) -> None:
    """Audit an example prompt on a small local model. It needs no key."""
    from cxsearch.api import searches
    from cxsearch.cli.jobs import run_job

    config = Path(__file__).with_name("demo") / "cxsearch.yaml"
    result = run_job(
        lambda display: searches.run(config=config, out=out, watcher=display), json=json
    )
    raise Exit(0 if result.summary.exit_code == 1 else result.summary.exit_code)
