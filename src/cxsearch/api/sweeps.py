"""Sweep operations: `sweep` and `dry_sweep`."""

from pathlib import Path
from typing import Any

from cxsearch.api.arguments import select_listener
from cxsearch.api.event_loop import run_blocking
from cxsearch.api.result import Result, write_results
from cxsearch.core.errors import UsageError
from cxsearch.report.gate import parse_gate
from cxsearch.runs.config import validate_layer
from cxsearch.runs.plan import Plan
from cxsearch.runs.progress import ProgressListener
from cxsearch.runs.settings import Settings
from cxsearch.runs.sweeps import lifecycle
from cxsearch.runs.sweeps.layout import read_layout
from cxsearch.runs.sweeps.sweep_file import SweepOptions, read_sweep


def sweep(
    file: str | Path,
    *,
    ray: str | None = None,
    out: str | Path | None = None,
    trust: bool = False,
    watcher: ProgressListener | None = None,
    **settings: Any,
) -> Result:
    """Run a sweep file's specifications × targets × seeds, and merge them into one run.

    `ray` is a Ray cluster address; without it, jobs run as local processes. `settings` override
    those in `file`. If `file` is a sweep directory, that sweep is resumed.
    """
    watcher = select_listener(watcher, trust=trust)
    if not Path(file).is_dir():
        output_directory = Path(out) if out else None
        return write_results(
            run_blocking(
                lifecycle.start_sweep(*_load_sweep(file, settings), ray, output_directory, watcher)
            )
        )
    if out:
        raise UsageError(f"{file} is a sweep directory, which is resumed in place. Omit --out.")
    changes = {key: value for key, value in validate_layer(settings, "", Path()).items() if value}
    return write_results(run_blocking(lifecycle.resume_sweep(Path(file), changes, ray, watcher)))


def dry_sweep(file: str | Path, *, ray: str | None = None, **settings: Any) -> Plan:
    """Estimate the calls and cost of `sweep` without spending."""
    if Path(file).is_dir():
        return read_layout(Path(file)).build_plan()
    return run_blocking(lifecycle.plan_sweep(*_load_sweep(file, settings), ray))


def _load_sweep(file: str | Path, settings: dict[str, Any]) -> tuple[SweepOptions, list[Settings]]:
    definition, targets = read_sweep(Path(file), settings)
    parse_gate(targets[0].fail_on)
    return definition, targets
