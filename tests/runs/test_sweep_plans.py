"""Sweep planning and file staging, without worker processes."""

import json
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cxsearch
from cxsearch.runs.config import load_settings
from cxsearch.runs.sweeps import file_staging, pools
from cxsearch.runs.sweeps.concurrency import ConcurrencyAllocator
from cxsearch.runs.sweeps.layout import build_layout, divide_budget
from cxsearch.runs.sweeps.sweep_file import read_sweep
from cxsearch.runs.sweeps.worker import inspect_targets
from tests.support import sums
from tests.support.jobs import ROOT, run_cli

SPEC = f"{sums.__file__}:Sums"
A, B = "openai:a@http://127.0.0.1:1/v1", "openai:b@http://127.0.0.1:2/v1"
APP = "{url: 'http://127.0.0.1:3', body: '{{message}}', reply: ., side_effects_ok: true, %s}"


def write_sweep_file(directory, **fields):
    (directory / "sweep.yaml").write_text(json.dumps({"specs": [SPEC], "targets": [A]} | fields))
    return directory / "sweep.yaml"


async def build_test_layout(directory, **fields):
    options, targets = read_sweep(write_sweep_file(directory, **fields), {})
    return build_layout(options, await inspect_targets(targets), on_ray=False)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.lists(st.integers(1, 500), min_size=1, max_size=20))
def test_budget_shares_are_proportional_and_sum_to_the_total(total, weights):
    shares = divide_budget(total, weights)
    assert sum(shares) == total
    assert all(abs(s - total * w / sum(weights)) < 1 for s, w in zip(shares, weights, strict=True))


async def test_islands_share_a_budget_and_have_seeds_of_their_own(workdir):
    layout = await build_test_layout(workdir, seeds=[0, 1], islands=3, budget=100, writer_budget=7)
    assert [job.record.budget for job in layout.jobs] == [34, 33, 33] * 2
    assert len({job.seed for job in layout.jobs}) == 6
    assert {job.lead for job in layout.jobs} == {0}
    assert sum(job.writer_budget for job in layout.jobs) == 7


async def test_a_total_budget_caps_the_whole_sweep(workdir):
    plan = (
        await build_test_layout(workdir, targets=[A, B], seeds=[0, 1], total_budget=101)
    ).build_plan()
    assert plan.budgets == {"sums @ a": 51, "sums @ b": 50}
    assert sum(role.most_calls for role in plan.roles if role.role == "target") == 101


async def test_a_target_block_overrides_top_level_settings(workdir):
    layout = await build_test_layout(
        workdir, targets=[A, {"model": A, "temperature": 1}], temperature=0
    )
    assert [layout.get_settings(job).target.temperature for job in layout.jobs] == [0, 1]
    assert list(layout.group_jobs()) == ["sums @ a", "sums @ a #2"]


@pytest.mark.parametrize("cap", [1, 3, 8, 30])
@pytest.mark.parametrize("workers", [1, 4, 16])
async def test_jobs_that_run_together_stay_inside_each_servers_cap(workdir, cap, workers):
    layout = await build_test_layout(workdir, targets=[A, B], judge=B, islands=6, workers=workers)
    allocator, running = ConcurrencyAllocator(layout, cap, remote=False), []
    for job in layout.jobs:
        running += [job] * allocator.can_start(job, running)
    assert len(running) == min(workers, cap, 12)
    assert sum(map(allocator.get_concurrency, running)) <= cap  # all of them use the judge's server


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"iland": 2}, 'sweep.yaml: unknown key "iland". Did you mean "islands"?'),
        ({"budgit": 2}, 'Did you mean "budget"?'),
        ({"seeds": 3}, "list the seeds, such as [0, 1, 2]"),
        ({"seeds": [1], "seed": 2}, "`seed` or `seeds`"),
        ({"target": B}, "`target` or `targets`"),
        ({"targets": []}, "No target is named"),
        ({"specs": []}, "Name a specification"),
        ({"specs": ["arithmetik"]}, 'Did you mean "arithmetic"?'),
        ({"budget": 3, "islands": 4}, "3 calls are too few for 4 jobs"),
        ({"islands": 10_000, "seeds": [0, 1]}, "the limit is 10,000"),
        ({"max_cost": 1}, "needs a price"),
        (
            {"targets": [A, "http:app.yaml"], "system": "app.yaml"},
            "Use a separate sweep for each kind",
        ),
    ],
)
def test_an_invalid_file_exits_2_and_creates_no_output(workdir, fields, message):
    (workdir / "app.yaml").write_text(APP % "")
    result = run_cli("sweep", write_sweep_file(workdir, **fields), "--out", "out")
    assert (result.code, message in result.err) == (2, True), result.err
    assert not (workdir / "out").exists()


def test_the_example_plans_without_spending(workdir):
    result = run_cli("sweep", ROOT / "examples/sweep.yaml", "--dry-run", "--json")
    assert list(json.loads(result.out)["budgets"].values()) == [400] * 4
    assert not list(workdir.iterdir())


def test_without_ray_the_message_names_the_extra(workdir, monkeypatch):
    monkeypatch.setattr(pools, "find_spec", lambda name: None)
    with pytest.raises(cxsearch.UsageError, match=r'pip install "\.\[ray\]"'):
        cxsearch.sweep(write_sweep_file(workdir), ray="auto")


def test_the_archive_has_named_and_imported_files_and_no_hidden_ones(workdir):
    files = {
        "app.py": "import json, helper\nfrom pkg.deep import thing",
        "helper.py": "",
        "pkg/__init__.py": "",
        "pkg/deep.py": "from . import near",
        "pkg/near.py": "",
        "data/venv/prices.csv": "tea,3",
        "questions.csv": "",
        "prompt.md": "",
    }
    for name, text in (files | {"unused.py": "", "data/.env": "KEY=1"}).items():
        (workdir / name).parent.mkdir(parents=True, exist_ok=True)
        (workdir / name).write_text(text)
    options = {"facts": {"file": "questions.csv"}}
    run_settings = load_settings(
        {"target": "python:app.py:f", "system": "prompt.md", "options": options}
    )
    paths = file_staging.collect_files([run_settings], [str(workdir / "data")])
    file_staging.write_archive(paths, workdir / "files.zip")
    with ZipFile(workdir / "files.zip") as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == {
            f"{file_staging.STAGING_DIRECTORY}{workdir / name}": text
            for name, text in files.items()
        }
    line = run_settings.model_dump_json().encode()
    staged_line = file_staging.add_staging_prefix(line, paths)
    assert staged_line.decode().count(file_staging.STAGING_DIRECTORY) == 3
    assert file_staging.remove_staging_prefix(staged_line) == line


def test_missing_or_oversized_files_are_rejected(workdir):
    path, archive_path = workdir / "data.bin", workdir / "files.zip"
    with pytest.raises(cxsearch.UsageError, match=r"data\.bin: cannot be read"):
        file_staging.write_archive([path], archive_path)
    with path.open("wb") as file:
        file.truncate(257 * 2**20)
    with pytest.raises(cxsearch.UsageError, match=r"257\.0 MB, and the limit is 256 MB"):
        file_staging.write_archive([path], archive_path)


@pytest.mark.parametrize(
    "field",
    [
        "headers: {Authorization: Bearer hunter2}",
        "session: {url: 'http://127.0.0.1:3', body: {password: hunter2}}",
    ],
)
def test_an_app_file_with_an_inline_key_is_rejected(workdir, field):
    (workdir / "app.yaml").write_text(APP % field)
    with pytest.raises(cxsearch.UsageError, match="holds a key") as raised:
        file_staging.collect_files([load_settings({"target": "http:app.yaml"})], [])
    assert "hunter2" not in str(raised.value)
