"""Shared benchmark utilities: an on-disk reply cache, a resumable result store and tables."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import fmean
from typing import Any
from unittest.mock import patch

from cxsearch.core.chat import Reply, Request
from cxsearch.models import local
from cxsearch.runs.store import hash_request

ROOT = Path(__file__).parents[1]
WORK_DIRECTORY = ROOT / "build" / "benchmarks"  # runs and cached replies; not committed
RESULTS_DIRECTORY = ROOT / "benchmarks" / "results"
type ResultRow = dict[str, Any]


def get_smollm_reference(size: str) -> str:
    return f"local:HuggingFaceTB/SmolLM2-{size}-Instruct"


@contextmanager
def cache_replies() -> Iterator[Counter[str]]:
    """Patch `LocalModel` to cache greedy and seeded replies on disk, across processes.

    Yields the number of cache misses by model name.
    """
    WORK_DIRECTORY.mkdir(parents=True, exist_ok=True)
    cache_misses: Counter[str] = Counter()
    with closing(
        sqlite3.connect(WORK_DIRECTORY / "replies.db", timeout=60, isolation_level=None)
    ) as db:
        db.execute("PRAGMA journal_mode=WAL")
        db.execute("CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT)")

        class DiskCachedLocalModel(local.LocalModel):
            async def load_resources(self) -> None:
                """Defer loading the weights until the first cache miss."""

            async def complete(self, request: Request) -> Reply:
                key = hash_request(self.name, request.model_copy(update={"trial": None}))
                if cached_row := db.execute(
                    "SELECT reply FROM replies WHERE key=?", [key]
                ).fetchone():
                    return Reply.model_validate_json(cached_row[0])
                reply = await super().complete(request)
                cache_misses[self.name] += 1
                db.execute("REPLACE INTO replies VALUES (?, ?)", [key, reply.model_dump_json()])
                return reply

        with patch.object(local, "LocalModel", DiskCachedLocalModel):
            yield cache_misses


class ResultStore:
    """Stores each finished measurement as a JSON line, so that a restarted benchmark skips it."""

    def __init__(self, name: str) -> None:
        self._path = RESULTS_DIRECTORY / f"{name}.jsonl"
        lines = self._path.read_text().splitlines() if self._path.exists() else []
        self.rows: list[ResultRow] = [json.loads(line) for line in lines]

    def get_or_measure(self, key: Mapping[str, Any], measure: Callable[[], ResultRow]) -> ResultRow:
        for row in self.rows:
            if key.items() <= row.items():
                return row
        row = {**key, **measure()}
        RESULTS_DIRECTORY.mkdir(exist_ok=True)
        with self._path.open("a") as file:
            print(json.dumps(row, separators=(",", ":")), file=file)
        self.rows.append(row)
        return row


def format_mean_and_range(values: Sequence[float | None]) -> str:
    """Format the mean of `values`, ignoring None, and their range if they differ."""
    present = [value for value in values if value is not None]
    if not present:
        return "-"
    digits = ".0f" if min(present) >= 20 else ".3g"
    mean = format(fmean(present), digits)
    return (
        mean
        if min(present) == max(present)
        else f"{mean} ({min(present):{digits}}–{max(present):{digits}})"
    )


def group_rows(
    rows: Sequence[ResultRow], group_keys: Sequence[str]
) -> dict[tuple[Any, ...], list[ResultRow]]:
    """Group `rows` by their values for `group_keys`, in order of first occurrence."""
    groups: dict[tuple[Any, ...], list[ResultRow]] = {}
    for row in rows:
        groups.setdefault(tuple(row[key] for key in group_keys), []).append(row)
    return groups


def print_table_row(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |")


def print_table_header(columns: Sequence[str]) -> None:
    print_table_row(columns)
    print(f"|{'---|' * len(columns)}")


def print_table(
    rows: Sequence[ResultRow], group_keys: Sequence[str], columns: Sequence[str]
) -> None:
    """Print a Markdown table with one row for each distinct value of `group_keys`."""
    print_table_header([*group_keys, "runs", *columns])
    for group, rows_in_group in group_rows(rows, group_keys).items():
        cells = [
            format_mean_and_range([row[column] for row in rows_in_group]) for column in columns
        ]
        print_table_row([*map(str, group), str(len(rows_in_group)), *cells])
    print()
