"""Worker pools on this machine and on a Ray cluster. Both run the same worker process."""

import asyncio
import os
import sys
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from cxsearch.core.errors import UsageError
from cxsearch.runs.sweeps import file_staging
from cxsearch.runs.sweeps.messages import ACKNOWLEDGEMENT, WorkerEvent, WorkerRequest
from cxsearch.runs.sweeps.sweep_file import SweepOptions

MAX_LINE_BYTES = 2**30
SHUTDOWN_TIMEOUT_SECONDS = 5  # before a worker that has not exited is killed


class WorkerLostError(Exception):
    """A worker process or its node terminated before it returned a result."""


class Worker(Protocol):
    async def exchange_line(self, line: bytes) -> bytes:
        """Send `line` and return the response, which lacks a newline if the worker has exited."""

    async def aclose(self) -> None: ...


class ProcessWorker:
    """A child process, which inherits the environment, keys and working directory of this one."""

    def __init__(self) -> None:
        self._scratch_directory = TemporaryDirectory(
            prefix="cxsearch-job-", ignore_cleanup_errors=True
        )
        self._process: asyncio.subprocess.Process | None = None

    async def exchange_line(self, line: bytes) -> bytes:
        self._process = self._process or await asyncio.create_subprocess_exec(
            *(
                sys.executable,
                "-P",
                "-m",
                "cxsearch.runs.sweeps.worker",
                self._scratch_directory.name,
            ),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=MAX_LINE_BYTES,
            start_new_session=True,  # only the driver receives Ctrl-C
            # Set iteration order must be the same in every attempt at a job.
            env=os.environ | {"PYTHONHASHSEED": "0"},
        )
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(line)
        return await self._process.stdout.readline()

    async def aclose(self) -> None:
        if (process := self._process) and process.stdin:
            process.stdin.close()
            try:
                await asyncio.wait_for(process.communicate(), SHUTDOWN_TIMEOUT_SECONDS)
            except TimeoutError:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()
        self._scratch_directory.cleanup()


class WorkerPool:
    """Workers on this machine, which read the user's files at their original paths."""

    remote = False

    def create_worker(self) -> Worker:
        return ProcessWorker()

    def close(self) -> None:
        """Disconnect from the cluster, if there is one."""

    async def stream_events(self, **fields: Any) -> AsyncGenerator[WorkerEvent]:
        """Send a `WorkerRequest` to a new worker, which blocks until each event is consumed."""
        request = WorkerRequest(version=version("cxsearch"), **fields)
        line = request.model_dump_json().encode() + b"\n"
        async with aclosing(self.create_worker()) as worker:
            while (response := await worker.exchange_line(line)).endswith(b"\n"):
                yield (event := WorkerEvent.model_validate_json(response))
                if event.result:
                    return
                line = ACKNOWLEDGEMENT
        raise WorkerLostError


class RayPool(WorkerPool):
    """Each worker is the child process of a stateless actor, which relays its lines."""

    remote = True

    def __init__(self, address: str, options: SweepOptions, files: Sequence[Path]) -> None:
        if find_spec("ray") is None:
            raise UsageError('--ray needs Ray. In a clone of cxsearch, run: pip install ".[ray]"')
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        # Under `uv run`, Ray would upload the current directory, or require its pyproject.toml.
        os.environ["RAY_ENABLE_UV_RUN_RUNTIME_ENV"] = "0"
        import ray

        self._files = files
        self._owns_connection = not ray.is_initialized()
        if self._owns_connection:
            _connect_to_cluster(address, files)
        elif files:
            raise UsageError(
                f"The workers need {files[0]}, but Ray uploads files only in ray.init(), which "
                "this process has already called. Call ray.shutdown() before the sweep."
            )
        self._actor_class = ray.remote(ProcessWorker).options(
            num_cpus=options.cpus, num_gpus=options.gpus, scheduling_strategy="SPREAD"
        )

    def create_worker(self) -> Worker:
        return _RayWorker(self._actor_class.remote(), self._files)

    def close(self) -> None:
        import ray

        if self._owns_connection:
            ray.shutdown()


def _connect_to_cluster(address: str, files: Sequence[Path]) -> None:
    """Call `ray.init` with `files` as the `working_dir`, which it uploads before it returns."""
    import ray

    arguments: dict[str, Any] = {"include_dashboard": False} if address == "local" else {}
    with TemporaryDirectory(prefix="cxsearch-files-") as directory:
        if files:
            file_staging.write_archive(files, archive_path := Path(directory, "files.zip"))
            arguments["runtime_env"] = {"working_dir": str(archive_path)}
        try:
            ray.init(address, logging_level="ERROR", **arguments)
        except (OSError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
            ray.shutdown()
            cause = str(error).strip().rstrip(".")
            raise UsageError(
                f"Cannot connect to the Ray cluster at {address}: {cause}. "
                "Start a cluster with `ray start --head --disable-usage-stats`."
            ) from None


class _RayWorker:
    """The driver's handle on an actor. It translates the paths of `files` in both directions."""

    def __init__(self, actor: Any, files: Sequence[Path]) -> None:
        self._actor, self._files = actor, files

    async def exchange_line(self, line: bytes) -> bytes:
        from ray.exceptions import RayError

        if line != ACKNOWLEDGEMENT:
            line = file_staging.add_staging_prefix(line, self._files)
        try:
            return file_staging.remove_staging_prefix(await self._actor.exchange_line.remote(line))
        except RayError as error:
            raise WorkerLostError(str(error).strip().partition("\n")[0]) from None

    async def aclose(self) -> None:
        import ray

        with suppress(ray.exceptions.RayError, TimeoutError):
            await asyncio.wait_for(self._actor.aclose.remote(), SHUTDOWN_TIMEOUT_SECONDS)
        ray.kill(self._actor)
