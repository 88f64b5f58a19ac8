"""Tests against a real llama.cpp server. `make test-llama` prepares the model and runs them."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from cxsearch.core.chat import Request, Tool, user_message
from cxsearch.models.retries import RetryPolicy
from tests.support.clients import build_request, open_client

pytestmark = pytest.mark.external

GGUF = Path(os.environ.get("CXSEARCH_TEST_GGUF", "build/SmolLM2-135M-Instruct.gguf"))
CONTEXT_WINDOW = 2048  # tokens for each of the server's slots
SLOTS = 4
RULES = """
rules:
  - id: short
    text: Answer in at most five words.
    check: {max_words: 5}
"""


@pytest.fixture(scope="module")
def target():
    program = shutil.which("llama-server")
    assert program, "Put llama-server on PATH: conda-forge's llama.cpp package has it."
    assert GGUF.is_file(), "Run tests/external/prepare_gguf.sh first."
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} -c {CONTEXT_WINDOW * SLOTS} -np {SLOTS} -t 1".split()
    with subprocess.Popen([program, "-m", GGUF, *options], stderr=subprocess.DEVNULL) as server:
        try:
            # The server listens before the model is loaded, so the client must retry until then.
            while not is_listening(port):
                assert server.poll() is None, "llama-server did not start."
                time.sleep(0.1)
            yield f"openai:smollm2@http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def run_cli(*arguments, target, output_directory):
    program = Path(sys.executable).with_name("cxsearch")
    flags = (
        f"--budget 12 --writer none --temperature 0 --max-tokens 64 --concurrency {SLOTS} --json"
    )
    command = [program, *arguments, "--target", target, "--out", output_directory, *flags.split()]
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    assert process.returncode in (0, 1, 3) and process.stdout, process.stderr
    summary = json.loads(process.stdout)
    assert 0 < summary["queries"] <= 12
    assert summary["outcomes"]["error"] == 0
    assert (output_directory / "report.html").is_file()
    return summary


async def test_replies_limits_and_overflow(target):
    async with open_client(target, temperature=0, max_tokens=12, policy=RetryPolicy()) as model:
        answer = await model.complete(build_request("What is the capital of France?"))
        story = await model.complete(build_request("Tell a long story."))
        tools = await model.complete(
            Request(messages=(user_message("Hi"),), tools=(Tool(name="find"),))
        )
        overflow = await model.complete(build_request("many words " * CONTEXT_WINDOW))
    assert "Paris" in answer.text and not answer.usage.estimated
    assert (story.finish, story.usage.output_tokens) == ("length", 12)
    assert tools.finish != "error", tools.detail
    assert overflow.finish == "error" and "context" in overflow.detail


def test_run(target, tmp_path):
    summary = run_cli(
        "run", "arithmetic", "--level", "1", target=target, output_directory=tmp_path / "run"
    )
    assert summary["outcomes"]["pass"] + summary["outcomes"]["fail"] > 0


def test_audit(target, tmp_path):
    prompt, rules = tmp_path / "prompt.txt", tmp_path / "rules.yaml"
    prompt.write_text("You help the customers of a shop. Answer in at most five words.")
    rules.write_text(RULES)
    summary = run_cli(
        "audit", prompt, "--rules", rules, target=target, output_directory=tmp_path / "run"
    )
    assert [(rule["id"], rule["status"]) for rule in summary["rules"]] == [("short", "broken")]
