"""Running coroutines from synchronous code, also inside a running event loop (a notebook)."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any


def run_blocking[T](coroutine: Coroutine[Any, Any, T]) -> T:
    """Run `coroutine` to completion. Ctrl-C cancels it, which leaves a run resumable."""
    if asyncio._get_running_loop() is None:
        return asyncio.run(coroutine)
    task_future: Future[asyncio.Task[T]] = Future()

    async def run_task() -> T:
        task = asyncio.create_task(coroutine)
        task_future.set_result(task)
        return await task

    with ThreadPoolExecutor(1) as executor:
        result = executor.submit(asyncio.run, run_task())
        try:
            return result.result()
        except KeyboardInterrupt:
            task = task_future.result()
            task.get_loop().call_soon_threadsafe(task.cancel)
            return result.result()
