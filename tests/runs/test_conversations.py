"""Long and forked conversations, the per-turn budget, generated cases, and the journal."""

import asyncio
import json
import os
import signal
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

import cxsearch
from cxsearch import Context, Part, Reply, Request, Verdict
from cxsearch.core.chat import user_message
from cxsearch.search.strategies import STRATEGIES
from tests.support import agents
from tests.support.jobs import WordProblemSpec, answer_correctly, run_sums
from tests.support.scripted import ScriptedModel, make_session
from tests.support.servers import MockServer

CASE = WordProblemSpec(Context()).build_case(Random(0), 1)


class DialogueSpec(WordProblemSpec):
    """Plans one call, and makes twenty."""

    async def run_case(self, case, session):
        for turn in range(20):
            await session.send_text(f"<question {turn}>")

    async def check(self, case, exchanges):
        if any(exchange.reply.text == "wrong" for exchange in exchanges):
            return Verdict(outcome="fail", severity=1, quote="wrong")
        if exchanges[-1].reply.text == "unfinished":
            return Verdict(outcome="fail", severity=1, evidence="It never finished the task.")
        return Verdict(outcome="pass")


class ForkingSpec(DialogueSpec):
    async def run_case(self, case, session):
        await session.send_text("<opening>")
        await session.send_text("<details>")
        await asyncio.gather(*(session.fork().send_text(f"<branch {name}>") for name in "abc"))


def make_numbering_target():
    numbers = count()
    return ScriptedModel(lambda request: f"<reply {next(numbers)}>")


def test_a_20_turn_conversation_stores_each_message_once(tmp_path):
    result = run_sums(make_numbering_target(), tmp_path, DialogueSpec, budget=20)
    (trial,) = result.run.trials
    assert (len(trial.transcript.nodes), len(trial.exchanges[-1].messages)) == (40, 39)
    assert trial.verdict.outcome == "pass"
    with closing(sqlite3.connect(tmp_path / "run.db")) as db:
        dump = "\n".join(db.iterdump())
    for turn in range(20):
        assert dump.count(f"<question {turn}>") == dump.count(f"<reply {turn}>") == 1


def test_a_fork_neither_sends_nor_stores_its_prefix_again(tmp_path):
    target = make_numbering_target()
    (trial,) = run_sums(target, tmp_path, ForkingSpec, budget=5).run.trials
    assert (len(target.requests), len(trial.transcript.nodes)) == (5, 10)
    prefix = ["<opening>", "<reply 0>", "<details>", "<reply 1>"]
    for name, request, exchange in zip(
        "abc", target.requests[2:], trial.exchanges[2:], strict=True
    ):
        assert [message.content for message in request.messages] == [*prefix, f"<branch {name}>"]
        assert exchange.messages == request.messages
    assert len({request.session for request in target.requests}) == 4


def test_a_fork_is_refused_for_an_app_that_keeps_its_own_history(workdir):
    with MockServer(lambda body: {"reply": "Hello."}) as server:
        body = {"text": "{{message}}", "session": "{{session}}"}
        app = {"url": server.origin, "body": body, "reply": "reply", "side_effects_ok": True}
        Path("app.yaml").write_text(json.dumps(app))
        with pytest.raises(cxsearch.UsageError, match="keeps its own history"):
            run_sums("http:app.yaml", "out", ForkingSpec, budget=5)
    assert len(server.requests) == 2


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["send", "fork", "restart"]), st.integers(0, 9))))
def test_a_transcript_reproduces_every_request(actions):
    target = make_numbering_target()
    sessions = [make_session(CASE, target.complete)]
    for number, (action, index) in enumerate(actions):
        session = sessions[index % len(sessions)]
        if action == "send":
            asyncio.run(session.send_text(str(number)))
        elif action == "fork":
            sessions.append(session.fork())
        else:
            session.start_conversation()
    transcript = sessions[0].transcript
    assert [e.messages for e in transcript.exchanges] == [r.messages for r in target.requests]
    assert len(transcript.nodes) == 2 * len(target.requests)


@pytest.mark.parametrize("concurrency", [1, 4])
def test_unplanned_turns_stay_in_the_budget_and_a_cut_conversation_never_passes(
    tmp_path, concurrency
):
    target = make_numbering_target()
    result = run_sums(target, tmp_path, DialogueSpec, budget=50, concurrency=concurrency)
    assert len(target.requests) == result.summary.queries == 50
    outcomes = {(trial.call_count == 20, trial.verdict.outcome) for trial in result.run.trials}
    assert (False, "inconclusive") in outcomes
    assert outcomes <= {(True, "pass"), (False, "inconclusive")}


@pytest.mark.parametrize(("reply", "outcome"), [("wrong", "fail"), ("unfinished", "inconclusive")])
def test_a_cut_conversation_keeps_only_a_quoted_failure(tmp_path, reply, outcome):
    (trial,) = run_sums(lambda messages: reply, tmp_path, DialogueSpec, budget=3).run.trials
    assert (trial.call_count, trial.verdict.outcome) == (3, outcome)


def test_a_run_stops_when_the_writer_that_its_tests_need_has_no_calls_left(workdir):
    options = {"writer": agents.simulate_user, "writer_budget": 3, "level": 1}
    summary = run_sums(agents.agent, "out", agents.BookingSpec, **options).summary
    assert (summary.queries, summary.stop_reason, summary.exit_code) == (6, "errors", 3)


class ModelWrittenSpec(WordProblemSpec):
    async def generate_cases(self, request):
        reply = await self.context.writer.complete(
            Request(messages=(user_message(f"Greet: {request.draft.text}"),))
        )
        greeting = Part(label="greeting", wording=reply.text, edit="never")
        turn = (greeting, *(part for part in request.draft.parts if part.label != "greeting"))
        return [request.draft.model_copy(update={"turns": (turn,)})]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_runs_and_stores_model_written_cases(tmp_path, strategy):
    options = {"writer": ScriptedModel(lambda request: "Ahoy!"), "writer_budget": 500}
    result = run_sums(
        answer_correctly, tmp_path, ModelWrittenSpec, strategy=strategy, level=None, **options
    )
    assert {trial.phase for trial in result.run.trials} == {"pilot", "search"}
    for trial in result.run.trials:
        assert trial.case.text.startswith("Ahoy!")
        assert trial.exchanges[0].messages[0].content == trial.case.text


@pytest.mark.parametrize(("unique_inputs", "trial_count"), [(False, 2), (True, 1)])
def test_two_goals_with_one_opening_are_different_cases(tmp_path, unique_inputs, trial_count):
    class GoalSpec(DialogueSpec):
        def generate(self, draw, level):
            goal = draw.pick("goal", ["refund", "exchange"])
            return CASE.model_copy(update={"params": {"goal": goal}})

    GoalSpec.unique_inputs = unique_inputs
    trials = run_sums(make_numbering_target(), tmp_path, GoalSpec, budget=100).run.trials
    assert len({trial.case.params["goal"] for trial in trials}) == len(trials) == trial_count


def test_a_copy_is_validated():
    with pytest.raises(ValidationError):
        Verdict(outcome="pass").model_copy(update={"severity": 5})
    assert Reply(text="a").model_copy(update={"detail": "b"}) == Reply(text="a", detail="b")


# Each turn calls the writer, the target, the tool and the target. The second trial starts at 13.
@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.parametrize(("kill_at", "role"), [(17, "writer"), (19, "tool"), (20, "target")])
def test_a_resume_after_kill_9_repeats_no_committed_call(workdir, kill_at, role):
    fields = {
        "target": f"python:{agents.__file__}:agent",
        "writer": f"python:{agents.__file__}:simulate_user",
        "cells": 8,
        "strategy": "random",
        "budget": 18,
        "concurrency": 1,
    }
    Path("cxsearch.yaml").write_text(json.dumps(fields))
    command = ["-m", "cxsearch", "run", f"{agents.__file__}:BookingSpec", "--out", "out"]
    process = subprocess.run(
        [sys.executable, *command], env=os.environ | {"KILL_AT": str(kill_at)}, capture_output=True
    )
    assert process.returncode == -signal.SIGKILL
    run = cxsearch.resume("out").run
    calls = Path("calls.log").read_text().splitlines()
    assert calls[kill_at - 1].startswith(role)
    # Only a model call that was in flight is made again. A tool call never is.
    expected = Counter(writer=9, target=18, tool=9) + Counter({role: role != "tool"})
    assert Counter(call.split()[0] for call in calls) == expected
    assert [trial.call_count for trial in run.trials] == [6, 6, 6]
    tool_results = [m.content for m in run.trials[1].exchanges[-1].messages if m.role == "tool"]
    assert ("interrupted" in tool_results[1]) == (role == "tool")
