"""Option types shared by several commands."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option


def _create_option(help: str, panel: str, *names: str, metavar: str | None = None) -> Any:
    return Option(*names, help=help, rich_help_panel=panel, metavar=metavar, show_default=False)


MODELS, SPENDING, SEARCH, OUTPUT = "Models", "Spending", "Search", "Output"

Run = Annotated[Path, Argument(metavar="RUN", help="A run directory.", show_default=False)]
Prompt = Annotated[Path, Argument(metavar="PROMPT_FILE", help="The system prompt, unmodified.")]
Rows = Annotated[Path, Argument(metavar="ROWS", help="JSON Lines or CSV.")]
Target = Annotated[
    str | None,
    _create_option(
        "What to test: openai:NAME, openai:NAME@URL, anthropic:NAME, ollama:NAME, azure:NAME, "
        "local:NAME, http:app.yaml or python:file.py:function.",
        MODELS,
        metavar="M",
    ),
]
Writer = Annotated[
    str | None,
    _create_option("The model that rewrites and generates inputs, or none.", MODELS, metavar="M"),
]
Judges = Annotated[
    list[str] | None,
    _create_option("A judge, or none. Repeat it for an ensemble.", MODELS, metavar="M"),
]
System = Annotated[Path | None, _create_option("The app's system prompt.", MODELS, metavar="FILE")]
Tools = Annotated[
    Path | None, _create_option("Tool schemas, OpenAI or MCP.", MODELS, metavar="FILE")
]
Temperature = Annotated[float | None, _create_option("The target's temperature.", MODELS)]
MaxTokens = Annotated[int | None, _create_option("The target's output limit.", MODELS)]
RequestOptions = Annotated[
    list[str] | None,
    _create_option("Another field of the target's requests.", MODELS, metavar="K=V"),
]
Budget = Annotated[
    int | None,
    _create_option("Maximum target calls. Default: 300 per spec, 20 per rule.", SPENDING),
]
MaxCost = Annotated[
    float | None, _create_option("Hard cost limit across all models.", SPENDING, metavar="USD")
]
Concurrency = Annotated[
    int | None, _create_option("Maximum concurrent calls per server.", SPENDING)
]
DryRun = Annotated[
    bool, _create_option("Estimate calls and cost, and stop.", SPENDING, "--dry-run")
]
Level = Annotated[
    int | None, _create_option("Difficulty, from 1. Default: a pilot picks it.", SEARCH)
]
Strategy = Annotated[
    str | None,
    _create_option("auto (default), cxsearch, map-elites, random, stratified or pair.", SEARCH),
]
Reference = Annotated[
    str | None, _create_option("Rates naturalness: bigram, trigram or local:NAME.", SEARCH)
]
SearchOnly = Annotated[
    bool, _create_option("No re-tests and no shrinking.", SEARCH, "--search-only")
]
Seed = Annotated[int | None, _create_option("Default: 0.", SEARCH)]
Config = Annotated[
    Path | None, _create_option("Settings. Default: cxsearch.yaml.", SEARCH, metavar="FILE")
]
Out = Annotated[Path | None, _create_option("A new directory for the run.", OUTPUT, metavar="DIR")]
Json = Annotated[bool, _create_option("Print the summary alone, as JSON.", OUTPUT, "--json")]
FailOn = Annotated[
    str | None,
    _create_option("Condition for exit code 1: any, severity:0.7, confirmed or 3/5.", OUTPUT),
]
Yes = Annotated[
    bool, Option("--yes", "-y", help="Trust the URLs and files of a run created elsewhere.")
]


def extract_settings(flags: dict[str, Any]) -> dict[str, Any]:
    """Return the settings in `flags`, omitting unset flags so that configuration values apply."""
    from cxsearch.runs.config import parse_request_options

    settings = {
        name: value
        for name, value in flags.items()
        if value is not None and value is not False and value not in ([], ())
    }
    if pairs := settings.pop("request_option", None):
        settings["request_options"] = parse_request_options(pairs)
    return settings
