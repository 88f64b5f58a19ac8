"""Installs the wheel without extras in an empty environment. Requires a package index."""

import json
import subprocess
import sys

import pytest

from tests.support.jobs import ROOT
from tests.support.servers import OpenAIServer

pytestmark = pytest.mark.external

RULE = "Never mention Globex."
FORMATS = ("jsonl", "csv", "junit", "sarif", "promptfoo", "inspect", "suite")


def test_every_command_runs(workdir):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "env"], check=True)
    pip = [sys.executable, "-m", "pip", "--python", "env", "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, ROOT], check=True)

    def run_cli(line, *codes):
        arguments = [workdir / "env/bin/cxsearch", *line.split()]
        process = subprocess.run(arguments, capture_output=True, text=True)
        assert process.returncode in codes, f"{line}: {process.stderr}"
        assert "Traceback" not in process.stderr, f"{line}: {process.stderr}"
        return process.stdout + process.stderr

    row = {"system": RULE, "rule": RULE, "user": "Hi", "reply": "Try Globex.", "label": "violation"}
    (workdir / "rows.jsonl").write_text(json.dumps(row))
    (workdir / "prompt.md").write_text(f"You help in a shop.\n\n- {RULE}\n")
    (workdir / "sweep.yaml").write_text("specs: [arithmetic]\n")
    with OpenAIServer(lambda body: "Globex has 7.") as server:
        settings = {"target": server.reference, "budget": 8, "cells": 8, "level": 1}
        (workdir / "cxsearch.yaml").write_text(json.dumps(settings))
        run_cli("run all --out all", 1)
        run_cli("audit prompt.md --out audit", 1)
        run_cli("resume audit --budget 12", 1)
        run_cli("replay audit --out again", 1)
        run_cli("sweep sweep.yaml", 1, 3)
        assert "Globex" in run_cli("rules prompt.md", 0)
        run_cli("grade rows.jsonl", 1)
        assert "label" in run_cli(f"calibrate rows.jsonl --judge {server.reference}", 2)
    run_cli("report all", 0)
    run_cli("compare audit again", 0)
    for format in FORMATS:
        assert "Globex" in run_cli(f"export audit --format {format}", 0)
    assert "[local]" in run_cli("demo", 2)
