"""Scheduling of a sweep's jobs on workers, within its cost and concurrency caps."""

import asyncio
import shutil
from contextlib import aclosing, closing
from dataclasses import dataclass
from pathlib import Path

from cxsearch.core.errors import COMPLETED_REASONS, RunAbortedError, StopReason
from cxsearch.runs.progress import Progress, ProgressListener
from cxsearch.runs.settings import Settings
from cxsearch.runs.spec_run import SharedState
from cxsearch.runs.store import Store
from cxsearch.runs.sweeps.concurrency import ConcurrencyAllocator
from cxsearch.runs.sweeps.layout import Job, Layout
from cxsearch.runs.sweeps.messages import Assignment, WorkerResult
from cxsearch.runs.sweeps.pools import WorkerLostError, WorkerPool
from cxsearch.runs.sweeps.stores import JobStore, read_job_totals, write_run_file

SHARED_STATE_FILE = "ground.json"
MAX_WORKER_LOSSES = 3  # consecutive workers of one job that completed no call
MIN_COST_USD = 1e-12  # `max_cost` must be positive


@dataclass
class JobStatus:
    """The state of a job. `reason`, `calls` and `spent` are read from its store."""

    job: Job
    reason: StopReason | None = None
    calls: int = 0
    spent: float = 0
    cost_cap: float = 0  # while the job runs, the upper bound on `spent`
    losses: int = 0
    cost_exhausted: bool = False  # its share of `max_cost` is spent
    progress: Progress | None = None

    @property
    def done(self) -> bool:
        return self.reason in COMPLETED_REASONS


class Driver:
    """Invariant: the cost so far plus the reservations of running jobs is at most `max_cost`."""

    def __init__(
        self,
        layout: Layout,
        directory: Path,
        settings: Settings,
        *,
        pool: WorkerPool,
        listener: ProgressListener,
    ) -> None:
        self._layout, self._directory, self._max_cost = layout, directory, settings.max_cost
        self._pool, self._listener = pool, listener
        self._allocator = ConcurrencyAllocator(layout, settings.concurrency, remote=pool.remote)
        self._statuses = [self._read_status(job) for job in layout.jobs]
        self._budget = sum(job.record.budget for job in layout.jobs)
        self._running: dict[asyncio.Task[WorkerResult], JobStatus] = {}
        self._target_errors: dict[int, RunAbortedError] = {}  # by target index
        self._changed = asyncio.Event()
        self.notes: list[str] = []

    async def run(self) -> StopReason:
        """Run all jobs. Raises `RunAbortedError` if any could not be completed."""
        try:
            while self._start_jobs():
                await self._changed.wait()
                self._changed.clear()
                for task in [task for task in self._running if task.done()]:
                    self._handle_job_end(self._running.pop(task), task)
        finally:
            for task in self._running:
                task.cancel()
            await asyncio.gather(*self._running, return_exceptions=True)
        for error in self._target_errors.values():
            raise error
        return "budget" if any(s.reason == "budget" for s in self._statuses) else "exhausted"

    def _start_jobs(self) -> bool:
        """Start every job that is eligible. Returns whether any job is running."""
        running_numbers = {status.job.number for status in self._running.values()}
        waiting = [
            s
            for s in self._statuses
            if not (
                s.done or s.job.number in running_numbers or s.job.target in self._target_errors
            )
        ]
        for status in waiting[:]:
            running = (other.job for other in self._running.values())
            if (
                not status.cost_exhausted
                and self._allocator.can_start(status.job, running)
                and self._has_shared_state(status.job)
            ):
                self._start_job(
                    status,
                    self._estimate_remaining_cost(status)
                    / sum(map(self._estimate_remaining_cost, waiting)),
                )
                waiting.remove(status)
        # One job at a time gets all that the other jobs left of `max_cost`, so none is unused.
        if not self._running and (exhausted := [s for s in waiting if s.cost_exhausted]):
            self._start_job(exhausted[0], 1)
        return bool(self._running)

    def _start_job(self, status: JobStatus, share: float) -> None:
        reserved_cost = sum(max(s.spent, s.cost_cap) for s in self._statuses)
        status.cost_cap = status.spent + share * max(0, (self._max_cost or 0) - reserved_cost)
        task = asyncio.create_task(self._run_job(status))
        task.add_done_callback(lambda _: self._changed.set())
        self._running[task] = status

    def _handle_job_end(self, status: JobStatus, task: asyncio.Task[WorkerResult]) -> None:
        job, stored = status.job, self._read_status(status.job)
        status.losses = 0 if stored.calls > status.calls else status.losses
        status.reason, status.calls, status.spent = stored.reason, stored.calls, stored.spent
        status.cost_cap = 0
        try:
            result = task.result()
        except WorkerLostError as error:
            status.losses += 1
            self.notes.append(
                f"Job {job.number} ({job.label}) lost its worker after {stored.calls:,} calls. Any "
                "calls in flight are not in the totals."
            )
            if status.losses >= MAX_WORKER_LOSSES:
                cause = f"{status.losses} consecutive workers were lost. {error}".strip()
                self._abort_target(job, "errors", f"{cause} See their output, then resume.")
            return
        if result.reason == "max_cost" and status.cost_exhausted:
            spent = sum(s.spent for s in self._statuses)
            raise RunAbortedError(
                "max_cost",
                f"${spent:.4f} is spent, and the next call could exceed the cap of "
                f"${self._max_cost:g}. Raise --max-cost to continue.",
            )
        if result.reason == "max_cost":
            status.cost_exhausted = True
        elif not status.done:
            self._abort_target(job, result.reason or "errors", result.message)
        self._report_progress()

    def _abort_target(self, job: Job, reason: StopReason, message: str) -> None:
        self._target_errors.setdefault(
            job.target, RunAbortedError(reason, f"{job.label}: {message}")
        )

    async def _run_job(self, status: JobStatus) -> WorkerResult:
        job = status.job
        path = self._get_shared_state_path(job)
        shared_state = SharedState.model_validate_json(path.read_bytes()) if path.exists() else None
        changes: dict[str, object] = {
            "concurrency": self._allocator.get_concurrency(job),
            "max_cost": self._max_cost and max(status.cost_cap, MIN_COST_USD),
        }
        if shared_state and job.number != job.lead:
            changes["level"] = shared_state.level
        with closing(self._open_job_store(job)) as store:
            assignment = Assignment(
                settings=self._layout.get_settings(job).model_copy(update=changes),
                reference=job.record.reference,
                database=store.serialize_database(),
                shared_state=shared_state,
            )
            async with aclosing(self._pool.stream_events(assignment=assignment)) as events:
                async for event in events:
                    if event.write:
                        store.apply_write(event.write)
                    if event.shared_state:
                        self._save_shared_state(path, event.shared_state)
                    if event.progress:
                        status.progress = event.progress
                        self._report_progress()
                    if event.result:
                        return event.result
        raise WorkerLostError

    def _open_job_store(self, job: Job) -> JobStore:
        directory = job.get_directory(self._directory)
        if not directory.exists():
            # Created under a temporary name, so that a kill leaves a complete run or none.
            temporary, header = (
                directory.with_suffix(".new"),
                self._layout.targets[job.target].header,
            )
            shutil.rmtree(temporary, ignore_errors=True)
            header = header.model_copy(update={"settings": self._layout.get_settings(job)})
            Store.create_run(temporary, header, [job.record]).close()
            temporary.rename(directory)
        return JobStore(directory)

    def _save_shared_state(self, path: Path, shared_state: SharedState) -> None:
        write_run_file(path, shared_state.model_dump_json())
        self._changed.set()

    def _get_shared_state_path(self, job: Job) -> Path:
        return self._layout.jobs[job.lead].get_directory(self._directory) / SHARED_STATE_FILE

    def _has_shared_state(self, job: Job) -> bool:
        return job.number == job.lead or self._get_shared_state_path(job).exists()

    def _estimate_remaining_cost(self, status: JobStatus) -> float:
        remaining_calls = max(1, status.job.record.budget - status.calls)
        return remaining_calls * max(self._layout.estimate_call_cost(status.job), MIN_COST_USD)

    def _read_status(self, job: Job) -> JobStatus:
        totals = read_job_totals(job.get_directory(self._directory))
        return JobStatus(job, totals.reason, totals.calls, totals.spent)

    def _report_progress(self) -> None:
        """The failure count is an upper bound: duplicates across jobs are removed by the merge."""
        statuses = self._statuses
        snapshots = [s.progress for s in statuses if s.progress]
        self._listener.on_progress(
            Progress(
                "sweep",
                f"{sum(s.done for s in statuses)} of {len(statuses)} jobs done, unmerged",
                sum(max(s.calls, s.progress.calls if s.progress else 0) for s in statuses),
                self._budget,
                sum(progress.failures for progress in snapshots),
                sum(progress.cells for progress in snapshots),
            )
        )
