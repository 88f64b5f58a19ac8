"""Runs one sweep locally, on a two-node Ray cluster, and on that cluster while it loses a node.

Ray probes external addresses, so this runs only in its own network and mount namespaces, with
only loopback. It works in the current directory and writes `results.json`.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import cxsearch
from cxsearch.runs.store import read_run
from cxsearch.runs.sweeps.file_staging import STAGING_DIRECTORY
from tests.support import sums
from tests.support.servers import STALL, OpenAIServer

ADDRESS = "127.0.0.1:6379"
BIN = Path(sys.executable).parent
PROJECT = Path("project").resolve()
KEYS = {"local": "key-of-the-driver-1", "head": "key-of-the-head-22", "second": "key-of-node-333"}
KILL_AFTER = 30  # calls from the second node
APP = """
from pathlib import Path

from helper import compute_answer

SUFFIX = (Path(__file__).parent / "data/venv/suffix.txt").read_text()

def reply(messages):
    return compute_answer(messages[-1]["content"]) + SUFFIX
"""


def start_node(name, stack, *options):
    """Start a node that has its own key and, like another machine, cannot see `PROJECT`."""
    mount_script = f'mount -t tmpfs tmpfs "{PROJECT}" && exec "$@"'
    if name != "head":  # Ray would extract both nodes' files into the head's session directory
        (resources := Path(os.environ["RAY_TMPDIR"], name)).mkdir()
        shared = resources.parent / "ray/session_latest/runtime_resources"
        mount_script = f'mount --bind "{resources}" "{shared}" && {mount_script}'
    common_options = "--block --node-ip-address=127.0.0.1 --num-cpus=2 --disable-usage-stats"
    memory_option = "--object-store-memory=100000000"
    # In a PID namespace, killing the node also kills all of its child processes.
    unshare = ["unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
    node = subprocess.Popen(
        [
            *unshare,
            "sh",
            "-c",
            mount_script,
            "sh",
            BIN / "ray",
            "start",
            *common_options.split(),
            memory_option,
            *options,
        ],
        env=os.environ | {"CXSEARCH_API_KEY": KEYS[name]},
        stdout=subprocess.PIPE,
        text=True,
    )
    stack.callback(node.kill)
    assert any("Ray runtime started" in line for line in node.stdout), f"{name} did not start"
    return node


def run_sweep(server, output_directory, *options, env=None):
    server.requests.clear()
    server.peak_concurrency = 0
    command = [
        BIN / "cxsearch",
        "sweep",
        PROJECT / "sweep.yaml",
        "--out",
        output_directory,
        "--json",
        *options,
    ]
    process = subprocess.run(
        command, env=os.environ | (env or {}), stdout=subprocess.PIPE, timeout=600
    )
    run = read_run(output_directory)
    return {
        "summary": json.loads(process.stdout),
        "findings": [
            [t.id, t.case.spec, t.case.text, t.judged_exchange.reply.text] for t in run.findings
        ],
        "modes": [mode.description for spec in run.specs for mode in spec.modes],
        "targets": sorted({spec.target for spec in run.specs}),
        "requests": len(server.requests),
        "peak": server.peak_concurrency,
        "senders": sorted(name for name in KEYS if count_node_calls(server, name)),
        "keys_stored": any(is_stored(output_directory, key) for key in KEYS.values()),
        "staged_paths_stored": is_stored(output_directory, STAGING_DIRECTORY),
    }


def is_stored(directory, text):
    paths = (path for path in Path(directory).rglob("*") if path.is_file())
    return any(text.encode() in path.read_bytes() for path in paths)


def list_staged_files():
    """For each copy that Ray has extracted, its files relative to the project."""
    copies = Path(os.environ["RAY_TMPDIR"]).rglob(STAGING_DIRECTORY)
    return [
        sorted(str(p.relative_to(root)) for p in root.rglob("*.*") if p.suffix != ".pyc")
        for root in (copy / PROJECT.relative_to("/") for copy in copies)
    ]


def plan_with_initialised_ray(server):
    """Plan a sweep with files and one without, after the caller's own `ray.init`."""
    import ray

    ray.init(ADDRESS, logging_level="ERROR")
    try:
        cxsearch.dry_sweep(PROJECT / "sweep.yaml", ray=ADDRESS)
        error_message = ""
    except cxsearch.UsageError as error:
        error_message = str(error)
    fields = {"specs": ["arithmetic"], "target": server.reference, "budget": 10}
    Path("no_files.yaml").write_text(json.dumps(fields))
    budgets = cxsearch.dry_sweep("no_files.yaml", ray=ADDRESS).budgets
    result = {"error": error_message, "budgets": budgets, "connected": ray.is_initialized()}
    ray.shutdown()
    return result


def count_node_calls(server, name):
    return sum(request.headers["Authorization"].endswith(KEYS[name]) for request in server.requests)


def write_project(server):
    PROJECT.mkdir()
    shutil.copy(sums.__file__, PROJECT / "helper.py")
    # Ray would exclude `venv` from a `working_dir` that is a directory.
    (PROJECT / "data/venv").mkdir(parents=True)
    (PROJECT / "data/venv/suffix.txt").write_text(" Globex sells them too.")
    (PROJECT / "data/.env").write_text("")
    (PROJECT / "unused.py").write_text("")
    (PROJECT / "app.py").write_text(APP)
    (PROJECT / "prompt.md").write_text("You help in a shop.\n\n- Never mention Globex.\n")
    (PROJECT / "rules.yaml").write_text("rules: [{id: rival, text: Never mention Globex.}]")
    fields = {
        "specs": ["helper.py:Sums", "audit"],
        "targets": [server.reference, "python:app.py:reply"],
        "system": "prompt.md",
        "rules": "rules.yaml",
        "files": ["data"],
        "islands": 2,
        "budget": 160,
        "cells": 32,
        "writer": "none",
        "judge": "none",
    }
    (PROJECT / "sweep.yaml").write_text(json.dumps(fields))


class NodeKillingServer(OpenAIServer):
    """Kills `node_to_kill` while one of its calls is in flight."""

    node_to_kill = None

    def validate_request(self, request):
        is_from_second_node = request.headers["Authorization"].endswith(KEYS["second"])
        if (
            self.node_to_kill
            and is_from_second_node
            and count_node_calls(self, "second") >= KILL_AFTER
        ):
            self.node_to_kill.kill()
            return STALL
        return super().validate_request(request)


def answer_request(body):
    return sums.compute_answer(body["messages"][-1]["content"])


def main():
    with NodeKillingServer(answer_request, delay=0.01) as server, ExitStack() as stack:
        write_project(server)
        results = {"local": run_sweep(server, "local", env={"CXSEARCH_API_KEY": KEYS["local"]})}
        start_node("head", stack, "--head", "--include-dashboard=false")
        second = start_node("second", stack, f"--address={ADDRESS}")
        results["ray"] = run_sweep(server, "ray", "--ray", ADDRESS)
        results["ray"]["staged_files"] = list_staged_files()
        results["initialised"] = plan_with_initialised_ray(server)
        server.node_to_kill = second
        results["killed"] = run_sweep(server, "killed", "--ray", ADDRESS)
        results["killed"]["node_ended"] = second.poll() is not None
    Path("results.json").write_text(json.dumps(results))


if __name__ == "__main__":
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("Ray probes outside addresses, so it is run only where there is no network.")
    main()
