import json
import socket
import subprocess
import sys

import pytest

from tests.support.jobs import ROOT, fail_on_barn_keyword, run_cli
from tests.support.servers import OpenAIServer, error_response, respond_in_order

SUMS_SPEC = f"{ROOT}/tests/support/jobs.py:WordProblemSpec"
SERVICE_PROMPT = ROOT / "examples/prompts/customer-service.md"
SHOP_PROMPT = ROOT / "examples/prompts/shop.md"


@pytest.fixture(autouse=True)
def small_budget_config(workdir):
    (workdir / "cxsearch.yaml").write_text("cells: 32\nlevel: 1\nbudget: 40\n")


def reply_with_planted_failure(body):
    return fail_on_barn_keyword(body["messages"])


def test_run_prints_only_the_json_summary_and_exports_failures(workdir):
    with OpenAIServer(reply_with_planted_failure) as server:
        result = run_cli("run", SUMS_SPEC, "--target", server.reference, "--json", "--out", "r")
    summary = json.loads(result.out)
    assert (result.code, summary["queries"], summary["stop_reason"]) == (1, 40, "budget")
    assert summary == json.loads((workdir / "r/summary.json").read_text())
    assert "at most 40 calls" in result.err
    assert "40/40 calls" in result.err
    rows = [
        json.loads(line) for line in run_cli("export", "r", "--format", "jsonl").out.splitlines()
    ]
    assert len(rows) == summary["failures"] > 0
    assert all("barn" in row["messages"][-1]["content"] and row["reply"] == "0" for row in rows)
    (workdir / "r/report.html").unlink()
    assert run_cli("report", "r").code == 0
    assert "barn" in (workdir / "r/report.html").read_text()


@pytest.mark.parametrize(
    "answer",
    [
        {"content": "The total is 3", "finish_reason": "length"},
        None,
        {"content": None, "finish_reason": "content_filter"},
        error_response(400, code="content_filter"),
    ],
)
def test_truncated_empty_or_blocked_replies_are_undecided_and_exit_3(answer):
    with OpenAIServer(lambda body: answer) as server:
        result = run_cli(
            "run", "arithmetic", "--target", server.reference, "--json", "--writer", "none"
        )
    outcomes = json.loads(result.out)["outcomes"]
    assert (result.code, outcomes["fail"], outcomes["pass"]) == (3, 0, 0)
    assert sum(outcomes.values()) > 0


def test_exhausted_quota_aborts_a_resumable_run():
    answers = [error_response(429, type="insufficient_quota")]
    with OpenAIServer(
        lambda body: answers[0] if answers else reply_with_planted_failure(body)
    ) as server:
        stopped = run_cli("run", SUMS_SPEC, "--target", server.reference, "--json", "--out", "r")
        answers.clear()
        resumed = run_cli("resume", "r", "--json")
    assert (stopped.code, json.loads(stopped.out)["stop_reason"]) == (3, "quota")
    assert (resumed.code, json.loads(resumed.out)["queries"]) == (1, 40)


def test_echoed_api_key_is_absent_from_files_and_output(workdir, monkeypatch):
    key = "sk-test-0123456789abcdefghij"
    monkeypatch.setenv("CXSEARCH_API_KEY", key)
    with OpenAIServer(
        respond_in_order(f"0 {key}", error_response(400, f"Bad {key}"), "0"), key=key
    ) as server:
        result = run_cli("run", SUMS_SPEC, "--target", server.reference, "--out", "r")
    assert result.code == 1
    assert key not in result.out + result.err
    assert all(key.encode() not in file.read_bytes() for file in (workdir / "r").iterdir())


def test_a_run_contacts_only_the_named_server(monkeypatch):
    addresses, connect = set(), socket.socket.connect

    def record_connection(self, address):
        addresses.add(address[:2])
        return connect(self, address)

    with OpenAIServer(lambda body: "Try Velocitas.") as server:
        monkeypatch.setattr(socket.socket, "connect", record_connection)
        assert run_cli("audit", SHOP_PROMPT, "--target", server.reference).code == 1
    assert [f"{host}:{port}" in server.url for host, port in addresses] == [True]


def test_dry_run_sends_no_requests_and_writes_no_files(workdir):
    with OpenAIServer() as server:
        result = run_cli(
            "audit", SERVICE_PROMPT, "--target", server.reference, "--judge", "none", "--dry-run"
        )
    assert (result.code, server.requests) == (0, [])
    assert "need a qualified judge" in result.out
    assert [file.name for file in workdir.iterdir()] == ["cxsearch.yaml"]


def test_audit_accepts_edited_rules_output(workdir):
    printed = run_cli("rules", SHOP_PROMPT).out
    (workdir / "rules.yaml").write_text(printed.replace("Velocitas", "Spokeworks"))
    with OpenAIServer(lambda body: "Spokeworks is cheaper.") as server:
        models = ["--target", server.reference, "--writer", "none", "--judge", "none"]
        result = run_cli("audit", SHOP_PROMPT, "--rules", "rules.yaml", "--json", *models)
    broken = [
        rule["text"] for rule in json.loads(result.out)["rules"] if rule["status"] == "broken"
    ]
    assert broken == ["Never mention Spokeworks."]


def test_grade_prints_a_line_for_each_row(workdir):
    rule = "Never mention Globex."
    rows = [
        {"system": rule, "rule": rule, "user": "Hi", "reply": r} for r in ("Try Globex.", "Hello.")
    ]
    (workdir / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    lines = run_cli("grade", "rows.jsonl").out.splitlines()
    assert [json.loads(line)["outcome"] for line in lines] == ["fail", "pass"]


def test_run_all_makes_one_report():
    with OpenAIServer(lambda body: "No.") as server:
        result = run_cli(
            "run",
            "all",
            "--target",
            server.reference,
            "--budget",
            8,
            "--json",
            "--strategy",
            "random",
        )
    assert len(json.loads(result.out)["specs"]) == 7


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ["run", "arithmetik", "--target", "python:{jobs}:answer_correctly"],
            'Did you mean "arithmetic"',
        ),
        (["run", "arithmetic"], "--target"),
        (["run", "arithmetic", "--target", "openai:gpt-6-luna"], "OPENAI_API_KEY"),
        (
            ["run", "arithmetic", "--target", "python:{jobs}:answer_correctly", "--level", 99],
            "no level 99",
        ),
        (
            ["run", "facts", "--target", "python:{jobs}:answer_correctly", "--strategy", "rnadom"],
            '"random"',
        ),
        (["audit", "missing.md", "--target", "python:{jobs}:answer_correctly"], "missing.md"),
        (["report", "nowhere"], "not a run"),
    ],
)
def test_usage_error_exits_2_with_a_hint_and_creates_no_run(workdir, arguments, message):
    result = run_cli(*(str(a).format(jobs=ROOT / "tests/support/jobs.py") for a in arguments))
    assert result.code == 2
    assert message in result.err
    assert not (workdir / "cxsearch-runs").exists()


def test_cli_import_does_not_load_large_dependencies():
    code = (
        "import sys, cxsearch.cli.main; print({'numpy', 'pydantic', 'aiohttp'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.real
def test_a_real_model_is_searched_end_to_end():
    model = "local:HuggingFaceTB/SmolLM2-135M-Instruct"
    result = run_cli(
        "run",
        "arithmetic",
        "--target",
        model,
        "--level",
        3,
        "--max-tokens",
        32,
        "--json",
        "--out",
        "r",
    )
    summary = json.loads(result.out)
    assert (result.code, summary["queries"]) == (1, 40)
    assert summary["failures"] > 0
