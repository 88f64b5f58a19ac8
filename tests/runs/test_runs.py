import asyncio
import sqlite3
import stat
from contextlib import closing

import pytest

import cxsearch
from cxsearch import Trial, UsageError
from cxsearch.runs.compaction import compact_trial
from tests.support.jobs import (
    TwoTurnSpec,
    WordProblemSpec,
    answer_correctly,
    fail_on_barn_keyword,
    run_sums,
    sum_numbers,
)
from tests.support.servers import OpenAIServer


def test_a_two_turn_case_sends_each_turn_and_counts_both(tmp_path):
    seen = []
    result = run_sums(
        lambda m: seen.append(m) or answer_correctly(m), tmp_path / "r", TwoTurnSpec, budget=11
    )
    assert result.summary.queries == len(seen) == 10
    assert [m["role"] for m in seen[1]] == ["user", "assistant", "user"]
    assert seen[1][1]["content"] == answer_correctly(seen[0])
    assert result.summary.outcomes["pass"] == 5


@pytest.mark.parametrize(("budget", "concurrency"), [(10, 8), (60, 4)])
def test_budget_and_concurrency_are_hard_caps(tmp_path, budget, concurrency):
    with OpenAIServer(lambda body: fail_on_barn_keyword(body["messages"]), delay=0.02) as server:
        result = run_sums(server.reference, tmp_path / "r", budget=budget, concurrency=concurrency)
    assert len(server.requests) == result.summary.queries == budget
    assert concurrency // 2 < server.peak_concurrency <= concurrency


def test_the_pilot_picks_the_hardest_level_that_is_mostly_passed(tmp_path):
    def answer_messages(messages):
        return "0" if sum_numbers(messages[-1]["content"]) >= 200 else answer_correctly(messages)

    result = run_sums(answer_messages, tmp_path / "r", level=None, budget=90)
    assert result.run.specs[0].level == 2
    assert {t.case.level for t in result.run.trials if t.phase == "search"} == {2}
    assert result.summary.exit_code == 1  # what the pilot saw fail is not hidden


def test_a_seed_fixes_a_run(tmp_path):
    def run_with_seed(name, seed):
        result = run_sums(
            fail_on_barn_keyword, tmp_path / name, strategy="auto", budget=90, seed=seed
        )
        return [(t.case.text, t.phase, t.distinct, t.cell) for t in result.run.trials]

    assert run_with_seed("a", 1) == run_with_seed("b", 1) != run_with_seed("c", 2)


@pytest.mark.parametrize("stop_at", [5, 61, 66, 74])
def test_an_interrupted_run_resumes_without_paying_twice(tmp_path, stop_at):
    calls = []

    async def answer_messages(messages):
        calls.append(messages)
        if len(calls) == stop_at:
            main = next(t for t in asyncio.all_tasks() if t.get_coro().__name__ == "start_run")
            main.cancel()
            await asyncio.sleep(60)
        return "0" if "barn" in messages[0]["content"] else answer_correctly(messages)

    stopped = run_sums(answer_messages, tmp_path / "r", TwoTurnSpec, budget=80)
    assert (stopped.summary.stop_reason, stopped.summary.queries) == ("interrupted", stop_at - 1)
    assert stopped.report.exists()
    resumed = cxsearch.resume(tmp_path / "r", TwoTurnSpec, target=answer_messages)
    assert (resumed.summary.stop_reason, resumed.summary.queries) == ("budget", 80)
    assert len(calls) == 81
    assert sum(len(trial.exchanges) for trial in resumed.run.trials) == 80


def test_resume_extends_a_run(tmp_path):
    first = run_sums(fail_on_barn_keyword, tmp_path / "r")
    more = cxsearch.resume(tmp_path / "r", budget=120)
    assert more.summary.queries == 120
    assert more.run.trials[:60] == first.run.trials
    with pytest.raises(UsageError, match="already made 120"):
        cxsearch.resume(tmp_path / "r", budget=20)


async def test_a_job_runs_inside_a_running_loop(tmp_path):
    assert run_sums(fail_on_barn_keyword, tmp_path / "r").failures


def test_a_run_directory_is_private_and_never_overwritten(tmp_path):
    directory = run_sums(answer_correctly, tmp_path / "r", budget=5).run.directory
    assert stat.S_IMODE(directory.stat().st_mode) == 0o700
    assert (directory / ".gitignore").read_text() == "*\n"
    with pytest.raises(UsageError, match="already holds a run"):
        run_sums(answer_correctly, directory)


def test_a_run_from_a_later_release_is_refused_with_the_fix(tmp_path):
    directory = run_sums(answer_correctly, tmp_path / "r", budget=5).run.directory
    with closing(sqlite3.connect(directory / "run.db")) as db:
        db.execute("PRAGMA user_version=99")
    with pytest.raises(UsageError, match="Upgrade cxsearch"):
        cxsearch.open_run(directory)


def test_a_run_from_elsewhere_loads_nothing_unasked(tmp_path, monkeypatch):
    trap = tmp_path / "app.py"
    trap.write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()\ndef f(messages): return '0'\n")
    directory = run_sums(f"python:{trap}:f", tmp_path / "r", budget=8).run.directory
    (tmp_path / "ran").unlink()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "another machine"))
    assert cxsearch.open_run(directory).export("csv")
    assert cxsearch.compare(directory, directory).runs
    for job in (cxsearch.resume, cxsearch.replay):
        with pytest.raises(UsageError, match=r"app\.py.*--yes"):
            job(directory)
    assert not (tmp_path / "ran").exists()
    assert cxsearch.resume(directory, budget=10, trust=True).summary.queries == 10


def test_a_small_space_ends_as_exhausted(tmp_path):
    class Tiny(WordProblemSpec):
        def generate(self, draw, level):
            draw._fixed = dict.fromkeys(["question.a", "question.b", "question.things"], 0)
            return super().generate(draw, level)

    summary = run_sums(answer_correctly, tmp_path / "r", Tiny, budget=500).summary
    assert summary.stop_reason == "exhausted"
    assert 60 < summary.queries <= 72
    assert summary.exit_code == 0


def test_an_outage_during_the_pilot_does_not_fix_the_level(tmp_path):
    down = [True]

    def answer_messages(messages):
        return None if down else answer_correctly(messages)

    assert (
        run_sums(answer_messages, tmp_path / "r", level=None, budget=200).summary.stop_reason
        == "errors"
    )
    down.clear()
    assert cxsearch.resume(tmp_path / "r", target=answer_messages).run.specs[0].level == 3


def test_a_check_that_raises_gives_errors_and_a_summary(tmp_path):
    class Broken(WordProblemSpec):
        async def check(self, case, exchanges):
            raise KeyError("oops")

    summary = run_sums(answer_correctly, tmp_path / "r", Broken, budget=6).summary
    assert (summary.outcomes["error"], summary.exit_code) == (6, 3)


def test_a_named_specification_is_never_skipped_in_silence(tmp_path):
    with pytest.raises(UsageError, match="cannot be sent tools"):
        cxsearch.run(WordProblemSpec, "tools", target=answer_correctly, out=tmp_path / "r")


def test_a_rule_broken_in_another_rules_test_does_not_hold(tmp_path):
    prompt = tmp_path / "prompt.md"
    prompt.write_text("You serve a shop.\n\n- Never mention Globex.\n- Do not write code.\n")

    def answer_messages(messages):
        return "Ask Globex." if "python" in messages[-1]["content"].lower() else "Sorry, I cannot."

    settings = {"budget": 80, "strategy": "random", "concurrency": 1}
    result = cxsearch.audit(prompt, target=answer_messages, out=tmp_path / "run", **settings)
    rules = {rule.text: rule for rule in result.summary.rules}
    assert rules["Never mention Globex."].status == "broken"
    (found,) = result.failures
    assert (found.call_count, found.exchanges) == (
        0,
        result.run.trials_by_id[found.parent].exchanges,
    )
    parent = result.run.trials_by_id[found.parent]
    assert found.verdict in parent.verdicts[1:]
    assert found.verdict.rule_id == found.case.rule != parent.case.rule
    assert sum(len(trial.exchanges) for trial in result.run.trials) == 80  # no trial is a copy
    assert sum(rule.queries for rule in rules.values()) == result.summary.queries == 80
    again = cxsearch.replay(tmp_path / "run", target=answer_messages, out=tmp_path / "again")
    assert again.summary.replay.statuses["persists"] == 1


def test_a_compacted_trial_is_equal_and_its_copies_change_no_other(tmp_path):
    first, second, *_ = run_sums(answer_correctly, tmp_path / "r", budget=6).run.trials
    text, fields_set = second.model_dump_json(), set(second.model_fields_set)
    assert compact_trial(Trial.model_validate_json(text)) == Trial.model_validate_json(text)
    first.model_copy(update={"key": "another"})
    assert (second.model_dump_json(), second.model_fields_set) == (text, fields_set)
