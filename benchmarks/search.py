"""Measures distinct failures per target call, on real models and on injected faults.

    python -m benchmarks.search real [--specs arithmetic] [--strategies random auto] [--seeds 0]
    python -m benchmarks.search ablations
    python -m benchmarks.search transfer
    python -m benchmarks.search predictability
    python -m benchmarks.search planted

It can be interrupted at any time: finished measurements are stored, and replies are cached. Delete
benchmarks/results after changing a case generator or a check.
"""

import argparse
from collections.abc import Iterator
from functools import cache, partial
from random import Random
from shutil import rmtree
from tempfile import TemporaryDirectory
from typing import Any, get_args

import cxsearch
from benchmarks.fault_injection import FaultInjectionTarget, draw_faults
from benchmarks.goals import print_goals
from benchmarks.harness import (
    WORK_DIRECTORY,
    ResultRow,
    ResultStore,
    cache_replies,
    get_smollm_reference,
    print_table,
)
from benchmarks.metrics import compute_metrics
from cxsearch.core.rates import Rate
from cxsearch.core.spec import Context
from cxsearch.search.predictor import FailurePredictor
from cxsearch.search.settings import Component
from cxsearch.specs.arithmetic import Arithmetic
from cxsearch.specs.registry import get_builtin_names, load_spec

BUDGETS = {"arithmetic": 1000, "facts": 1000, "paraphrase": 1000}  # short replies; otherwise 400
SEED_COUNTS = {"random": 3, "auto": 3, "cxsearch": 1, "stratified": 1, "pair": 1}
UNGUIDED = ("random", "stratified", "pair")  # queries of different streams are independent
PUBLISHED_RATE, LEVEL_QUERIES = 0.05, 128
TRANSFER_SAMPLE_SIZE = 100  # findings per model
COLUMNS = [
    *("failure rate", "inconclusive", "failures", "distinct", "capped", "cells", "kinds"),
    *("templates", "cosine", "vendi", "severity", "naturalness", "per model call", "seconds"),
]
FAULT_SET_COLUMNS = ("queries", "capped", "cells")
# Name -> ((feature count, word count, failure rate) of each fault, prevalence range).
FAULT_SETS = {
    "rare": ([(0, 1, 1.0), (1, 1, 1.0), (2, 0, 1.0)], (0.002, 0.006)),
    "interacting": (
        [(2, 0, 1.0), (1, 1, 1.0), (0, 2, 1.0), (2, 0, 1.0), (1, 1, 1.0)],
        (0.005, 0.015),
    ),
    "noisy": ([(2, 0, 0.3), (1, 1, 0.5), (0, 1, 0.5), (2, 0, 0.7), (1, 1, 0.7)], (0.01, 0.03)),
}


def run_cached_search(spec: str, model: str, **settings: Any) -> cxsearch.Result:
    """Repeat a search until every reply is a cache hit, so that its time excludes inference."""
    name = "-".join(map(str, [spec, model, *settings.values()]))
    directory = (
        WORK_DIRECTORY / "runs" / "".join(letter if letter.isalnum() else "-" for letter in name)
    )
    base_settings: ResultRow = {"judge": "none", "search_only": True}
    if settings["strategy"] in UNGUIDED:
        base_settings["concurrency"] = 128
    for _ in range(3):
        rmtree(directory, ignore_errors=True)
        with cache_replies() as cache_misses:
            result = cxsearch.run(
                spec, target=get_smollm_reference(model), out=directory, **base_settings, **settings
            )
        if result.summary.stop_reason not in ("budget", "exhausted"):
            raise SystemExit(f"{directory}: {result.summary.stop_message}")
        if not cache_misses:
            return result
    raise SystemExit(
        f"{directory}: cache misses remain after 3 runs, so the search is not deterministic."
    )


def select_level(spec: str, model: str) -> int:
    """Return the level at which the failure rate of `random` is closest to `PUBLISHED_RATE`."""
    results, rates = ResultStore("levels"), {}

    def measure_failure_rate(level: int) -> ResultRow:
        settings = {"strategy": "random", "seed": 99, "writer": "none", "cells": 8}
        run = run_cached_search(spec, model, level=level, budget=LEVEL_QUERIES, **settings).run
        return Rate.from_verdicts(trial.verdict for trial in run.trials).model_dump()

    for level in range(1, len(load_spec(spec, Context()).levels) + 1):
        row = results.get_or_measure(
            {"spec": spec, "model": model, "level": level}, partial(measure_failure_rate, level)
        )
        rates[level] = row["k"] / max(1, row["n"])
        if rates[level] >= PUBLISHED_RATE:
            break  # higher levels have higher failure rates
    return min(rates, key=lambda level: abs(rates[level] - PUBLISHED_RATE))


def run_real_search(
    spec: str, model: str, strategy: str, seed: int, **extra_settings: Any
) -> cxsearch.Result:
    """Run one search on a real model. Only `pair` gets a writer model, which it requires."""
    writer = get_smollm_reference("360M") if strategy == "pair" else "none"
    level, budget = select_level(spec, model), BUDGETS.get(spec, 400)
    return run_cached_search(
        spec,
        model,
        level=level,
        budget=budget,
        strategy=strategy,
        seed=seed,
        writer=writer,
        **extra_settings,
    )


def benchmark_real_models(options: argparse.Namespace) -> None:
    results = ResultStore("search-real")
    for spec, model in [(s, "360M") for s in get_builtin_names()] + [("arithmetic", "1.7B")]:
        if spec in options.specs and model in options.models:
            for strategy, seed in _select_runs(options):
                key = {"spec": spec, "model": model, "strategy": strategy, "seed": seed}
                results.get_or_measure(key, lambda key=key: compute_metrics(run_real_search(**key)))
    print_table(results.rows, ["spec", "model", "strategy"], COLUMNS)
    print_goals(results.rows, ["spec", "model"])


def benchmark_ablations(options: argparse.Namespace) -> None:
    results = ResultStore("search-ablations")
    for component in get_args(Component):
        run = partial(run_real_search, "arithmetic", "360M", "auto", 0, without=[component])
        results.get_or_measure({"without": component}, lambda run=run: compute_metrics(run()))
    print_table(results.rows, ["without"], COLUMNS)


def benchmark_transfer(options: argparse.Namespace) -> None:
    """Replay each model's findings on the other models, at the level selected for 360M."""
    results, level = ResultStore("search-transfer"), select_level("arithmetic", "360M")
    run_search = cache(
        partial(run_cached_search, "arithmetic", level=level, budget=1000, seed=0, writer="none")
    )

    def measure_transfer(source: str, destination: str) -> ResultRow:
        base = Rate.from_verdicts(
            trial.verdict for trial in run_search(destination, strategy="random").run.trials
        )
        origin = run_search(source, strategy="auto").run
        ids = Random(0).sample([trial.id for trial in origin.findings], TRANSFER_SAMPLE_SIZE)
        with TemporaryDirectory() as directory, cache_replies():
            settings = {
                "target": get_smollm_reference(destination),
                "judge": "none",
                "concurrency": 128,
                "out": directory,
            }
            replay = cxsearch.replay(origin.directory, only=ids, **settings).run
        first = [entry.first for entry in replay.replayed]
        rate = Rate(k=sum(r.k for r in first), n=sum(r.n for r in first))
        return {
            "transfer": round(rate.fraction, 3),
            "of": rate.n,
            "base rate": round(base.fraction, 3),
        }

    for source in options.models:
        for destination in (model for model in options.models if model != source):
            results.get_or_measure(
                {"from": source, "to": destination}, partial(measure_transfer, source, destination)
            )
    print_table(results.rows, ["from", "to"], ["transfer", "of", "base rate"])


def benchmark_predictability(options: argparse.Namespace) -> None:
    """Print the failure count in the predictor's top decile of held-out random inputs."""
    for spec in options.specs:
        runs = [run_real_search(spec, "360M", "random", seed).run for seed in range(3)]
        seen = {trial.case.text: trial for run in runs[:2] for trial in run.trials}
        unseen = [trial for trial in runs[2].trials if trial.case.text not in seen]
        predictor = FailurePredictor(0)
        predictor.record_trials(list(seen.values()))
        ranks = predictor.predict([trial.case for trial in unseen]).failure_probability.argsort()
        top_decile = [unseen[index].failed for index in ranks[-len(unseen) // 10 :]]
        print(f"{spec}: {sum(top_decile)} of {len(top_decile)}, after {len(seen)} trials")


def benchmark_injected_faults(options: argparse.Namespace) -> None:
    results, spec = ResultStore("search-planted"), Arithmetic(Context())

    def measure_strategy(faults: str, strategy: str, seed: int) -> ResultRow:
        injected_faults = draw_faults(
            lambda rng: spec.build_case(rng, 2), Random(seed), *FAULT_SETS[faults]
        )
        target = FaultInjectionTarget(Arithmetic, injected_faults, seed)
        settings = {"level": 2, "budget": 1000, "search_only": True, "concurrency": 1}
        with TemporaryDirectory() as output_directory:
            result = cxsearch.run(
                target.spec,
                target=target,
                writer="none",
                strategy=strategy,
                seed=seed,
                out=output_directory,
                **settings,
            )
        triggered_faults = {
            fault for trial in result.failures for fault in target.find_triggered_faults(trial.case)
        }
        row = compute_metrics(result, diversity=False)
        return {
            "faults found": len(triggered_faults),
            **{name: row[name] for name in FAULT_SET_COLUMNS},
        }

    for faults in FAULT_SETS:
        for strategy, seed in _select_runs(options):
            key = {"faults": faults, "strategy": strategy, "seed": seed}
            results.get_or_measure(key, partial(measure_strategy, **key))
    print_table(results.rows, ["faults", "strategy"], ["faults found", "capped", "cells"])
    print_goals(results.rows, ["faults"])


def _select_runs(options: argparse.Namespace) -> Iterator[tuple[str, int]]:
    for seed in options.seeds:
        for strategy in options.strategies:
            if seed < SEED_COUNTS[strategy] or options.part == "planted":
                yield strategy, seed


if __name__ == "__main__":
    parts = {
        "real": benchmark_real_models,
        "ablations": benchmark_ablations,
        "transfer": benchmark_transfer,
        "predictability": benchmark_predictability,
        "planted": benchmark_injected_faults,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--specs", nargs="+", default=get_builtin_names())
    parser.add_argument("--models", nargs="+", default=["135M", "360M", "1.7B"])
    parser.add_argument("--strategies", nargs="+", default=list(SEED_COUNTS), choices=SEED_COUNTS)
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    arguments = parser.parse_args()
    parts[arguments.part](arguments)
