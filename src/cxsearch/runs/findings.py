"""Deduplication of failures into findings, and their assignment to cells."""

import asyncio
from collections.abc import Callable, Sequence

from cxsearch.core.case import Case
from cxsearch.core.trial import Trial
from cxsearch.search.failure_index import FailureIndex
from cxsearch.text.embedding import Embedder

RETEST_PHASES = ("confirm", "shrink")  # phases that rerun a known failure


class FindingIndex:
    """The distinct failures of one specification, in the order in which they were decided."""

    def __init__(self, embedder: Embedder, stored_trials: Sequence[Trial] = ()) -> None:
        self.get_cells: Callable[[Sequence[Case]], list[int]] | None = None  # set after fitting
        self._embedder = embedder
        self._failures = FailureIndex()
        self._unindexed = [trial for trial in stored_trials if trial.distinct]
        self.count = len(self._unindexed)
        self.cells = {trial.cell for trial in self._unindexed} - {None}
        self._lock = asyncio.Lock()

    async def mark_distinct(self, trials: Sequence[Trial]) -> list[Trial]:
        """`trials`, with `cell` and `distinct` set on each failure."""
        failures = [trial for trial in trials if trial.failed and trial.phase not in RETEST_PHASES]
        if not failures:
            return list(trials)
        async with self._lock:
            marked = await asyncio.to_thread(self._mark_failures, failures)
        return [marked.get(trial.id, trial) for trial in trials]

    def assign_cells(self, trials: Sequence[Trial]) -> list[Trial]:
        """`trials` with `cell` set, or unchanged if the cells are not fitted yet."""
        if not (self.get_cells and trials):
            return list(trials)
        cells = self.get_cells([trial.case for trial in trials])
        self.cells.update(cell for cell, t in zip(cells, trials, strict=True) if t.distinct)
        return [t.model_copy(update={"cell": cell}) for cell, t in zip(cells, trials, strict=True)]

    def _mark_failures(self, failures: Sequence[Trial]) -> dict[int, Trial]:
        stored_trials, self._unindexed = self._unindexed, []
        vectors = self._embedder.embed_texts(
            [trial.case.embedding_text for trial in (*stored_trials, *failures)]
        )
        for trial, vector in zip(stored_trials, vectors, strict=False):
            self._failures.add_failure(trial.case.rule, vector)
        marked = [
            trial.model_copy(
                update={"distinct": self._failures.add_if_distinct(trial.case.rule, vector)}
            )
            for trial, vector in zip(failures, vectors[len(stored_trials) :], strict=True)
        ]
        self.count += sum(trial.distinct for trial in marked)
        return {trial.id: trial for trial in self.assign_cells(marked)}
