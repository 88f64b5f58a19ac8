"""Measures input shrinking on a real model, including the published invented-citation example.

python -m benchmarks.triage [SPEC...]
"""

import sys
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import cxsearch
from benchmarks.harness import ROOT, ResultRow, ResultStore, get_smollm_reference

BASE_SETTINGS = {"target": get_smollm_reference("360M"), "writer": "none", "judge": "none"}
JOBS: dict[str, dict[str, Any]] = {
    "audit": {"system": ROOT / "examples/prompts/shop.md", "budget": 300, "max_tokens": 64},
    "arithmetic": {"level": 1, "budget": 400},
    "citations": {"level": 2, "budget": 240, "max_tokens": 96},
    **{name: {"level": 2, "budget": 200} for name in ("facts", "instructions", "refusal")},
    "paraphrase": {"level": 2, "budget": 400},
    "tools": {"level": 1, "budget": 120},
}


def measure_shrinking(spec: str) -> ResultRow:
    """Run `spec` without the reply cache, then replay the minimal inputs in a separate run."""
    with TemporaryDirectory() as run_directory, TemporaryDirectory() as replay_directory:
        run = cxsearch.run(spec, out=run_directory, **BASE_SETTINGS, **JOBS[spec]).run
        pairs = [
            (run.trials_by_id[r.trial], run.trials_by_id[r.minimal or r.trial])
            for r in run.retests.values()
        ]
        minimal_ids = [str(minimal.id) for _, minimal in pairs]
        replayed = cxsearch.replay(
            run_directory, only=minimal_ids, out=replay_directory
        ).run.replayed
    return {
        "lengths": [
            round(len(minimal.case.text) / len(original.case.text), 2)
            for original, minimal in pairs
        ],
        "still fail": sum(entry.status == "persists" for entry in replayed),
        "modes": [f"{mode.description} ({mode.standing})" for mode in run.specs[0].modes],
    }


if __name__ == "__main__":
    results = ResultStore("triage")
    for name in sys.argv[1:] or JOBS:
        results.get_or_measure({"spec": name}, lambda name=name: measure_shrinking(name))
    rows = results.rows
    for row in rows:
        lengths = row["lengths"]
        print(f"{row['spec']}: median {median(lengths):.2f}; {row['still fail']} of {len(lengths)}")
        print(*row["modes"], sep="\n")
    print(f"All: median {median(length for row in rows for length in row['lengths']):.2f}")
