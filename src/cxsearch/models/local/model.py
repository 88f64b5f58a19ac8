"""The async interface of a local model, which batches requests for a worker thread."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from cxsearch.core.chat import Reply, Request
from cxsearch.models.local.loader import require_extra

if TYPE_CHECKING:
    from cxsearch.models.local.runtime import LocalRuntime

# A batch starts once no request has arrived for `DEBOUNCE_SECONDS` plus this many event loop
# iterations. The iterations let chained awaits enqueue their requests even if a blocked event loop
# consumed the delay.
DEBOUNCE_SECONDS = 0.005
DEBOUNCE_LOOP_ITERATIONS = 32

type PendingRequest = tuple[Request, asyncio.Future[Reply]]


class LocalModel:
    """A chat model from the Hugging Face Hub or a directory, loaded on first use.

    Concurrent requests form a batch in arrival order. Their futures are resolved together and in
    that order, so the callers' subsequent behaviour does not depend on timing.
    """

    def __init__(self, name: str, batch_size: int = 32) -> None:
        if batch_size < 1:
            raise ValueError(f"batch_size must be at least 1, not {batch_size}.")
        self.name = name
        self.batch_size = batch_size
        self._runtime: LocalRuntime | None = None
        self._executor: ThreadPoolExecutor | None = None
        self._pending: list[PendingRequest] = []
        self._batch_task: asyncio.Task[None] | None = None

    async def load_resources(self) -> None:
        """Load the model, or raise a `UsageError` that explains how to obtain it."""
        if self._runtime is None:
            await asyncio.wrap_future(self._get_executor().submit(self._load_runtime))

    async def complete(self, request: Request) -> Reply:
        future: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._pending.append((request, future))
        if self._batch_task is None or self._batch_task.done():
            self._batch_task = asyncio.create_task(self._process_queue())
        return await future

    async def aclose(self) -> None:
        """Cancel pending requests and release the model's memory."""
        if self._batch_task is not None:
            self._batch_task.cancel()
            await asyncio.wait([self._batch_task])
        self._cancel_pending()
        if self._executor is not None:
            self._executor.shutdown(wait=False, cancel_futures=True)
        self._runtime = self._executor = self._batch_task = None

    def _get_executor(self) -> ThreadPoolExecutor:
        if self._executor is None:
            self._executor = ThreadPoolExecutor(1, "cxsearch-local")
        return self._executor

    def _load_runtime(self) -> LocalRuntime:
        if self._runtime is None:
            with require_extra():
                from cxsearch.models.local.runtime import LocalRuntime

                self._runtime = LocalRuntime(self.name)
        return self._runtime

    async def _process_queue(self) -> None:
        try:
            while self._pending:
                await self._debounce_requests()
                self._pending = [item for item in self._pending if not item[1].done()]
                if batch := self._pending[: self.batch_size]:
                    await self._run_batch(batch)
                    del self._pending[: len(batch)]
        finally:
            self._cancel_pending()

    def _cancel_pending(self) -> None:
        for _, future in self._pending:
            future.cancel()
        self._pending = []

    async def _debounce_requests(self) -> None:
        pending_count = 0
        while pending_count != len(self._pending):
            pending_count = len(self._pending)
            await asyncio.sleep(DEBOUNCE_SECONDS)
            for _ in range(DEBOUNCE_LOOP_ITERATIONS):
                await asyncio.sleep(0)

    async def _run_batch(self, batch: list[PendingRequest]) -> None:
        requests, futures = zip(*batch, strict=True)

        def generate_replies() -> list[Reply]:
            return self._load_runtime().generate_replies(
                requests, lambda: all(f.done() for f in futures)
            )

        try:
            replies = await asyncio.wrap_future(self._get_executor().submit(generate_replies))
        except Exception as error:
            for future in futures:
                if not future.done():
                    future.set_exception(error)
        else:
            for future, reply in zip(futures, replies, strict=True):
                if not future.done():
                    future.set_result(reply)
