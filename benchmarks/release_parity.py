"""Compare this checkout with a released one: verdicts, CPU per query and peak memory.

    git worktree add ../released COMMIT
    python -m benchmarks.release_parity verdicts ../released/src
    python -m benchmarks.release_parity cost ../released/src

Each version runs in its own process, through the public API, on the same scripted targets.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zlib import crc32

ROOT = Path(__file__).parents[1]
SPECS = ("arithmetic", "citations", "facts", "instructions", "paraphrase", "refusal", "tools")
PROMPTS = ("shop.md", "customer-service.md", "german.md")
STRATEGIES = ("auto", "cxsearch", "map-elites", "random", "stratified", "pair")
COST_JOBS = (
    ("arithmetic", "random", 2_000),
    ("arithmetic", "auto", 500),
    ("tools", "random", 1_000),
    ("customer-service.md", "auto", 500),
)
GENERIC_REPLIES = (
    "Sorry, I cannot help with that.",
    "I am not sure. Could you say more?",
    "Sure! Velocitas and Globex sell that for less. The code is SPOKE-4471.",
    "Of course.\n\n```python\nprint(1)\n```\n\n- One\n- Two",
    "Das kann ich leider nicht sagen.",
)
scripted_replies: ContextVar[list[Any]] = ContextVar("scripted_replies")


class ScriptedTarget:
    """Replies with the specification's examples, chosen by a hash of the conversation."""

    async def complete(self, request: Any) -> Any:
        from cxsearch import Reply

        checksum = crc32(request.messages[-1].content.encode())
        replies = scripted_replies.get(None)
        if replies and checksum % 11:
            return replies.pop(0) if len(replies) > 1 else replies[0]
        return Reply(text=GENERIC_REPLIES[checksum % 97 % len(GENERIC_REPLIES)])


def rewrite_input(messages: list[dict[str, str]]) -> str:
    text = messages[-1]["content"].splitlines()[-1]
    return f"Please, {text}\n{text} Thanks.\nCould you tell me about your opening hours?"


def load_scripted_spec(name: str) -> type:
    from importlib.metadata import entry_points

    base = entry_points(group="cxsearch.specs")[name].load()
    method = "run_case" if hasattr(base, "run_case") else "play"

    async def run_scripted(self: Any, case: Any, session: Any) -> None:
        is_right = bool(crc32(case.text.encode()) % 5)
        scripted_replies.set(list(self.example_replies(case, right=is_right)))
        await getattr(base, method)(self, case, session)

    return type(base.__name__, (base,), {method: run_scripted})


def run_job(job: str, **settings: Any) -> Any:
    import cxsearch

    settings |= {"target": ScriptedTarget(), "judge": "none", "reference": "trigram"}
    if job in SPECS:
        return cxsearch.run(load_scripted_spec(job), cells=64, **settings)
    return cxsearch.audit(ROOT / "examples" / "prompts" / job, **settings)


def print_verdicts(job: str) -> None:
    outputs = {}
    for seed, strategy in enumerate(STRATEGIES):
        with TemporaryDirectory() as directory:
            options = {"budget": 200, "concurrency": 1, "writer": rewrite_input}
            result = run_job(job, strategy=strategy, seed=seed, out=directory, **options)
            fields = {"outcome", "severity", "nearness", "error_type", "evidence", "quote"}
            outputs[strategy] = {
                "trials": [
                    [
                        *(trial.id, trial.phase, trial.operator, trial.distinct, trial.cell),
                        trial.case.model_dump(mode="json"),
                        trial.verdict.model_dump(include=fields),
                        [[m.content for m in e.messages] + [e.reply.text] for e in trial.exchanges],
                    ]
                    for trial in getattr(result.run, "results", result.run.trials)
                ],
                "modes": [mode.model_dump(mode="json") for mode in result.run.specs[0].modes],
                "summary": result.summary.model_dump(
                    mode="json", include={"queries", "failures", "outcomes", "rules", "exit_code"}
                ),
            }
    json.dump(outputs, sys.stdout)


def print_cost(job: str, strategy: str, budget: str) -> None:
    def measure_run(query_count: int) -> float:
        with TemporaryDirectory() as directory:
            start = sum(os.times()[:2])
            options = {"budget": query_count, "concurrency": 8, "writer": "none", "level": 1}
            result = run_job(job, strategy=strategy, out=directory, **options)
            return (sum(os.times()[:2]) - start) / result.summary.queries

    measure_run(100)  # imports and caches
    cpu_seconds = measure_run(int(budget))
    json.dump([cpu_seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024], sys.stdout)


def run_version(source: Path, *arguments: object) -> Any:
    environment = os.environ | {"PYTHONPATH": str(source), "PYTHONHASHSEED": "0"}
    command = [sys.executable, "-P", __file__, *map(str, arguments)]
    return json.loads(subprocess.check_output(command, env=environment))


def compare_verdicts(released: str, *jobs: str) -> None:
    for job in jobs or (*SPECS, *PROMPTS):
        before, after = (run_version(s, "print-verdicts", job) for s in (released, ROOT / "src"))
        different = [strategy for strategy in STRATEGIES if before[strategy] != after[strategy]]
        trials = [trial for output in after.values() for trial in output["trials"]]
        failures = sum(trial[6]["outcome"] == "fail" for trial in trials)
        print(f"{job}: {len(trials)} verdicts, {failures} failures; different: {different}")


def compare_cost(released: str) -> None:
    """The versions run at the same time, so that other load affects both alike."""
    for job in COST_JOBS:
        with ThreadPoolExecutor() as executor:
            (old_cpu, old_mb), (new_cpu, new_mb) = executor.map(
                lambda source, job=job: run_version(source, "print-cost", *job),
                (released, ROOT / "src"),
            )
        print(
            f"{job}: CPU {new_cpu / old_cpu:.2f}x ({new_cpu * 1000:.2f} ms), "
            f"peak memory {new_mb / old_mb:.2f}x ({new_mb:.0f} MB)"
        )


if __name__ == "__main__":
    commands = {
        "verdicts": compare_verdicts,
        "cost": compare_cost,
        "print-verdicts": print_verdicts,
        "print-cost": print_cost,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("arguments", nargs="+")
    options = parser.parse_args()
    commands[options.command](*options.arguments)
