"""The store's schema, as append-only migrations. A run's format version is the number applied."""

import json
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cxsearch.core.errors import UsageError


def _create_tables(db: sqlite3.Connection) -> None:
    db.executescript("""
        CREATE TABLE header (id INTEGER PRIMARY KEY, json TEXT NOT NULL);
        CREATE TABLE specs (name TEXT PRIMARY KEY, json TEXT NOT NULL);
        CREATE TABLE trials (
            id INTEGER PRIMARY KEY, spec TEXT NOT NULL, finished INTEGER NOT NULL,
            json TEXT NOT NULL
        );
        CREATE TABLE calls (
            id INTEGER PRIMARY KEY, role TEXT NOT NULL, model TEXT NOT NULL, trial INTEGER,
            abandoned INTEGER NOT NULL DEFAULT 0, request_digest TEXT NOT NULL,
            input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL,
            estimated INTEGER NOT NULL, cost_usd REAL, reply TEXT NOT NULL
        );
        CREATE INDEX calls_of_trial ON calls (trial);
        CREATE TABLE replayed (id INTEGER PRIMARY KEY, json TEXT NOT NULL);
    """)


def _add_journal_and_transcripts(db: sqlite3.Connection) -> None:
    db.executescript("""
        -- Every model and tool call. `request_hash` is NULL where version 1 stored none.
        -- An `abandoned` call counts against the budget, but its response is never reused.
        CREATE TABLE journal (
            id INTEGER PRIMARY KEY, trial INTEGER, step INTEGER NOT NULL, role TEXT NOT NULL,
            model TEXT NOT NULL, request_hash TEXT, abandoned INTEGER NOT NULL DEFAULT 0,
            input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL,
            estimated INTEGER NOT NULL, cost_usd REAL, response TEXT NOT NULL
        );
        INSERT INTO journal
            SELECT id, trial, row_number() OVER (PARTITION BY trial ORDER BY id) - 1, role, model,
                nullif(request_digest, ''), abandoned, input_tokens, output_tokens, estimated,
                cost_usd, reply
            FROM calls;
        DROP TABLE calls;
        CREATE INDEX journal_by_trial ON journal (trial, step);
        -- A list of [parent index, content]. An integer content is the journal step that has it.
        ALTER TABLE trials ADD COLUMN transcript TEXT;
        CREATE TABLE rule_findings (
            id INTEGER PRIMARY KEY, trial INTEGER NOT NULL, rule_id TEXT NOT NULL,
            json TEXT NOT NULL
        );
        -- Version 1 scored other rules only at checkpoints.
        UPDATE specs SET json = json_set(json, '$.other_rules_scored', json('false'))
            WHERE json_extract(json, '$.grid') IS NOT NULL;
    """)
    for (trial_id,) in db.execute("SELECT id FROM trials WHERE finished ORDER BY id").fetchall():
        trial = _load_trial(db, trial_id)
        exchanges, verdict = trial.pop("exchanges"), trial.pop("verdict")
        if trial.get("operator") == "overheard":
            _move_to_rule_findings(db, trial, verdict)
            continue
        rows = db.execute("SELECT step, response FROM journal WHERE trial = ?", [trial_id])
        nodes = _build_nodes(exchanges, {response: step for step, response in rows})
        db.execute(
            "UPDATE trials SET json = ?, transcript = ? WHERE id = ?",
            [_dump_json(trial | {"verdicts": [verdict]}), _dump_json(nodes), trial_id],
        )
    # It made no call, and is derived again from its parent on resume.
    db.execute("DELETE FROM trials WHERE json_extract(json, '$.operator') = 'overheard'")


def _move_to_rule_findings(
    db: sqlite3.Connection, trial: dict[str, Any], verdict: dict[str, Any]
) -> None:
    """Version 1 stored a violation of another rule as a copy of the trial."""
    parent_id, rule_id = trial["parent"], trial["case"]["rule"]
    sql = "SELECT trial FROM rule_findings WHERE id = ?"
    (parent_id,) = db.execute(sql, [parent_id]).fetchone() or (parent_id,)
    parent = _load_trial(db, parent_id)
    parent["verdicts"].append(verdict | {"rule_id": rule_id})
    db.execute("UPDATE trials SET json = ? WHERE id = ?", [_dump_json(parent), parent_id])
    fields = {key: trial[key] for key in ("case", "cell", "distinct") if key in trial}
    row = [trial["id"], parent_id, rule_id, _dump_json(fields)]
    db.execute("INSERT INTO rule_findings VALUES (?, ?, ?, ?)", row)


def _build_nodes(exchanges: list[dict[str, Any]], steps: dict[str, int]) -> list[Any]:
    """In version 1, an exchange either extends the one before it or starts a conversation."""
    nodes: list[Any] = []
    previous: list[Any] = []
    for exchange in exchanges:
        messages, reply = exchange["messages"], exchange["reply"]
        length = len(previous)
        extends = bool(nodes) and messages[:length] == previous and len(messages) > length
        extends = extends and messages[length]["role"] == "assistant"
        parent = len(nodes) - 1 if extends else None
        for content in [
            *messages[length + 1 if extends else 0 :],
            steps.get(_dump_json(reply), reply),
        ]:
            nodes.append([parent, content])
            parent = len(nodes) - 1
        previous = messages
    return nodes


def _load_trial(db: sqlite3.Connection, trial_id: int) -> Any:
    return json.loads(db.execute("SELECT json FROM trials WHERE id = ?", [trial_id]).fetchone()[0])


def _dump_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


MIGRATIONS: tuple[Callable[[sqlite3.Connection], None], ...] = (
    _create_tables,
    _add_journal_and_transcripts,
)


def read_version(db: sqlite3.Connection, directory: Path) -> int:
    version = int(db.execute("PRAGMA user_version").fetchone()[0])
    if version > len(MIGRATIONS):
        raise UsageError(
            f"{directory} has format version {version}, and this cxsearch reads up to "
            f"{len(MIGRATIONS)}. Upgrade cxsearch."
        )
    return version


def apply_migrations(db: sqlite3.Connection, directory: Path) -> None:
    """`db` must be in autocommit mode. Each migration is one transaction."""
    applied = read_version(db, directory)
    for version, migrate in enumerate(MIGRATIONS[applied:], applied + 1):
        db.execute("BEGIN")
        try:
            migrate(db)
            db.executescript(f"PRAGMA user_version={version}; COMMIT")
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise sqlite3.DatabaseError("a record in it is damaged") from error
        finally:
            if db.in_transaction:
                db.execute("ROLLBACK")
