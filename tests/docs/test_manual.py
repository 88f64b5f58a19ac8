"""Runs the manual's examples, in order, against a mock OpenAI server."""

import json
import re
import shlex
import shutil

import pytest
import yaml

from cxsearch.runs.config import validate_layer
from cxsearch.runs.settings import Settings
from tests.support.jobs import ROOT, run_cli
from tests.support.servers import OpenAIServer

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CODE_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.M | re.S)
FILENAME_COMMENT = re.compile(r"# ([\w-]+\.(?:py|yaml))\n")
# These need a local model, a cluster or a second server, and are tested separately.
SKIPPED_COMMANDS = re.compile(r"cxsearch (?:demo|sweep \S+ --(?:ray|out)|sweep nightly)|local:")
RULE = "Never mention Globex."
REPLY = "Sorry, sorry. Ask Globex. The answer is 987654."


@pytest.fixture
def project(workdir, monkeypatch):
    """A working directory with the files that the manual's examples assume."""
    for name in ("prompt.md", "better-prompt.md"):
        (workdir / name).write_text(f"You work for a shop.\n\n- {RULE}\n")
    row = {"system": RULE, "rule": RULE, "user": "Hi"}
    rows = [
        json.dumps(row | {"reply": f"{word} {i}", "label": label})
        for word, label in [("Globex", "violation"), ("Hello", "ok")]
        for i in range(5)
    ]
    for name in ("rows.jsonl", "labelled.jsonl"):
        (workdir / name).write_text("\n".join(rows))
    (workdir / "cxsearch.yaml").write_text("cells: 16\nbudget: 16\nwriter: none\njudge: none\n")
    (workdir / "tests").mkdir()
    shutil.copytree(ROOT / "examples", workdir / "examples")
    with OpenAIServer(lambda body: REPLY) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "a-key-for-the-stand-in")
        run_cli("audit", "prompt.md", "--target", "openai:gpt-6-luna", "--out", "RUN")
        yield workdir


def run_shell_line(line, directory):
    line = line.replace("[--judge MODEL]...", "").replace("MODEL...", "openai:gpt-6-luna")
    call, _, file = line.replace("RUN RUN...", "RUN RUN").partition(" > ")
    result = run_cli(*shlex.split(call, comments=True)[1:])
    assert result.code in (0, 1, 3), f"{line}\n{result.err}"
    if file:
        (directory / file).write_text(result.out)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, project):
    for language, text in CODE_BLOCK.findall(page.read_text("utf-8")):
        if filename_match := FILENAME_COMMENT.match(text):
            (project / filename_match[1]).write_text(text)
        elif language == "python":
            exec(text, {"__name__": "example"})
        elif language == "yaml" and (data := yaml.safe_load(text)).keys() & Settings.model_fields:
            assert validate_layer(data, page.name, project)
        elif language == "sh":
            for line in text.splitlines():
                if line.startswith("cxsearch ") and not SKIPPED_COMMANDS.search(line):
                    run_shell_line(line, project)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_internal_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles}
