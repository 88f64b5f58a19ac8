"""Measures the time to render the report and load it in Chromium, by trial count.

    .venv/bin/python -m benchmarks.report_speed [TRIALS ...]

The trials are synthetic: half from a 50-rule audit, 30% failures, about 90 words each.
"""

import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from playwright.sync_api import Browser, sync_playwright

from cxsearch.report.page import render_page
from tests.support.records import make_large_run

REPEATS = 5
WAIT_FOR_PAINT = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def measure_load_time(browser: Browser, path: Path) -> tuple[float, float]:
    """Return the wall-clock and CPU seconds until the first paint of the finished page."""
    page = browser.new_page()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    start = perf_counter()
    page.goto(path.as_uri(), timeout=0)
    page.evaluate(WAIT_FOR_PAINT)
    elapsed = perf_counter() - start
    metrics = {m["name"]: m["value"] for m in devtools.send("Performance.getMetrics")["metrics"]}
    assert page.evaluate("'ready' in document.documentElement.dataset")
    page.close()
    return elapsed, metrics["TaskDuration"]


def main(sizes: list[int]) -> None:
    with sync_playwright() as driver, TemporaryDirectory() as directory:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        path = Path(directory) / "report.html"
        print("| Trials | File, MB | Write, CPU s | Open, s | Open, CPU s |\n|---|---|---|---|---|")
        for size in sizes:
            run = make_large_run(size)
            start = process_time()
            path.write_text("".join(render_page(run)), "utf-8")
            write_cpu = process_time() - start
            times = [measure_load_time(browser, path) for _ in range(REPEATS)]
            load_seconds, load_cpu = map(median, zip(*times, strict=True))
            megabytes = path.stat().st_size / 1e6
            timings = f"{write_cpu:.1f} | {load_seconds:.1f} | {load_cpu:.2f} |"
            print(f"| {size:,} | {megabytes:.1f} | {timings}")


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [100, 10_000, 100_000])
