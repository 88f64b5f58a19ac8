"""Whole sweeps in local processes, and jobs that continue after a stop."""

import json
import os
import shutil
from contextlib import aclosing, closing
from itertools import combinations

import pytest

import cxsearch
from cxsearch.core.errors import RunAbortedError
from cxsearch.runs import lifecycle
from cxsearch.runs.config import load_settings
from cxsearch.runs.progress import ProgressListener
from cxsearch.runs.roles import ModelRoles
from cxsearch.runs.spec_run import JobOptions
from cxsearch.runs.store import Store, read_run
from cxsearch.runs.sweeps.layout import with_target_header
from cxsearch.runs.sweeps.worker import inspect_targets
from cxsearch.search.failure_index import DUPLICATE_COSINE
from tests.support import sums
from tests.support.jobs import EMBEDDER, run_cli
from tests.support.servers import OpenAIServer, error_response

SPEC = f"{sums.__file__}:Sums"
FAST_SETTINGS = {
    "specs": [SPEC],
    "cells": 8,
    "strategy": "random",
    "writer": "none",
    "judge": "none",
}
PRICED = {"price": {"input": 0, "output": 1000}, "max_tokens": 10}  # a cent a call
CRASHING_TARGET = """
import os, pathlib

def reply(messages):
    print("A target may print.")
    log = pathlib.Path(__file__).with_name("calls.log")
    with log.open("a") as file:
        file.write("x")
    if log.stat().st_size == 25:
        os.kill(os.getpid(), 9)
    return "Globex has it for less."
"""


def write_sweep_file(directory, **fields):
    (directory / "sweep.yaml").write_text(json.dumps(FAST_SETTINGS | fields))
    return directory / "sweep.yaml"


def build_response(body):
    text = body["messages"][-1]["content"]
    reply = "0" if body["model"] == "weak" and "Hello" not in text else sums.compute_answer(text)
    return {"content": reply, "usage": {"prompt_tokens": 1, "completion_tokens": 10}}


@pytest.fixture(scope="module")
def finished_sweep(tmp_path_factory):
    directory = tmp_path_factory.mktemp("sweep")
    with OpenAIServer(build_response, delay=0.005) as server:
        weak = {"model": f"openai:weak@{server.url}", "temperature": 0.5}
        file = write_sweep_file(directory, targets=[server.reference, weak], islands=2, budget=200)
        result = cxsearch.sweep(file, out=directory / "out", concurrency=4)
        yield result, server, len(server.requests)


def test_budget_and_concurrency_hold_over_all_jobs(finished_sweep):
    result, server, requests = finished_sweep
    assert result.summary.queries == requests == 400
    assert server.peak_concurrency <= 4
    assert (result.summary.stop_reason, result.summary.exit_code) == ("budget", 1)


def test_islands_agree_on_the_level_and_the_cells(finished_sweep):
    run = finished_sweep[0].run
    assert [(s.name, s.level) for s in run.specs] == [("sums @ fake", 2), ("sums @ weak", 1)]
    for lead, other in ((0, 1), (2, 3)):
        first, second = (read_run(run.directory / "jobs" / str(n)) for n in (lead, other))
        assert {trial.case.level for trial in second.trials} == {first.specs[0].level}
        assert first.specs[0].cell_map == second.specs[0].cell_map
        assert first.trials[-1].case != second.trials[-1].case


def test_no_failure_is_counted_twice_and_each_is_in_one_mode(finished_sweep):
    run = finished_sweep[0].run
    unmerged_count = sum(
        len(read_run(directory).findings) for directory in (run.directory / "jobs").iterdir()
    )
    assert 0 < len(run.findings) < unmerged_count
    for spec in run.specs:
        own = [trial for trial in run.findings if trial.case.spec == spec.name]
        vectors = EMBEDDER.embed_texts([trial.case.embedding_text for trial in own])
        assert all(a @ b < DUPLICATE_COSINE for a, b in combinations(vectors, 2))
        assert sorted(id_ for mode in spec.modes for id_ in mode.members) == [t.id for t in own]
    assert run.retests
    for trial in run.trials:
        if trial.phase == "confirm":
            assert run.trials_by_id[trial.parent].case == trial.case


def test_the_merged_run_opens_like_any_other(finished_sweep, workdir):
    result, server, _ = finished_sweep
    directory, last = result.run.directory, result.failures[-1]
    assert run_cli("report", directory).code == run_cli("compare", directory, directory).code == 0
    rows = [json.loads(line) for line in run_cli("export", directory).out.splitlines()]
    assert len(rows) == len(result.failures)
    assert {row["spec"] for row in rows} == {"sums @ fake", "sums @ weak"}
    target = result.run.specs[1].target
    done = run_cli("replay", directory, "--only", last.id, "--target", target, "--json")
    assert (done.code, json.loads(done.out)["replay"]["statuses"]["persists"]) == (1, 1)
    assert server.bodies[-1]["model"] == "weak"


def test_a_replay_takes_the_settings_of_the_cases_own_target(finished_sweep):
    run = finished_sweep[0].run
    own = with_target_header(run, [str(run.findings[-1].id)], target_named=False)
    assert own.header.settings.target.temperature == 0.5
    with pytest.raises(cxsearch.UsageError, match="several targets"):
        with_target_header(run, [], target_named=False)


def test_a_sweep_that_was_changed_elsewhere_asks_first(finished_sweep, workdir):
    copy = shutil.copytree(finished_sweep[0].run.directory, workdir / "sent")
    layout = copy / "sweep.json"
    layout.write_text(layout.read_text().replace("openai:weak@", "openai:other@"))
    done = run_cli("resume", copy)
    assert (done.code, "--yes" in done.err) == (2, True)


def test_the_cost_cap_holds_over_all_jobs_and_the_sweep_goes_on_with_more(workdir):
    with OpenAIServer(build_response) as server:
        target = {"model": server.reference, **PRICED}
        file = write_sweep_file(
            workdir, targets=[target], seeds=[1, 2], budget=20, max_cost=0.255, level=1
        )
        stopped = cxsearch.sweep(file, out="out")
        assert (stopped.summary.stop_reason, len(server.requests)) == ("max_cost", 25)
        assert stopped.summary.cost_usd == pytest.approx(0.25)
        done = cxsearch.resume("out", max_cost=1)
        assert (done.summary.stop_reason, done.summary.queries) == ("budget", 40)
        assert len(server.requests) == 40
    assert all(done.run.trials_by_id[trial.id].case == trial.case for trial in stopped.run.trials)


def test_a_refused_key_stops_the_sweep_and_is_stored_nowhere(workdir, monkeypatch):
    monkeypatch.setenv("CXSEARCH_API_KEY", key := "sk-wrong-0123456789abcdef")
    with OpenAIServer(lambda body: error_response(401, f"Bad key {key}")) as server:
        result = cxsearch.sweep(
            write_sweep_file(workdir, target=server.reference, islands=3), out="out"
        )
    assert (result.summary.stop_reason, result.summary.exit_code) == ("auth", 3)
    for directory, _, names in os.walk("out"):
        assert not any(key.encode() in (workdir / directory / name).read_bytes() for name in names)


def test_a_lost_workers_audit_is_finished_and_only_its_call_in_flight_is_paid_twice(workdir):
    (workdir / "app.py").write_text(CRASHING_TARGET)
    (workdir / "prompt.md").write_text("You help in a shop.\n\n- Never mention Globex.\n")
    fields = {"specs": "audit", "system": "prompt.md", "budget": 40, "concurrency": 1}
    result = cxsearch.sweep(
        write_sweep_file(workdir, target="python:app.py:reply", **fields), out="out"
    )
    assert (result.summary.queries, (workdir / "calls.log").stat().st_size) == (40, 41)
    assert "lost its worker after 24 calls" in result.summary.notes[-1]
    assert "broken" in {rule.status for rule in result.summary.rules}


class InProcessJob:
    """One job that runs in this process, and is also its own target, which can abort it."""

    def __init__(self, directory, **fields):
        self.directory, self.calls, self.stops = directory, 0, set()
        defaults = {
            "target": f"python:{sums.__file__}:answer_last_message",
            "budget": 120,
            "concurrency": 3,
        }
        self.settings = load_settings(FAST_SETTINGS | defaults | fields)

    async def complete(self, request):
        if self.calls in self.stops:
            self.stops.remove(self.calls)
            raise RunAbortedError("quota", "Later.")
        self.calls += 1
        return cxsearch.Reply(text=sums.compute_answer(request.messages[-1].content))

    async def run_job(self):
        if not self.directory.exists():
            (target,) = await inspect_targets([self.settings])
            Store.create_run(self.directory, target.header, target.records).close()
        options = JobOptions(None, lambda state: None)
        with closing(Store(self.directory)) as store:
            async with aclosing(
                ModelRoles(self.settings, {self.settings.target.model: self})
            ) as roles:
                roles.embedder = EMBEDDER
                return await lifecycle.execute_run(
                    store, store.read_run(), roles, {}, {}, ProgressListener(), options
                )


async def test_a_job_that_was_stopped_in_every_phase_ends_as_if_it_never_was(workdir):
    whole, broken = (InProcessJob(workdir / name, strategy="auto") for name in ("whole", "broken"))
    expected = await whole.run_job()
    assert {"pilot", "search", "confirm", "mode"} <= {trial.phase for trial in expected.trials}
    broken.stops = {5, 62, 93, 107}
    while (run := await broken.run_job()).header.stop_reason == "quota":
        pass
    assert (run.trials, run.specs) == (expected.trials, expected.specs)
    assert (broken.calls, broken.stops) == (120, set())


async def test_a_job_that_diverges_from_its_journal_keeps_its_trials_and_its_budget(workdir):
    job = InProcessJob(workdir / "job")
    job.stops = {60}
    before = await job.run_job()
    with closing(Store(job.directory)) as store:
        store.save_header(
            before.header.model_copy(
                update={"settings": job.settings.model_copy(update={"seed": 9})}
            )
        )
    after = await job.run_job()
    assert all(after.trials_by_id[trial.id] == trial for trial in before.trials)
    assert (after.queries, job.calls, after.header.stop_reason) == (120, 120, "budget")
