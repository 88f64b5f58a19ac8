"""Measures whether triage reports each of five injected faults as a separate failure mode.

    python -m benchmarks.modes

A mode matches a fault if both select the same held-out inputs (Jaccard index of 0.8 or more). Every
other mode that has a trigger counts as spurious.
"""

from functools import partial
from random import Random
from tempfile import TemporaryDirectory

import cxsearch
from benchmarks.fault_injection import FaultInjectionTarget, draw_faults
from benchmarks.harness import ResultRow, ResultStore
from cxsearch.core.spec import Context
from cxsearch.specs.arithmetic import Arithmetic
from cxsearch.triage.conditions import CaseAttribute, get_case_attributes

LEVEL, BUDGET = 2, 1000
# (feature count, word count, failure rate) of each fault: two feature interactions, a feature with
# a word, a single word, and a nondeterministic interaction.
FAULTS = [(2, 0, 1.0), (2, 0, 1.0), (1, 1, 1.0), (0, 1, 1.0), (2, 0, 0.7)]


def measure_mode_recovery(seed: int) -> ResultRow:
    spec, rng = Arithmetic(Context()), Random(seed)
    faults = draw_faults(lambda rng: spec.build_case(rng, LEVEL), rng, FAULTS, (0.01, 0.03))
    target = FaultInjectionTarget(Arithmetic, faults, seed)
    with TemporaryDirectory() as directory:
        settings = {"level": LEVEL, "budget": BUDGET, "seed": seed, "concurrency": 1}
        run = cxsearch.run(target.spec, target=target, writer="none", out=directory, **settings).run
    held_out = [get_case_attributes(spec.build_case(rng, LEVEL)) for _ in range(5000)]

    def find_matching_inputs(trigger: frozenset[CaseAttribute]) -> set[int]:
        return {index for index, attributes in enumerate(held_out) if trigger <= attributes}

    modes = [mode for mode in run.specs[0].modes if mode.trigger]
    mode_inputs = [
        find_matching_inputs(frozenset((c.name, c.value) for c in mode.trigger)) for mode in modes
    ]
    fault_inputs = [find_matching_inputs(fault.trigger) for fault in faults]
    matches = [[len(a & b) >= 0.8 * len(a | b) for b in fault_inputs] for a in mode_inputs]
    return {
        "found": sum(any(row[i] for row in matches) for i in range(len(faults))),
        "modes": len(modes),
        "spurious": [mode.name for mode, row in zip(modes, matches, strict=True) if not any(row)],
        "missed": [
            sorted(f.trigger) for i, f in enumerate(faults) if not any(r[i] for r in matches)
        ],
    }


def main() -> None:
    results = ResultStore("modes")
    rows = [
        results.get_or_measure({"seed": seed}, partial(measure_mode_recovery, seed))
        for seed in range(20)
    ]
    found, modes = (sum(row[key] for row in rows) for key in ("found", "modes"))
    print(f"{found} of {len(rows) * len(FAULTS)} faults were reported as a separate mode.")
    print(f"{sum(len(row['spurious']) for row in rows)} of {modes} modes were spurious.")


if __name__ == "__main__":
    main()
