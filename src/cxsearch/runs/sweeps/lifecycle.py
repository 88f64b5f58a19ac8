"""Starting and resuming sweeps. Every stop leaves a sweep that can be resumed."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import aclosing, closing, suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any

from cxsearch.core.errors import RunAbortedError, StopReason, UsageError
from cxsearch.runs import trust
from cxsearch.runs.lifecycle import choose_run_directory
from cxsearch.runs.plan import Plan
from cxsearch.runs.progress import ProgressListener
from cxsearch.runs.record import Header, RunRecord
from cxsearch.runs.settings import Settings
from cxsearch.runs.store import SWEEP, check_unused, find_run_directory
from cxsearch.runs.sweeps import file_staging
from cxsearch.runs.sweeps.driver import MAX_WORKER_LOSSES, Driver
from cxsearch.runs.sweeps.layout import Layout, SweepTarget, build_layout, read_layout
from cxsearch.runs.sweeps.merge import merge_jobs
from cxsearch.runs.sweeps.pools import RayPool, WorkerLostError, WorkerPool
from cxsearch.runs.sweeps.stores import MergedStore, write_run_file
from cxsearch.runs.sweeps.sweep_file import SweepOptions
from cxsearch.runs.sweeps.worker import inspect_targets
from cxsearch.text.embedding import Embedder

# Workers block during a merge, so merges are spaced to take a bounded fraction of the time.
MIN_MERGE_INTERVAL_SECONDS, MAX_MERGE_TIME_FRACTION = 5, 0.05


async def plan_sweep(options: SweepOptions, targets: Sequence[Settings], ray: str | None) -> Plan:
    """The plan of `start_sweep`. No model is contacted, and no run is written."""
    with closing(_open_pool(ray, options, targets)) as pool:
        return (await _build_layout(options, targets, pool)).build_plan()


async def start_sweep(
    options: SweepOptions,
    targets: Sequence[Settings],
    ray: str | None,
    output_directory: Path | None,
    listener: ProgressListener,
) -> RunRecord:
    """Invalid input is rejected before `output_directory` is created."""
    if output_directory:
        check_unused(output_directory)
    with closing(_open_pool(ray, options, targets)) as pool:
        layout = await _build_layout(options, targets, pool)
        listener.on_plan(layout.build_plan())
        header = layout.build_header()
        embedder = await _load_embedder(header)
        with closing(
            MergedStore.create_run(output_directory or choose_run_directory("sweep"), header, ())
        ) as store:
            write_run_file(store.directory / SWEEP, layout.model_dump_json())
            return await _execute_sweep(layout, store, header, pool, embedder, listener)


async def resume_sweep(
    path: Path, changes: Mapping[str, Any], ray: str | None, listener: ProgressListener
) -> RunRecord:
    """Resume a sweep locally or on `ray`, with `changes` to `max_cost` or `concurrency`."""
    directory = find_run_directory(path)
    layout = read_layout(directory)
    for key in changes.keys() - {"max_cost", "concurrency"}:
        raise UsageError(f"A sweep's {key} is fixed when it starts. Start another sweep.")
    with closing(MergedStore(directory)) as store:
        run = store.read_run()
        _require_trust(layout, run, listener)
        settings = run.header.settings.model_copy(update=changes)
        header = run.header.model_copy(update={"settings": settings})
        # The prompt and the tools are read from the job stores, so their files are not needed.
        targets = [
            target.header.settings.model_copy(update={"system": None, "tools": None})
            for target in layout.targets
        ]
        with closing(_open_pool(ray, layout.shape, targets)) as pool:
            return await _execute_sweep(
                layout, store, header, pool, await _load_embedder(header), listener
            )


async def resume_local_sweep(
    path: Path, changes: Mapping[str, Any], listener: ProgressListener
) -> RunRecord:
    """`cxsearch resume` for a sweep. Rejects one that was started on Ray."""
    if read_layout(directory := find_run_directory(path)).on_ray:
        raise UsageError(
            f"{directory} is a sweep that was started on Ray. Continue it with `cxsearch sweep "
            f"{directory} --ray ADDRESS`, or without --ray on this machine."
        )
    return await resume_sweep(directory, changes, None, listener)


def _open_pool(ray: str | None, options: SweepOptions, targets: Sequence[Settings]) -> WorkerPool:
    if not ray:
        return WorkerPool()
    return RayPool(ray, options, file_staging.collect_files(targets, options.files))


async def _load_embedder(header: Header) -> Embedder:
    """Merging requires the embedder, so it is loaded before any model call."""
    embedder = Embedder(header.settings.search.embedder)
    await asyncio.to_thread(embedder.embed_texts, ["ready"])
    return embedder


async def _build_layout(
    options: SweepOptions, targets: Sequence[Settings], pool: WorkerPool
) -> Layout:
    inspected = await (
        _inspect_on_worker(targets, pool) if pool.remote else inspect_targets(targets)
    )
    return build_layout(options, inspected, on_ray=pool.remote)


async def _inspect_on_worker(
    targets: Sequence[Settings], pool: WorkerPool
) -> Sequence[SweepTarget]:
    """Validating a model requires its key, which only the workers need to have."""
    cause = ""
    for _ in range(MAX_WORKER_LOSSES):
        try:
            async with aclosing(pool.stream_events(targets=tuple(targets))) as events:
                result = (await anext(events)).result
        except WorkerLostError as error:
            cause = str(error)
            continue
        if result and result.targets:
            return result.targets
        raise UsageError(f"On a worker: {result and result.message}")
    raise UsageError(f"No worker could start. Is cxsearch installed on every node? {cause}".strip())


async def _execute_sweep(
    layout: Layout,
    store: MergedStore,
    header: Header,
    pool: WorkerPool,
    embedder: Embedder,
    listener: ProgressListener,
) -> RunRecord:
    """Run until completion, an abort or Ctrl-C. The stop reason is recorded, not raised."""
    start_time, message, notes = monotonic(), "", list(header.notes)
    driver = Driver(layout, store.directory, header.settings, pool=pool, listener=listener)
    for trusted_header in (
        header,
        _with_layout(header, layout),
        *(t.header for t in layout.targets),
    ):
        trust.mark_trusted(trusted_header)
    try:
        store.save_header(header.model_copy(update={"stop_reason": None, "stop_message": ""}))
        reason = await _run_and_merge(driver, layout, store, embedder)
    except RunAbortedError as error:
        reason, message = error.reason, error.message
    except asyncio.CancelledError:
        command = "`cxsearch sweep RUN --ray ADDRESS`" if pool.remote else "`cxsearch resume`"
        reason, message = "interrupted", f"Continue with {command}."
        if task := asyncio.current_task():
            task.uncancel()
    try:
        notes += await merge_jobs(layout, store, embedder)
    except RunAbortedError as error:
        reason, message = error.reason, error.message
    header = header.model_copy(
        update={
            "stop_reason": reason,
            "stop_message": message,
            "seconds": header.seconds + monotonic() - start_time,
            "notes": tuple(dict.fromkeys([*notes, *driver.notes])),
        }
    )
    with suppress(RunAbortedError):  # on a full disk, the stop reason is still returned
        store.save_header(header)
    return replace(store.read_run(), header=header)


async def _run_and_merge(
    driver: Driver, layout: Layout, store: MergedStore, embedder: Embedder
) -> StopReason:
    """Merge periodically, so that a running or killed sweep can be read."""
    driver_task = asyncio.create_task(driver.run())
    try:
        while not driver_task.done():
            start_time = monotonic()
            await merge_jobs(layout, store, embedder)
            interval = max(
                MIN_MERGE_INTERVAL_SECONDS, (monotonic() - start_time) / MAX_MERGE_TIME_FRACTION
            )
            await asyncio.wait([driver_task], timeout=interval)
        return driver_task.result()
    finally:
        driver_task.cancel()
        await asyncio.gather(driver_task, return_exceptions=True)


def _with_layout(header: Header, layout: Layout) -> Header:
    """A header whose trust marker covers `layout`, so that editing any job invalidates it."""
    return header.model_copy(update={"started": layout.model_dump_json()})


def _require_trust(layout: Layout, run: RunRecord, listener: ProgressListener) -> None:
    resources = [*layout.shape.files, *trust.list_spec_resources(run.header.settings, ())]
    for job in layout.jobs:
        settings = layout.get_settings(job)
        resources += [
            *trust.list_model_resources(settings),
            *trust.list_spec_resources(settings, [job.record]),
        ]
    trust.require_trust(replace(run, header=_with_layout(run.header, layout)), resources, listener)
