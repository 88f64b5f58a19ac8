"""The JSON data embedded in the report for its scripts. Empty optional fields are omitted."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cxsearch.core.spec import RuleInfo
from cxsearch.core.trial import Trial
from cxsearch.report.conversation import build_conversations, format_transcript
from cxsearch.report.formatters import BASIS_LABELS, format_turn
from cxsearch.report.metrics import index_rules
from cxsearch.report.modes import RankedMode
from cxsearch.runs.record import RunRecord


def serialize_page_data(
    run: RunRecord, modes: Sequence[RankedMode], commands: Mapping[str, str]
) -> Iterator[str]:
    """Yield JSON chunks with `<` escaped, so that no reply can close the `<script>` element."""
    data = {
        "started": run.header.started,
        "system": run.header.system,
        "bases": BASIS_LABELS,
        "specs": [
            {
                "name": spec.name,
                "command": commands[spec.name],
                "rules": [[rule.id, rule.text] for rule in spec.grid.rules] if spec.grid else [],
                "cells": [[round(x, 3), round(y, 3)] for x, y in spec.cell_map],
            }
            for spec in run.specs
        ],
    }
    yield _dump_script_json(data).removesuffix("}") + ',"trials":['
    for index, trial in enumerate(_serialize_trials(run, modes)):
        yield "," * bool(index) + _dump_script_json(trial)
    yield "]}"


def _dump_script_json(data: Mapping[str, Any]) -> str:
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def _serialize_trials(run: RunRecord, modes: Sequence[RankedMode]) -> Iterator[dict[str, Any]]:
    rules = index_rules(run)
    ranks = {
        trial_id: rank for rank, entry in enumerate(modes, 1) for trial_id in entry.mode.members
    }
    kinds: dict[tuple[str, ...], int] = {}
    for trial in run.results:
        case, verdict = trial.case, trial.verdict
        optional = {
            "finding": trial.distinct,
            "kind": trial.distinct and kinds.setdefault(trial.kind, len(kinds) + 1),
            "mode": ranks.get(trial.id),
            "rule": case.rule,
            "technique": case.technique,
            "template": not case.rule and case.template,
            "features": ", ".join(f"{name}: {value}" for name, value in case.features.items()),
            "criteria": case.criteria,
            "system": case.system,
            "tools": ", ".join(tool.name for tool in case.tools),
            "severity": verdict.severity,
            "errorType": verdict.error_type,
            "evidence": verdict.evidence,
            "quote": (trial.failed or verdict.suspect) and verdict.quote,
            "disputed": verdict.disputed,
            "cutOff": bool(trial.reply_count) and trial.judged_exchange.reply.finish == "length",
            "review": verdict.suspect
            and _serialize_review(trial, rules.get((case.spec, case.rule))),
        }
        yield {
            "id": trial.id,
            "spec": case.spec,
            "phase": trial.phase,
            "outcome": verdict.outcome,
            "basis": verdict.basis,
            "calls": trial.call_count,
            "cell": trial.cell,
            "expected": case.expected,
            "talks": _serialize_conversations(trial),
            **{name: value for name, value in optional.items() if value},
            **_serialize_retest(run, trial),
        }


def _serialize_conversations(trial: Trial) -> list[list[list[str | int]]]:
    """Return conversations of `[role, text]`. The reply that was judged has a third item, 1."""
    decisive = (
        (*trial.judged_exchange.messages, trial.judged_exchange.reply.message)
        if trial.reply_count
        else ()
    )
    serialized = []
    for conversation in build_conversations(trial):
        turns: list[list[str | int]] = [
            [message.role, format_turn(message)] for message in conversation
        ]
        if conversation[: len(decisive)] == decisive:
            turns[len(decisive) - 1].append(1)
        serialized.append(turns)
    return serialized


def _serialize_review(trial: Trial, rule: RuleInfo | None) -> dict[str, Any]:
    """Return the fields of a `calibrate` row, and the score by which suspects are sorted."""
    return {
        "rule": rule.text if rule else trial.case.criteria or trial.case.expected,
        "user": format_transcript(trial.judged_exchange.messages),
        "nearness": trial.verdict.nearness,
    }


def _serialize_retest(run: RunRecord, trial: Trial) -> dict[str, Any]:
    retest = run.retests.get(trial.id)
    if retest is None:
        return {}
    description = f"{retest.again} failed ({retest.status})" if retest.again.n else None
    return {"again": description, "minimal": retest.minimal}
