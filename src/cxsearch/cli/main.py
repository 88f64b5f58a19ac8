"""The entry point of the `cxsearch` command."""

import io
import sys
from typing import Annotated, NoReturn

from typer import Exit, Option, Typer

from cxsearch.cli import (
    judge_commands,
    regression_commands,
    report_commands,
    search_commands,
    sweep_commands,
)
from cxsearch.core.errors import RunAbortedError, UsageError

app = Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # Typer's tracebacks print locals, including API keys
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (
    search_commands,
    sweep_commands,
    regression_commands,
    report_commands,
    judge_commands,
):
    app.add_typer(module.commands)


def _print_version(requested: bool) -> None:
    if requested:
        from importlib.metadata import version

        print(f"cxsearch {version('cxsearch')}")
        raise Exit


@app.callback()
def handle_global_options(
    version: Annotated[
        bool, Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Find where a language model or an LLM app fails, before its users do."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app()
    except UsageError as error:
        _exit_with_error(str(error), 2)
    except RunAbortedError as error:
        _exit_with_error(error.message, 3)
    except OSError as error:
        _exit_with_error(f"{error.filename or 'A file'}: {error.strerror or error}.", 2)
    except Exception:
        # Python's default exit code is 1, which cxsearch reserves for "failures found".
        sys.excepthook(*sys.exc_info())
        sys.exit(3)


def _exit_with_error(message: str, exit_code: int) -> NoReturn:
    printable_message = "".join(c if c.isprintable() or c == "\n" else " " for c in message)
    print(f"cxsearch: {printable_message}", file=sys.stderr)
    sys.exit(exit_code)
