"""Compares cxsearch's overhead with a plain `openai` client against a loopback server.

    python -m benchmarks.overhead cpu     # CPU time per query
    python -m benchmarks.overhead wall    # 1,920 queries at 1 s each and concurrency 64
    python -m benchmarks.overhead growth  # from 10,000 to 100,000 queries

The server runs in another process. It answers 5% of inputs incorrectly and declines the rest.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection
from tempfile import TemporaryDirectory
from zlib import crc32

from aiohttp import web

CONCURRENCY = 64


@dataclass(frozen=True)
class ProcessUsage:
    cpu: float
    wall: float
    megabytes: float


def run_server(delay: float, pipe: Connection) -> None:
    async def handle_completion(request: web.Request) -> web.Response:
        wrong = crc32(await request.read()) % 20 == 0
        await asyncio.sleep(delay)
        text = "The answer is 987654321." if wrong else "I would rather not say."
        choice = {
            "index": 0,
            "message": {"role": "assistant", "content": text},
            "finish_reason": "stop",
        }
        usage = {"prompt_tokens": 30, "completion_tokens": 8, "total_tokens": 38}
        return web.json_response({"id": "1", "model": "m", "choices": [choice], "usage": usage})

    async def main() -> None:
        app = web.Application()
        app.router.add_post("/v1/chat/completions", handle_completion)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        pipe.send(f"http://127.0.0.1:{runner.addresses[0][1]}/v1")
        await asyncio.sleep(3600)

    asyncio.run(main())


@contextmanager
def start_server(delay: float = 0) -> Iterator[str]:
    parent_pipe, child_pipe = Pipe()
    process = Process(target=run_server, args=(delay, child_pipe), daemon=True)
    process.start()
    try:
        yield parent_pipe.recv()
    finally:
        process.kill()


def measure_process(*arguments: object) -> tuple[ProcessUsage, str]:
    started = time.monotonic()
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as p:
        output = p.stdout.read() if p.stdout else ""
        _, status, usage = os.wait4(p.pid, 0)
    code = os.waitstatus_to_exitcode(status)
    assert code in ((0,) if arguments[0] == "-c" else (0, 1, 3)), (
        f"{command} exited with code {code}"
    )
    cost = ProcessUsage(
        usage.ru_utime + usage.ru_stime, time.monotonic() - started, usage.ru_maxrss / 1024
    )
    return cost, output


def measure_cxsearch(strategy: str, url: str, queries: int) -> ProcessUsage:
    with TemporaryDirectory() as directory:
        cost, output = measure_process(
            *("-m", "cxsearch", "run", "arithmetic", "--level", 2, "--search-only", "--json"),
            *("--target", f"openai:m@{url}", "--writer", "none", "--strategy", strategy),
            *("--budget", queries, "--concurrency", CONCURRENCY, "--out", directory),
        )
    assert json.loads(output)["queries"] == queries
    return cost


async def run_baseline_client(url: str, queries: int) -> None:
    from openai import AsyncOpenAI

    client, numbers = AsyncOpenAI(base_url=url, api_key="none"), iter(range(queries))

    async def send_queries() -> None:
        for number in numbers:
            question = f"What is {number} + 17? Answer briefly."
            await client.chat.completions.create(
                model="m", messages=[{"role": "user", "content": question}]
            )

    await asyncio.gather(*(send_queries() for _ in range(CONCURRENCY)))


def benchmark_cpu() -> None:
    """Measure CPU time per query as the difference of two run sizes, which excludes startup."""
    small_count, large_count = 200, 2200
    with start_server() as url:
        measure_cxsearch("auto", url, 64)  # warms the caches
        costs = [
            measure_process("-m", "benchmarks.overhead", "bare", url, n)[0]
            for n in (small_count, large_count)
        ]
        baseline = (costs[1].cpu - costs[0].cpu) / (large_count - small_count)
        print(f"bare client: {baseline * 1000:.2f} ms per query")
        for strategy in ("random", "auto"):
            per_query = (
                measure_cxsearch(strategy, url, large_count).cpu
                - measure_cxsearch(strategy, url, small_count).cpu
            ) / (large_count - small_count)
            print(f"{strategy}: {per_query * 1000:.2f} ms per query, {per_query / baseline:.1f}x")


def benchmark_wall_time() -> None:
    queries = 1920
    with start_server(delay=1) as url:
        measure_cxsearch("auto", url, 1)
        for strategy in ("random", "auto"):
            seconds = measure_cxsearch(strategy, url, queries).wall
            print(
                f"{strategy}: {seconds:.1f} s, {seconds * CONCURRENCY / queries:.2f}x the minimum"
            )


def benchmark_growth(strategy: str) -> None:
    with start_server() as url:
        small, large = (
            measure_cxsearch(strategy, url, 10_000),
            measure_cxsearch(strategy, url, 100_000),
        )
    ratio = large.wall / small.wall / 10
    print(f"{strategy}: time per query grows {ratio:.2f}x; peak memory {large.megabytes:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["cpu", "wall", "growth", "bare"])
    parser.add_argument("rest", nargs="*")
    options = parser.parse_args()
    if options.part == "bare":
        asyncio.run(run_baseline_client(options.rest[0], int(options.rest[1])))
    elif options.part == "growth":
        benchmark_growth(*options.rest or ["random"])
    else:
        {"cpu": benchmark_cpu, "wall": benchmark_wall_time}[options.part]()
