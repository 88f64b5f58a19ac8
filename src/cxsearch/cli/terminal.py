"""The summary printed to the terminal at the end of a run."""

import re
from collections.abc import Iterator, Sequence

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from cxsearch.api.result import REPORT_FILENAME
from cxsearch.report.formatters import (
    format_cost,
    format_count,
    format_duration,
    format_interval,
    format_turn,
    relativize_path,
    truncate_text,
)
from cxsearch.report.metrics import ReplayMetrics, RuleMetrics
from cxsearch.report.modes import RankedMode, rank_modes
from cxsearch.report.summary import Summary
from cxsearch.runs.record import RunRecord
from cxsearch.runs.redaction import REDACTED, Redactor

MAX_LISTED_MODES = 3  # with their examples, they fill one screen
MAX_LISTED_RULES = 8
MAX_LINE_CHARS = 220
# Control characters start terminal escape sequences; bidirectional marks reorder text.
UNSAFE_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
HEADLINE_STYLES = {0: "bold green", 1: "bold red", 3: "bold yellow"}


def print_summary(run: RunRecord, summary: Summary, console: Console) -> None:
    """Print `summary`, redacting the prompt and secrets if `console` is not a terminal (a log)."""
    redactor = None if console.is_terminal else Redactor.from_run(run)
    for block in _render_blocks(run, summary, redactor):
        console.print(block)
    # The path is not wrapped, so that it can be clicked or copied.
    report = UNSAFE_CHARACTERS.sub("\ufffd", str(relativize_path(run.directory / REPORT_FILENAME)))
    console.print(Text.assemble(("Report: ", "bold"), report), soft_wrap=True)


def sanitize_line(text: str, style: str = "") -> Text:
    """Return `text` as one literal line, with no Rich markup or terminal escape interpreted."""
    return Text(UNSAFE_CHARACTERS.sub("\ufffd", " ".join(text.split())), style)


def format_rule_ids(rule_ids: Sequence[str]) -> str:
    """Join the first `MAX_LISTED_RULES` ids, followed by the number omitted."""
    omitted_count = len(rule_ids) - MAX_LISTED_RULES
    suffix = f" and {omitted_count} more" if omitted_count > 0 else ""
    return ", ".join(rule_ids[:MAX_LISTED_RULES]) + suffix


def _render_blocks(
    run: RunRecord, summary: Summary, redactor: Redactor | None
) -> Iterator[RenderableType]:
    yield Text()
    yield sanitize_line(summary.headline, HEADLINE_STYLES[summary.exit_code])
    yield sanitize_line(_format_totals(summary))
    if summary.replay:
        yield sanitize_line(_format_replay_line(summary.replay))
    entries = rank_modes(run)
    for number, entry in enumerate(entries[:MAX_LISTED_MODES], 1):
        spec = f"{entry.mode.spec} · " if len(run.specs) > 1 else ""
        yield Text()
        yield sanitize_line(
            f"{number}. {spec}{_format_mode_title(entry, summary, redactor)}", "bold"
        )
        yield Padding(_render_example(entry, redactor), (0, 0, 0, 3), expand=False)
    yield Text()
    if len(entries) > MAX_LISTED_MODES:
        yield sanitize_line(f"{len(entries) - MAX_LISTED_MODES} more in the report.")
    if summary.rules and not summary.replay:
        yield from _render_rule_lines(summary.rules)
    for line in _list_warnings(summary):
        yield sanitize_line(
            truncate_text(_redact_line(line, redactor), 3 * MAX_LINE_CHARS), "yellow"
        )
    yield sanitize_line(_format_cost_line(summary))


def _format_totals(summary: Summary) -> str:
    outcomes = ", ".join(f"{n:,} {outcome}" for outcome, n in summary.outcomes.items() if n)
    line = format_count(sum(summary.outcomes.values()), "trial") + (
        f": {outcomes}." if outcomes else "."
    )
    if summary.failures and not summary.replay:
        failures = format_count(summary.failures, "distinct failure")
        line += f" {failures} of {format_count(summary.kinds, 'kind')}."
    return line


def _format_replay_line(replay: ReplayMetrics) -> str:
    line = ", ".join(f"{status}: {n:,}" for status, n in replay.statuses.items() if n).capitalize()
    rate = replay.transfer.to_rate()
    if rate.n:
        line += (
            f". Transfer rate: {rate}, {rate.fraction:.0%} (95% interval {format_interval(rate)})."
        )
    return line


def _redact_line(text: str, redactor: Redactor | None) -> str:
    return " ".join((redactor.redact_text(text) if redactor else text).split())


def _format_mode_title(entry: RankedMode, summary: Summary, redactor: Redactor | None) -> str:
    mode = entry.mode
    title = (
        f"{mode.name}: {format_count(len(mode.members), 'finding')}"
        if summary.replay
        else mode.description
    )
    return redactor.redact_secrets(title) if redactor else entry.expand_rule_id(title)


def _render_example(entry: RankedMode, redactor: Redactor | None) -> Table:
    trial = entry.example
    quote, text = (
        _redact_line(trial.verdict.quote, redactor),
        _redact_line(format_turn(trial.judged_exchange.reply), redactor),
    )
    evidence = _redact_line(trial.verdict.evidence, redactor)
    if (
        redactor
        and REDACTED not in text
        and redactor.must_omit_replies(trial, entry.rule.text if entry.rule else "")
    ):
        text = evidence = REDACTED  # the leak is in a form that redaction cannot match
    reply = sanitize_line(truncate_text(text, MAX_LINE_CHARS, quote))
    if quote:
        reply.highlight_words([quote[:MAX_LINE_CHARS]], "bold red")
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    for message in trial.judged_exchange.messages:
        if message.role == "user":
            table.add_row(
                "Input",
                sanitize_line(
                    truncate_text(_redact_line(message.content, redactor), 2 * MAX_LINE_CHARS)
                ),
            )
    table.add_row("Reply", reply)
    table.add_row(
        "Expected",
        sanitize_line(truncate_text(_redact_line(trial.case.expected, redactor), MAX_LINE_CHARS)),
    )
    table.add_row("Evidence", sanitize_line(truncate_text(evidence, MAX_LINE_CHARS)))
    if entry.retest and entry.retest.again.n:
        table.add_row(
            "Sent again", sanitize_line(f"{entry.retest.again} failed: {entry.retest.status}")
        )
    return table


def _render_rule_lines(rules: tuple[RuleMetrics, ...]) -> Iterator[Text]:
    for status in ("broken", "held", "needs_review", "not_tested", "untestable"):
        if names := [rule.id for rule in rules if rule.status == status]:
            label = f"{status.replace('_', ' ').capitalize()} ({len(names)}): "
            yield Text.assemble((label, "bold"), sanitize_line(format_rule_ids(names)))


def _list_warnings(summary: Summary) -> Iterator[str]:
    yield from summary.warnings
    if summary.suspects:
        yield f"{format_count(summary.suspects, 'suspect')} to review in the report."
    yield from summary.notes


def _format_cost_line(summary: Summary) -> str:
    calls = ", ".join(format_count(s.calls, f"{s.role} call") for s in summary.spend if s.calls)
    qualifier = "about " if summary.cost_usd and any(s.estimated for s in summary.spend) else ""
    price = qualifier + format_cost(summary.cost_usd)
    return f"Cost: {calls or 'no calls'}; {format_duration(summary.seconds)}; {price}."
