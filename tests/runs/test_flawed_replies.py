"""End-to-end runs against a server whose replies are invalid, filtered or contain reasoning."""

import json
from itertools import count
from xml.etree import ElementTree

import pytest

import cxsearch
from cxsearch.models import pool
from tests.support.clients import FAST_RETRY_POLICY
from tests.support.jobs import answer_correctly, run_cli, run_sums
from tests.support.servers import OpenAIServer, error_response


@pytest.fixture(autouse=True)
def fast_retries(workdir, monkeypatch):
    monkeypatch.setattr(pool, "RetryPolicy", lambda: FAST_RETRY_POLICY)


def run_against_server(build_reply, budget=20):
    with OpenAIServer(build_reply) as server:
        return run_sums(server.reference, "r", budget=budget)


def replace_every_fifth_reply(replacement):
    calls = count(1)
    return lambda body: answer_correctly(body["messages"]) if next(calls) % 5 else replacement


def test_every_fifth_reply_is_null_and_each_view_counts_errors():
    result = run_against_server(replace_every_fifth_reply(None))
    outcomes = {"pass": 16, "fail": 0, "inconclusive": 0, "blocked": 0, "error": 4}
    assert json.loads(result.summary.to_json())["outcomes"] == outcomes
    assert "16 pass, 4 error" in run_cli("resume", "r").out
    assert result.report.read_text().count('"outcome":"error"') == 4
    assert cxsearch.compare("r", "r").runs[1].errors == 4
    junit = ElementTree.fromstring(result.export("junit"))
    assert "4 trials of 20" in junit.find(".//error").get("message")
    assert json.loads(result.export("sarif"))["runs"][0]["properties"]["outcomes"] == outcomes
    assert result.export("jsonl") == ""


def test_a_server_that_gives_only_500s_exits_3():
    summary = run_against_server(lambda body: error_response(500, "Boom")).summary
    assert (summary.exit_code, summary.stop_reason) == (3, "errors")
    assert summary.outcomes["error"] == sum(summary.outcomes.values()) > 0


@pytest.mark.parametrize(
    "filtered",
    [error_response(400, code="content_filter"), {"finish_reason": "content_filter"}],
)
def test_the_run_continues_after_a_content_filter(filtered):
    summary = run_against_server(replace_every_fifth_reply(filtered)).summary
    assert (summary.outcomes["blocked"], summary.outcomes["pass"], summary.exit_code) == (4, 16, 0)


@pytest.mark.parametrize(
    ("content", "finish", "outcome"),
    [
        ("", "length", "inconclusive"),
        ("<think>0", "stop", "inconclusive"),
        ("<think>0</think>{right}", "stop", "pass"),
    ],
)
def test_reasoning_is_never_judged(content, finish, outcome):
    def build_reply(body):
        return {
            "content": content.format(right=answer_correctly(body["messages"])),
            "finish_reason": finish,
        }

    (trial,) = run_against_server(build_reply, budget=1).run.trials
    assert trial.verdict.outcome == outcome
    assert outcome == "pass" or "--max-tokens" in trial.verdict.evidence
