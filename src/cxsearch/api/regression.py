"""Regression and transfer testing: `replay` and `compare`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cxsearch.api.arguments import (
    ModelLike,
    register_object,
    replace_models_with_references,
    select_listener,
)
from cxsearch.api.event_loop import run_blocking
from cxsearch.api.result import Result, open_run, write_results
from cxsearch.core.errors import UsageError
from cxsearch.report.comparison import Comparison, compare_runs
from cxsearch.report.gate import parse_gate
from cxsearch.runs.config import NO_TARGET, load_settings
from cxsearch.runs.progress import ProgressListener

CONFIRMATION_CALLS = 5  # re-test calls needed to classify a failure as confirmed or flaky


def replay(
    source: str | Path,
    *objects: object,
    target: ModelLike | None = None,
    only: Sequence[str | int] = (),
    all: bool = False,
    out: str | Path | None = None,
    config: str | Path | None = None,
    trust: bool = False,
    watcher: ProgressListener | None = None,
    **settings: Any,
) -> Result:
    """Send the failures of a run, or the cases of a suite file, to `target` without caching.

    `system` is the path of a changed prompt, `all` includes the run's passing tests, and `only`
    selects cases by id. `objects` are the specifications that were passed to the run as objects.
    """
    from cxsearch.runs.replay import ReplayOptions, run_replay

    object_overrides: dict[str, Any] = {}
    options = replace_models_with_references({"target": target, **settings}, object_overrides)
    for spec_object in objects:
        register_object(spec_object, object_overrides)
    config_path = Path(config) if config else None
    gate = parse_gate(load_settings(options, config_path, recorded=NO_TARGET).fail_on)
    replay_options = ReplayOptions(
        source=Path(source),
        settings=options,
        config=config_path,
        only=[str(id_) for id_ in only],
        whole_suite=all,
        repeats=max(gate.repeats.n if gate.repeats else 0, CONFIRMATION_CALLS * gate.confirmed),
    )
    watcher = select_listener(watcher, trust=trust)
    return write_results(
        run_blocking(
            run_replay(replay_options, Path(out) if out else None, object_overrides, watcher)
        )
    )


def compare(*runs: str | Path) -> Comparison:
    """Compare each later run with the first, without executing their code or using the network."""
    if len(runs) < 2:
        raise UsageError(f"compare requires at least two runs, but got {len(runs)}.")
    return compare_runs([open_run(path).run for path in runs])
