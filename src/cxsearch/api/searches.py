"""Search operations: `run`, `audit` and `resume`."""

from pathlib import Path
from typing import Any

from cxsearch.api.arguments import (
    ModelLike,
    register_object,
    replace_models_with_references,
    resolve_arguments,
    select_listener,
)
from cxsearch.api.event_loop import run_blocking
from cxsearch.api.result import Result, write_results
from cxsearch.runs import lifecycle
from cxsearch.runs.config import validate_layer
from cxsearch.runs.plan import Plan
from cxsearch.runs.progress import ProgressListener
from cxsearch.runs.spec_loader import AUDIT
from cxsearch.runs.store import SWEEP, find_run_directory
from cxsearch.runs.sweeps.lifecycle import resume_local_sweep


def run(
    *specs: object,
    target: ModelLike | None = None,
    out: str | Path | None = None,
    config: str | Path | None = None,
    watcher: ProgressListener | None = None,
    **settings: Any,
) -> Result:
    """Search for failures of each specification: a name, a file, a `Custom` or a `Spec` class.

    `settings` are those of `cxsearch.yaml`, such as `budget=500`.
    """
    arguments = resolve_arguments({"target": target, **settings}, config, specs)
    output_directory = Path(out) if out else None
    return write_results(
        run_blocking(
            lifecycle.start_run(
                arguments.settings,
                output_directory,
                arguments.object_overrides,
                watcher or ProgressListener(),
            )
        )
    )


def audit(prompt: str | Path, *, target: ModelLike | None = None, **settings: Any) -> Result:
    """Search for violations of the rules in the file `prompt`. Accepts the options of `run`."""
    return run(AUDIT, target=target, system=str(prompt), **settings)


def dry_run(*specs: object, config: str | Path | None = None, **settings: Any) -> Plan:
    """Estimate the calls and cost of `run` without spending. For an audit, pass "audit"."""
    arguments = resolve_arguments(settings, config, specs)
    return run_blocking(lifecycle.plan_run(arguments.settings, arguments.object_overrides))


def resume(
    path: str | Path,
    *objects: object,
    budget: int | None = None,
    max_cost: float | None = None,
    concurrency: int | None = None,
    trust: bool = False,
    watcher: ProgressListener | None = None,
    **models: ModelLike,
) -> Result:
    """Finish the run at `path`, or extend it to a new total `budget`.

    Specifications that were passed as objects must be passed again in `objects`, and model objects
    as `target`, `writer` or `judge`. `trust` allows a run created elsewhere to contact the
    addresses and load the files in its settings.
    """
    object_overrides: dict[str, Any] = {}
    replace_models_with_references(models, object_overrides)
    for spec_object in objects:
        register_object(spec_object, object_overrides)
    limits = {"budget": budget, "max_cost": max_cost, "concurrency": concurrency}
    changes = {
        key: value for key, value in validate_layer(limits, "", Path()).items() if key in limits
    }
    watcher = select_listener(watcher, trust=trust)
    directory = find_run_directory(path)
    if (directory / SWEEP).exists():
        return write_results(run_blocking(resume_local_sweep(directory, changes, watcher)))
    return write_results(
        run_blocking(lifecycle.resume_run(directory, changes, object_overrides, watcher))
    )
