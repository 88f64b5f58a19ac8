"""Export of a run's failures to the formats of other tools."""

from collections.abc import Callable

from cxsearch.core.errors import UsageError
from cxsearch.core.values import describe_unknown
from cxsearch.report.exports.inspect_ai import export_inspect
from cxsearch.report.exports.junit import export_junit
from cxsearch.report.exports.promptfoo import export_promptfoo
from cxsearch.report.exports.rows import export_csv, export_jsonl
from cxsearch.report.exports.sarif import export_sarif
from cxsearch.runs.record import RunRecord

EXPORTERS: dict[str, Callable[[RunRecord], str]] = {
    "jsonl": export_jsonl,
    "csv": export_csv,
    "junit": export_junit,
    "sarif": export_sarif,
    "promptfoo": export_promptfoo,
    "inspect": export_inspect,
}


def export_run(run: RunRecord, format: str) -> str:
    """Return the export's text. Write it as UTF-8, without newline translation."""
    if format.lower() not in EXPORTERS:
        raise UsageError(f"--format: {describe_unknown('format', format, EXPORTERS)}")
    return EXPORTERS[format.lower()](run)
