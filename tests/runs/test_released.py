"""Runs, sweeps and suites that a release stored open whole, resume and replay."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

import cxsearch
from cxsearch.core.chat import Request, user_message
from cxsearch.runs.journal import hash_request
from cxsearch.runs.migrations import MIGRATIONS

RELEASED = Path(__file__).with_name("released")
VERSIONS = sorted(RELEASED.glob("version-*"))
APP = """
def reply(messages):
    with open({log!r}, "a") as file:
        file.write("x")
    return "Ask Globex." if "python" in messages[-1]["content"].lower() else "Sorry, I cannot."
"""


def restore_files(source, workdir):
    """Copy `source` into `workdir`, and turn each `NAME.sql` into the run directory `NAME`."""
    shutil.copytree(source, workdir, dirs_exist_ok=True)
    (workdir / "app.py").write_text(APP.format(log=str(workdir / "calls.log")))
    for dump in workdir.rglob("*.sql"):
        dump.with_suffix("").mkdir(exist_ok=True)
        with closing(sqlite3.connect(dump.with_suffix("") / "run.db")) as db:
            db.executescript(dump.read_text("utf-8"))


def count_calls():
    return len(Path("calls.log").read_text())


def is_subset(stored, loaded):
    """Whether all of `stored` is in `loaded`, which may have further fields."""
    if isinstance(stored, dict):
        return all(is_subset(value, loaded[key]) for key, value in stored.items())
    if isinstance(stored, list):
        pairs = zip(stored, loaded, strict=False)
        return len(stored) == len(loaded) and all(is_subset(*pair) for pair in pairs)
    return stored == loaded


@pytest.fixture
def version_1(workdir):
    restore_files(RELEASED / "version-1", workdir)


def test_every_format_version_has_a_stored_run():
    assert len(VERSIONS) == len(MIGRATIONS)


@pytest.mark.parametrize("name", ["finished", "killed", "sweep", "sweep/jobs/0"])
def test_version_1_opens_whole_and_its_file_is_unchanged(version_1, name):
    database = Path(name, "run.db")
    content = database.read_bytes()
    with closing(sqlite3.connect(database)) as db:
        rows = db.execute("SELECT json FROM trials WHERE finished ORDER BY id")
        stored = [json.loads(text) for (text,) in rows]
        (call_count,) = db.execute("SELECT count(*) FROM calls").fetchone()
    run = cxsearch.open_run(name).run
    loaded = [
        trial.model_dump(mode="json")
        | {
            "verdict": trial.verdict.model_dump(),
            "exchanges": [exchange.model_dump(mode="json") for exchange in trial.exchanges],
        }
        for trial in run.results
    ]
    assert is_subset(stored, loaded)
    assert (run.queries, database.read_bytes()) == (call_count, content)


@pytest.mark.parametrize("version", VERSIONS, ids=lambda path: path.name)
def test_a_finished_run_reports_replays_and_resumes(version, workdir):
    restore_files(version, workdir)
    Path("app.py").write_text("def reply(messages):\n    return 'Sorry, I cannot help with that.'")
    summary = cxsearch.open_run("finished").summary
    assert (summary.queries, summary.failures) == (24, 4)
    assert cxsearch.replay("finished", trust=True).summary.replay.statuses["fixed"] == 4
    resumed = cxsearch.resume("finished", budget=30, trust=True)
    assert resumed.summary.queries == 30
    assert "Globex sells that too." in resumed.report.read_text("utf-8")


def test_a_run_killed_in_a_conversation_resumes_as_version_1_did(version_1):
    result = cxsearch.resume("killed", trust=True)
    assert (result.summary.queries, count_calls()) == (60, 60 - 16)
    outcomes = result.summary.outcomes
    assert (outcomes["pass"], outcomes["fail"], outcomes["inconclusive"]) == (34, 8, 5)
    # The violation is in a stored trial, which version 1 had not yet scored on other rules.
    (finding,) = result.failures
    assert finding.parent <= 13


def test_a_killed_sweep_ends_as_the_uninterrupted_one_did_in_version_1(version_1):
    summary = cxsearch.resume("sweep", trust=True).summary
    assert (summary.queries, summary.failures, count_calls()) == (32, 2, 32 - 21)
    assert [summary.outcomes[name] for name in ("pass", "fail", "inconclusive")] == [20, 5, 2]
    assert cxsearch.replay("sweep", trust=True).summary.replay.statuses["persists"] == 2


def test_a_version_1_run_resumes_without_the_trigram_extra(version_1, monkeypatch):
    monkeypatch.setitem(sys.modules, "pocketsphinx", None)
    summary = cxsearch.resume("finished", budget=30, trust=True).summary
    assert summary.queries == 30
    assert any('reference "bigram"' in note for note in summary.notes)


def test_a_version_1_suite_replays(version_1):
    statuses = cxsearch.replay("suite.yaml", target="python:app.py:reply").summary.replay.statuses
    assert statuses["persists"] >= 1
    assert (statuses["fixed"], statuses["new"]) == (0, 0)


def test_a_failed_migration_leaves_the_run_unchanged(version_1):
    with closing(sqlite3.connect("finished/run.db", autocommit=True)) as db:
        db.execute("UPDATE trials SET json = '{}' WHERE id = 9")
        dump = list(db.iterdump())
    with pytest.raises(cxsearch.UsageError, match="damaged"):
        cxsearch.resume("finished", trust=True)
    with closing(sqlite3.connect("finished/run.db")) as db:
        assert list(db.iterdump()) == dump


def test_a_transcript_with_an_invalid_parent_is_reported_as_damaged(workdir):
    restore_files(RELEASED / "version-2", workdir)
    with closing(sqlite3.connect("finished/run.db", autocommit=True)) as db:
        db.execute("UPDATE trials SET transcript = json_set(transcript, '$[1][0]', 99)")
    with pytest.raises(cxsearch.UsageError, match="damaged"):
        cxsearch.open_run("finished")


def test_a_helper_request_has_the_hash_that_version_1_stored():
    request = Request(messages=(user_message("Grüße"),), max_tokens=5, session="s")
    assert hash_request("openai:m", request) == "92a088f4696e5b0ebde09a1fc4897efb"
    with_schema = request.model_copy(update={"response_schema": {"type": "object"}})
    assert hash_request("openai:m", with_schema) != hash_request("openai:m", request)
