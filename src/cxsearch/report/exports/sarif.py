"""Export as SARIF 2.1.0 for code scanning. A violation is located at its rule's prompt line."""

import json
import re
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from cxsearch.report.exports.redacted_results import RedactedResult, RedactedResultBuilder
from cxsearch.report.formatters import relativize_path
from cxsearch.report.summary import summarise_run
from cxsearch.runs.record import RunRecord

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
MIN_ERROR_SEVERITY = 0.7  # a failure with a lower severity is a warning


def export_sarif(run: RunRecord) -> str:
    summary = summarise_run(run)
    builder = RedactedResultBuilder(run, summary)
    results = list(builder.build_results())
    failures = [result for result in results if result.state == "failed"]
    rules = {_get_rule_id(result): _build_rule(result) for result in failures}
    notifications = [
        {
            "level": "error" if result.state == "error" else "note",
            "message": _build_message(f"{result.spec}, {result.name}: {result.message}"),
        }
        for result in results
        if result.state in ("error", "skipped")
    ]
    driver = {"name": "cxsearch", "version": version("cxsearch"), "rules": list(rules.values())}
    # Without `invocation`, a run in which every call failed would appear as a clean scan.
    invocation = {
        "executionSuccessful": not summary.gaps,
        "exitCode": summary.exit_code,
        "toolExecutionNotifications": notifications,
    }
    scan = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "results": [_build_result(result, _get_prompt_path(run)) for result in failures],
        "properties": {"target": builder.redact_name(summary.target), "outcomes": summary.outcomes},
    }
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [scan]}, indent=2) + "\n"


def _get_rule_id(result: RedactedResult) -> str:
    return f"{result.spec}/{result.subject}"


def _build_rule(result: RedactedResult) -> dict[str, Any]:
    text = f"{result.spec}: {result.subject}"
    return {"id": _get_rule_id(result), "shortDescription": {"text": text}}


def _build_result(result: RedactedResult, prompt_file: str) -> dict[str, Any]:
    # Code scanning requires a file location, so the specification name replaces a missing prompt.
    location = {
        "artifactLocation": {"uri": quote(prompt_file or result.spec)},
        "region": {"startLine": result.line or 1},
    }
    return {
        "ruleId": _get_rule_id(result),
        "level": "error" if result.severity >= MIN_ERROR_SEVERITY else "warning",
        "message": _build_message(f"{result.message}\n{result.details}"),
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": {"input/v1": result.fingerprint},
        "properties": {"name": result.name, "severity": result.severity, "details": result.details},
    }


def _build_message(text: str) -> dict[str, str]:
    """Escape `text`: SARIF interprets `{0}` as a placeholder and `[text](url)` as a link."""
    doubled = text.replace("{", "{{").replace("}", "}}")
    return {"text": re.sub(r"\](?=\()", r"\\]", doubled)}


def _get_prompt_path(run: RunRecord) -> str:
    """Return the prompt's path relative to the working directory (the repository, in CI).

    For a prompt outside that directory, return only the file name.
    """
    if not run.header.settings.system:
        return ""
    path = relativize_path(Path(run.header.settings.system))
    return path.name if path.is_absolute() else path.as_posix()
