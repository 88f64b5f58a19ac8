"""The worker process: reads one request from standard input and writes events."""

import asyncio
import os
import shutil
import sys
import threading
from collections.abc import Sequence
from contextlib import aclosing, closing
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from cxsearch.core.errors import RunAbortedError, UsageError
from cxsearch.runs import lifecycle
from cxsearch.runs.plan import make_plan
from cxsearch.runs.progress import Progress, ProgressListener
from cxsearch.runs.roles import ModelRoles
from cxsearch.runs.settings import Settings
from cxsearch.runs.spec_loader import load_specs
from cxsearch.runs.spec_run import JobOptions
from cxsearch.runs.store import DATABASE, Store
from cxsearch.runs.sweeps.layout import SweepTarget
from cxsearch.runs.sweeps.messages import (
    Assignment,
    StoreWrite,
    WorkerEvent,
    WorkerRequest,
    WorkerResult,
)


class DriverConnection(ProgressListener):
    """The pipe to the driver. The worker exits when it closes, so that no more calls are paid."""

    def __init__(self, scratch_directory: Path) -> None:
        self._scratch_directory = scratch_directory
        # Move the protocol to private descriptors, because user code may use stdin and stdout.
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._acknowledged = threading.Semaphore(0)
        self._progress: Progress | None = None

    def read_request(self) -> WorkerRequest:
        line = self._input.readline() or self._exit_process()
        threading.Thread(target=self._read_acknowledgements, daemon=True).start()
        return WorkerRequest.model_validate_json(line)

    def on_progress(self, progress: Progress) -> None:
        self._progress = progress

    def send_event(self, **fields: Any) -> None:
        """Send a `WorkerEvent` and block until the driver has stored it."""
        event, self._progress = WorkerEvent(progress=self._progress, **fields), None
        unwritten = memoryview(event.model_dump_json().encode() + b"\n")
        try:
            while unwritten:
                unwritten = unwritten[os.write(self._output, unwritten) :]
        except OSError:
            self._exit_process()
        self._acknowledged.acquire()

    def _read_acknowledgements(self) -> None:
        for _ in self._input:
            self._acknowledged.release()
        self._exit_process()

    def _exit_process(self) -> NoReturn:
        sys.stdout.flush()
        shutil.rmtree(self._scratch_directory, ignore_errors=True)
        os._exit(0)


class MirroredStore(Store):
    """A temporary copy of a job's store. The driver applies each write to the persistent one."""

    def __init__(self, directory: Path, connection: DriverConnection) -> None:
        super().__init__(directory)
        self._connection = connection

    def execute_write(self, sql: str, *values: Any) -> None:
        super().execute_write(sql, *values)
        self._connection.send_event(write=StoreWrite(sql=sql, values=values))


async def inspect_targets(targets: Sequence[Settings]) -> tuple[SweepTarget, ...]:
    """Validate each target's settings and build its plan, without a model call."""
    results = []
    for settings in targets:
        async with aclosing(ModelRoles(settings)) as roles:
            header = lifecycle.build_header(settings, roles)
            specs, records = await load_specs(header, roles, {})
            plan = make_plan(specs, records, roles, settings)
            results.append(SweepTarget(header=header, records=tuple(records), plan=plan))
    return tuple(results)


async def _run_assignment(
    assignment: Assignment, scratch_directory: Path, connection: DriverConnection
) -> WorkerResult:
    settings, shared_state = assignment.settings, assignment.shared_state
    (scratch_directory / DATABASE).write_bytes(assignment.database)
    with closing(MirroredStore(scratch_directory, connection)) as store:
        run = store.read_run()
        changes = {"reference": assignment.reference} | (
            {"state": shared_state.state} if shared_state else {}
        )
        run = replace(
            run,
            header=run.header.model_copy(update={"settings": settings}),
            specs=(run.specs[0].model_copy(update=changes),),
        )
        job = JobOptions(shared_state, lambda state: connection.send_event(shared_state=state))
        roles = ModelRoles(settings, spent=store.get_known_cost(), resuming=True)
        async with aclosing(roles):
            await roles.load_resources()
            header = (
                await lifecycle.execute_run(store, run, roles, {}, {}, connection, job)
            ).header
    return WorkerResult(reason=header.stop_reason, message=header.stop_message)


async def _handle_request(
    request: WorkerRequest, scratch_directory: Path, connection: DriverConnection
) -> WorkerResult:
    try:
        if request.version != (worker_version := version("cxsearch")):
            raise UsageError(
                f"A worker has cxsearch {worker_version}. Install {request.version} on every node."
            )
        if request.assignment:
            return await _run_assignment(request.assignment, scratch_directory, connection)
        return WorkerResult(targets=await inspect_targets(request.targets))
    except UsageError as error:
        return WorkerResult(message=str(error))
    except RunAbortedError as error:
        return WorkerResult(reason=error.reason, message=error.message)


def main() -> None:
    scratch_directory = Path(sys.argv[1])
    connection = DriverConnection(scratch_directory)
    connection.send_event(
        result=asyncio.run(
            _handle_request(connection.read_request(), scratch_directory, connection)
        )
    )


if __name__ == "__main__":
    main()
