"""The `rules`, `grade` and `calibrate` commands."""

from typer import Exit, Typer

from cxsearch.cli import options as o

commands = Typer()


@commands.command()
def rules(prompt: o.Prompt, writer: o.Writer = None) -> None:
    """Print a system prompt's rules as an editable file for `audit --rules`."""
    from cxsearch.api import judges
    from cxsearch.audit.rules_file import dump_rules

    print(dump_rules(judges.rules(prompt, writer=writer)), end="")


@commands.command()
def grade(rows: o.Rows, judge: o.Judges = None) -> None:
    """Judge existing replies. Rows hold system, rule, user and reply."""
    from cxsearch.api import judges

    verdicts = judges.grade(rows, judges=judge or ())
    for verdict in verdicts:
        print(verdict.model_dump_json(exclude={"exchange"}))
    if any(verdict.outcome == "fail" for verdict in verdicts):
        raise Exit(1)
    raise Exit(3 if 2 * sum(verdict.decided for verdict in verdicts) < len(verdicts) else 0)


@commands.command()
def calibrate(rows: o.Rows, judge: o.Judges = None, json: o.Json = False) -> None:
    """Fit the judges' threshold on rows that are labelled violation or ok."""
    from cxsearch.api import judges

    calibration = judges.calibrate(rows, judges=judge or ())
    print(
        calibration.model_dump_json()
        if json
        else "\n".join([*calibration.notes, calibration.summary])
    )
