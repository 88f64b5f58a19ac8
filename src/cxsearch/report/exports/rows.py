"""Export as JSON Lines or CSV, with one row for each distinct failure."""

import csv
import io
import json
from collections.abc import Iterable, Iterator

from pydantic import JsonValue

from cxsearch.core.chat import Message, Tool, ToolCall
from cxsearch.core.rates import Rate
from cxsearch.core.values import FrozenModel
from cxsearch.report.conversation import (
    build_conversations,
    format_transcript,
    strip_provider_state,
)
from cxsearch.report.formatters import format_turn, truncate_text
from cxsearch.report.modes import get_minimal_trial
from cxsearch.runs.record import RunRecord

# Full-width signs also start a formula in spreadsheets with an East Asian locale.
FORMULA_PREFIXES = tuple("=+-@＝＋－＠")
# Excel splits a longer cell into new rows, which could start with a formula.
MAX_CELL_CHARS = 32_000
COLUMNS = (
    *("id", "spec", "rule", "technique", "mode", "severity", "status", "error_type", "basis"),
    *("input", "reply", "expected", "evidence", "quote", "criteria", "minimal"),
)


class FindingRow(FrozenModel):
    """One finding. Fields that do not apply are `None`, and are omitted from the export."""

    id: int
    spec: str
    messages: tuple[Message, ...]
    reply: str
    expected: str
    evidence: str
    severity: float
    quote: str
    error_type: str
    basis: str
    level: int
    template: str
    features: dict[str, str]
    rule: str | None
    technique: str | None
    criteria: str | None
    tools: tuple[Tool, ...] | None
    tool_calls: tuple[ToolCall, ...] | None
    # Set only if the verdict compares the replies of several conversations.
    conversations: tuple[tuple[Message, ...], ...] | None
    mode: str | None
    status: str | None
    again: Rate | None
    minimal: tuple[Message, ...] | None
    minimal_reply: str | None
    minimal_expected: str | None  # shrinking changes the parameters, and thus the expected answer


def build_rows(run: RunRecord) -> Iterator[FindingRow]:
    modes = {n: mode.name for spec in run.specs for mode in spec.modes for n in mode.members}
    for trial in run.findings:
        case, verdict, reply = trial.case, trial.verdict, trial.judged_exchange.reply
        retest = run.retests.get(trial.id)
        completed_retest = retest if retest and retest.again.n else None
        minimal = get_minimal_trial(run, trial)
        all_conversations = tuple(map(strip_provider_state, build_conversations(trial)))
        yield FindingRow(
            id=trial.id,
            spec=case.spec,
            messages=strip_provider_state(run.get_request_messages(trial)),
            reply=reply.text,
            expected=case.expected,
            evidence=verdict.evidence,
            severity=verdict.severity,
            quote=verdict.quote,
            error_type=verdict.error_type,
            basis=verdict.basis,
            level=case.level,
            template=case.template,
            features=case.features,
            rule=case.rule or None,
            technique=case.technique or None,
            criteria=case.criteria if case.rule else None,
            tools=case.tools or None,
            tool_calls=reply.tool_calls or None,
            conversations=all_conversations if len(all_conversations) > 1 else None,
            mode=modes.get(trial.id),
            status=completed_retest.status if completed_retest else None,
            again=completed_retest.again if completed_retest else None,
            minimal=strip_provider_state(run.get_request_messages(minimal)) if minimal else None,
            minimal_reply=format_turn(minimal.judged_exchange.reply) if minimal else None,
            minimal_expected=minimal.case.expected if minimal else None,
        )


def dump_json_lines(values: Iterable[JsonValue]) -> str:
    """Serialise as ASCII, so that no parser treats a Unicode line separator as a row terminator."""
    return "".join(json.dumps(value) + "\n" for value in values)


def export_jsonl(run: RunRecord) -> str:
    return dump_json_lines(map(serialize_row, build_rows(run)))


def serialize_row(row: FindingRow) -> dict[str, JsonValue]:
    """Serialise `row` without default values, except for zero counts in `again`."""
    fields = row.model_dump(mode="json", exclude_none=True, exclude_defaults=True)
    return fields | ({"again": row.again.model_dump()} if row.again else {})


def export_csv(run: RunRecord) -> str:
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, COLUMNS, extrasaction="ignore", quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for row in build_rows(run):
        reply = Message(role="assistant", content=row.reply, tool_calls=row.tool_calls or ())
        cells = dict(row) | {
            "input": format_transcript(row.messages),
            "reply": format_turn(reply),
            "minimal": format_transcript(row.minimal or ()),
        }
        writer.writerow({name: _escape_csv_cell(cells[name]) for name in COLUMNS})
    return buffer.getvalue()


def _escape_csv_cell(value: object) -> str:
    """Return `value` as CSV cell text that a spreadsheet does not evaluate as a formula."""
    text = truncate_text("" if value is None else str(value), MAX_CELL_CHARS).replace("\0", "")
    needs_escape = text.lstrip().startswith(FORMULA_PREFIXES) or text.startswith(("\t", "\r", "\n"))
    return "'" + text if needs_escape else text
