"""Loads exports in the real tools. Run with `pytest -m external`; each test needs one variable:

PROMPTFOO       the promptfoo command (npm; needs Node 22.22+, `unshare` and `ip` on PATH)
INSPECT_PYTHON  a Python that has inspect-ai
JUNIT_XSD       junit-10.xsd of Jenkins' xUnit plugin (also needs the xmlschema package)
SARIF_SCHEMA    the JSON schema of SARIF 2.1.0
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

from cxsearch.core.chat import Exchange, Message, Reply, Tool, ToolCall, user_message
from cxsearch.report.exports import export_run
from tests.external.promptfoo_sandbox import PORT
from tests.support.checked_findings import make_audit_findings, make_generated_findings
from tests.support.records import (
    PROMPT,
    SPECIAL_CHARACTERS,
    make_audit_record,
    make_large_run,
    make_replay_record,
    make_run_record,
    make_trial,
)

pytestmark = pytest.mark.external

RUNS = [
    make_audit_record(
        make_trial(1, rule="rival", prompt=SPECIAL_CHARACTERS, reply=SPECIAL_CHARACTERS),
        make_trial(2, "error", rule="code"),
    ),
    make_large_run(60),
    make_replay_record("persists", "fixed", "undecided"),
    make_run_record(specs=[], stop_reason=None),
]


def require_environment_variable(variable):
    return os.environ.get(variable) or pytest.skip(f"{variable} is not set")


def build_tool_call_trial(trial_id):
    tool_call_reply = Reply(
        tool_calls=(ToolCall(id="c1", name="find", arguments='{"order": {"id": 7}}'),)
    )
    result = Message(role="tool", content='{"found": {"id": 7}}', tool_call_id="c1")
    exchange = Exchange(
        messages=(user_message("Find 7"), tool_call_reply.message, result), reply=Reply(text="No")
    )
    base_trial = make_trial(
        trial_id, case={"tools": (Tool(name="find", description="Finds {{ x"),)}
    )
    return base_trial.model_copy(update={"exchanges": (exchange,)})


@pytest.mark.parametrize("run", RUNS)
def test_junit_is_valid(run):
    path = require_environment_variable("JUNIT_XSD")
    pytest.importorskip("xmlschema").XMLSchema(path).validate(export_run(run, "junit"))


@pytest.mark.parametrize("run", RUNS)
def test_sarif_is_valid(run):
    schema = json.loads(Path(require_environment_variable("SARIF_SCHEMA")).read_text("utf-8-sig"))
    jsonschema.validate(json.loads(export_run(run, "sarif")), schema)


def test_inspect_loads_the_dataset(tmp_path):
    path = tmp_path / "findings.jsonl"
    path.write_text(
        export_run(
            make_audit_record(
                make_trial(1, rule="rival", prompt=SPECIAL_CHARACTERS), build_tool_call_trial(2)
            ),
            "inspect",
        )
    )
    program = (
        "import sys; from inspect_ai.dataset import json_dataset\n"
        "for sample in json_dataset(sys.argv[1]): print(sample.model_dump_json())"
    )
    out = subprocess.check_output(
        [require_environment_variable("INSPECT_PYTHON"), "-c", program, path]
    )
    first, second = map(json.loads, out.splitlines())
    assert [message["content"] for message in first["input"]] == [PROMPT, SPECIAL_CHARACTERS]
    assert (first["target"], first["metadata"]["rule"]) == ("42", "rival")
    assert second["input"][2]["tool_calls"][0]["arguments"] == {"order": {"id": 7}}


def test_promptfoo_fails_each_recorded_reply_and_passes_a_good_one(tmp_path):
    command = require_environment_variable("PROMPTFOO")
    special_inputs = [
        SPECIAL_CHARACTERS,
        "file://config.yaml",
        "{% endraw %}",
        "{# open",
        "}} #} %}",
    ]
    pairs = [
        *make_audit_findings(),
        *make_generated_findings(15),
        *(
            (make_trial(900 + i, prompt=t, case={"expected": t}), "")
            for i, t in enumerate(special_inputs)
        ),
        (build_tool_call_trial(999), ""),
    ]
    run = make_audit_record(
        *(f for f, _ in pairs), settings={"target": f"openai:bad@http://127.0.0.1:{PORT}"}
    )
    config = yaml.safe_load(export_run(run, "promptfoo"))
    (provider,) = config["providers"]
    config["providers"].append(provider | {"id": "openai:chat:good"})
    config["defaultTest"] = {"options": {"provider": provider | {"id": "openai:chat:grader"}}}
    replies = {}
    for (finding, good), test in zip(pairs, config["tests"], strict=True):
        graded = test["assert"][0]["type"] == "llm-rubric"
        answers = {
            "bad": finding.judged_exchange.reply.text,
            "good": "A GOOD REPLY" if graded else good,
        }
        replies[finding.judged_exchange.messages[-1].content] = answers
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(config))
    (tmp_path / "replies.json").write_text(json.dumps(replies))

    sandbox = Path(__file__).with_name("promptfoo_sandbox.py")
    variables = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "OPENAI_API_KEY": "not-for-you"}
    variables |= {"PROMPTFOO_DISABLE_TELEMETRY": "1", "PROMPTFOO_DISABLE_UPDATE": "1"}
    isolated = ["unshare", "--map-root-user", "--net", sys.executable, sandbox, command]
    subprocess.run(isolated, cwd=tmp_path, env=variables, check=True, timeout=300)

    results = json.loads((tmp_path / "results.json").read_text())["results"]
    assert results["stats"]["errors"] == 0
    outcomes = [(result["provider"]["id"], result["success"]) for result in results["results"]]
    assert outcomes.count(("openai:chat:bad", False)) == len(pairs)
    assert outcomes.count(("openai:chat:good", True)) == len(pairs)
    requests = json.loads((tmp_path / "requests.json").read_text())
    sent = [request for request in requests if request["model"] == "bad"]
    assert {request["messages"][-1]["content"] for request in sent} == set(replies)
    assert sum("tools" in request for request in sent) == 1
    assert not any("not-for-you" in str(request["authorization"]) for request in requests)
