"""A real two-node Ray cluster, in namespaces that have only loopback. It needs Linux and `ip`."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from importlib.util import find_spec
from tempfile import TemporaryDirectory

import pytest

from tests.support.jobs import EMBEDDER, ROOT

pytestmark = pytest.mark.external

UNSHARE = ["unshare", "--map-root-user", "--net", "--mount", "--pid", "--fork", "--kill-child"]
CONCURRENCY = 8
SWEEPS = ("local", "ray", "killed")


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    if not (find_spec("ray") and shutil.which("unshare") and shutil.which("ip")):
        pytest.skip("needs Ray, unshare and ip")
    if subprocess.run([*UNSHARE, "--mount-proc", "true"]).returncode:
        pytest.skip("namespaces are not allowed here")
    EMBEDDER.embed_texts(["Download the model before the network is removed."])
    directory = tmp_path_factory.mktemp("ray")
    script = 'ip link set lo up && exec "$0" -m tests.external.ray_sandbox'
    with TemporaryDirectory() as ray_directory:  # socket paths have a length limit
        env = {
            "PYTHONPATH": os.pathsep.join([str(ROOT), *filter(None, [os.getenv("PYTHONPATH")])]),
            "PYTHONUNBUFFERED": "1",
            "HF_HUB_OFFLINE": "1",
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": secrets.token_hex(32),
            "RAY_TMPDIR": ray_directory,
            "RAY_USAGE_STATS_ENABLED": "0",
        }
        command = [*UNSHARE, "--mount-proc", "sh", "-c", script, sys.executable]
        subprocess.run(command, cwd=directory, env=os.environ | env, check=True, timeout=1200)
    return json.loads((directory / "results.json").read_text())


@pytest.mark.parametrize("sweep_name", ["ray", "killed"])
def test_a_cluster_finds_what_local_processes_find(results, sweep_name):
    local, cluster = results["local"], results[sweep_name]
    assert len(local["findings"]) > 20
    for key in ("findings", "modes", "targets"):
        assert cluster[key] == local[key]
    for key in ("queries", "outcomes", "stop_reason", "cells", "target"):
        assert cluster["summary"][key] == local["summary"][key]
    assert cluster["summary"]["stop_reason"] == "budget"
    assert cluster["peak"] <= CONCURRENCY


def test_each_node_uses_its_own_key_and_none_is_stored(results):
    assert results["ray"]["senders"] == ["head", "second"]
    assert not any(result["keys_stored"] for result in map(results.get, SWEEPS))


def test_only_required_files_are_staged_and_stored_paths_are_the_originals(results):
    expected = ["app.py", "data/venv/suffix.txt", "helper.py", "prompt.md", "rules.yaml"]
    assert results["ray"]["staged_files"] == [expected, expected]  # one copy for each node
    assert not any(results[name]["staged_paths_stored"] for name in SWEEPS)


def test_an_initialised_ray_is_used_unless_files_must_be_uploaded(results):
    result = results["initialised"]
    assert (result["budgets"], result["connected"]) == ({"arithmetic": 10}, True)
    assert "Call ray.shutdown() before the sweep" in result["error"]


def test_a_killed_node_costs_only_its_calls_in_flight(results):
    assert results["killed"]["node_ended"]
    assert any("lost its worker" in note for note in results["killed"]["summary"]["notes"])
    assert results["ray"]["requests"] == results["local"]["requests"]
    assert 0 < results["killed"]["requests"] - results["local"]["requests"] <= CONCURRENCY
