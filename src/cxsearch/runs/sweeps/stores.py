"""A sweep's stores: one for each job, and one for the merged run."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from cxsearch.core.errors import RunAbortedError, StopReason
from cxsearch.core.files import write_private_file
from cxsearch.core.trial import Trial
from cxsearch.runs.record import Header, SpecRecord
from cxsearch.runs.store import DATABASE, LAST_ID_QUERY, Store, open_read_only
from cxsearch.runs.sweeps.messages import StoreWrite

JOURNAL_COLUMNS = (
    "trial + ?, step, role, model, request_hash, abandoned, input_tokens, output_tokens,"
    " estimated, cost_usd, response"
)


class JobStore(Store):
    """The driver's persistent copy of a job's run."""

    def serialize_database(self) -> bytes:
        return self._db.serialize()

    def apply_write(self, write: StoreWrite) -> None:
        self.execute_write(write.sql, *write.values)


class MergedStore(Store):
    @contextmanager
    def replace_content(self) -> Iterator[None]:
        """Clear the store for refilling, in one transaction: readers see old or new content."""
        self.execute_write("BEGIN")
        try:
            for table in ("specs", "trials", "rule_findings", "journal"):
                self.execute_write(f"DELETE FROM {table}")
            yield
            self.execute_write("COMMIT")
        finally:
            with suppress(sqlite3.Error):
                self._db.execute("ROLLBACK")

    def add_spec(
        self, spec: SpecRecord, trials: Sequence[Trial], jobs: Sequence[tuple[Path, int]]
    ) -> None:
        """`jobs` are the directories that `trials` come from, each with the offset of its ids."""
        self.save_spec(spec)
        trial_ids = {trial.id for trial in trials}
        for directory, offset in jobs:
            with open_read_only(directory) as db:
                for row in db.execute(
                    f"SELECT {JOURNAL_COLUMNS} FROM journal ORDER BY id", [offset]
                ):
                    self.execute_write(f"INSERT INTO journal VALUES (NULL{', ?' * len(row)})", *row)
                # Copied as stored, so that they keep referring to the journal.
                for trial_id, transcript in db.execute(
                    "SELECT id + ?, transcript FROM trials WHERE finished", [offset]
                ):
                    if trial_id in trial_ids:
                        sql = "INSERT INTO trials VALUES (?, ?, 1, '', ?)"
                        self.execute_write(sql, trial_id, spec.name, transcript)
        for trial in trials:
            self.save_trial(trial)


@dataclass(frozen=True)
class JobTotals:
    reason: StopReason | None = None
    calls: int = 0  # target calls
    spent: float = 0
    last_trial: int = 0


def read_job_totals(directory: Path) -> JobTotals:
    if not (directory / DATABASE).exists():
        return JobTotals()
    with open_read_only(directory) as db:
        header, calls, spent, last_trial = db.execute(
            "SELECT (SELECT json FROM header), total(role = 'target'), total(cost_usd),"
            f" ({LAST_ID_QUERY}) FROM journal"
        ).fetchone()
        return JobTotals(
            Header.model_validate_json(header).stop_reason, int(calls), spent, last_trial
        )


def write_run_file(path: Path, text: str) -> None:
    try:
        write_private_file(path, text)
    except OSError as error:
        message = f"{path} could not be written: {error.strerror}. Free some space, then resume."
        raise RunAbortedError("storage", message) from None
