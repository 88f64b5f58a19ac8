"""Runs that are killed, interrupted, out of disk or opened twice."""

import json
import signal
import subprocess
import sys
from collections import defaultdict
from itertools import count

import pytest

import cxsearch
from cxsearch.runs.store import read_run
from tests.support import sums
from tests.support.jobs import run_cli
from tests.support.servers import BROKEN_JSON, STALL, MockServer, OpenAIServer, error_response

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

CONCURRENCY = 4
SETTINGS = {"cells": 8, "strategy": "random", "writer": "none", "level": 1, "budget": 50}


def start_cli(directory, target, spec="Sums", *, before="", **settings):
    """The real command, in a process of its own."""
    fields = SETTINGS | {"target": target, "concurrency": CONCURRENCY} | settings
    (directory / "cxsearch.yaml").write_text(json.dumps(fields))
    # A test run in the background inherits an ignored Ctrl-C.
    code = f"import signal; signal.signal(2, signal.default_int_handler)\n{before}\n"
    code += "from cxsearch.cli.main import main; main()"
    arguments = ["run", f"{sums.__file__}:{spec}", "--out", "out", "--json"]
    return subprocess.Popen([sys.executable, "-c", code, *arguments], stdout=subprocess.PIPE)


def build_response(body):
    return sums.compute_answer(body["messages"][-1]["content"])


def resume_to_budget():
    summary = json.loads(run_cli("resume", "out", "--json").out)
    assert (summary["queries"], summary["stop_reason"]) == (50, "budget")
    return read_run("out")


def has_same_trials(before, after):
    return before.trials and all(
        after.trials_by_id[trial.id].exchanges == trial.exchanges for trial in before.trials
    )


@pytest.mark.parametrize(("signal_name", "reason"), [("SIGKILL", None), ("SIGINT", "interrupted")])
def test_a_run_ended_at_call_20_of_50_resumes_and_has_one_writer(workdir, signal_name, reason):
    second, calls = [], count(1)

    def until_call_20(body):
        if next(calls) != 20:
            return build_response(body)
        try:
            cxsearch.resume(workdir / "out")
        except cxsearch.UsageError as refusal:
            second.append(str(refusal))
        process.send_signal(getattr(signal, signal_name))
        return STALL

    with OpenAIServer(until_call_20) as server:
        process = start_cli(workdir, server.reference)
        process.communicate(timeout=120)
        before = read_run("out")
        assert before.header.stop_reason == reason
        assert before.queries < 50
        assert run_cli("report", "out").code == 0
        assert has_same_trials(before, resume_to_budget())
    assert 50 < len(server.requests) <= 50 + CONCURRENCY
    assert "being written by another process" in second[0]


def test_a_full_disk_stops_the_run_and_it_resumes(workdir):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))"
    with OpenAIServer(build_response) as server:
        output, _ = start_cli(workdir, server.reference, before=limit).communicate(timeout=120)
        summary, before = json.loads(output), read_run("out")
        assert summary["stop_reason"] == "storage"
        assert summary["exit_code"] != 0
        assert has_same_trials(before, resume_to_budget())
    assert len(server.requests) <= 50 + CONCURRENCY


def test_a_conversation_with_a_stateful_app_starts_again_and_its_calls_count(workdir):
    turns_by_session = defaultdict(list)

    def handle_request(body):
        turns_by_session[body["session"]].append(body["text"])
        if len(server.requests) == 20:  # the second turn of the tenth conversation
            process.kill()
            return STALL
        return {"reply": sums.compute_answer(body["text"])}

    with MockServer(handle_request) as server:
        body = {"text": "{{message}}", "session": "{{session}}"}
        file = {"url": server.origin, "body": body, "reply": "reply", "side_effects_ok": True}
        (workdir / "app.yaml").write_text(json.dumps(file))
        process = start_cli(workdir, "http:app.yaml", "TwoTurnSums", concurrency=1, budget=41)
        process.communicate(timeout=120)
        run = cxsearch.resume("out").run
    conversations = list(turns_by_session.values())
    assert all(len(turns) == 2 and turns[0] == "Hello." for turns in conversations)
    assert conversations[9] == conversations[10]
    assert (run.queries, len(run.trials), len(server.requests)) == (41, 20, 42)


def test_a_call_that_is_stopped_between_attempts_is_made_again(workdir):
    def respond_with_errors(body):
        faults = {5: BROKEN_JSON, 6: error_response(429, code="insufficient_quota")}
        return faults.get(len(server.requests)) or build_response(body)

    with OpenAIServer(respond_with_errors) as server:
        target = {"model": server.reference, "price": {"input": 1, "output": 1}}
        settings = SETTINGS | {"concurrency": 1, "max_cost": 5}
        first = cxsearch.run(sums.Sums, target=target, out="out", **settings)
        assert first.summary.stop_reason == "quota"
        assert all(trial.verdict.decided for trial in resume_to_budget().trials)
