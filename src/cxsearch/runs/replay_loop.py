"""The replay loop: reruns recorded cases until the status of each is determined."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Sequence

from cxsearch.core.rates import Rate
from cxsearch.core.trial import Proposal, Trial
from cxsearch.runs.record import ReplayEntry, RunRecord
from cxsearch.runs.runner import Runner
from cxsearch.runs.store import Store

SIGNIFICANCE_LEVEL = 0.05
MAX_UNDECIDED = 2  # undecided trials, after which a case is not retried


def count_required_passes(before: Rate) -> int:
    """The number of consecutive passes that an unchanged target gives with probability <= 5%.

    The probability is averaged over the posterior of the failure rate, given `before` and a
    uniform prior. The result is 5 for a failure seen once, 2 for 11 of 11, and 40 for 1 of 11.
    """
    passes, probability = 0, 1.0
    while before.k and probability > SIGNIFICANCE_LEVEL:
        probability *= (before.n - before.k + 1 + passes) / (before.n + 2 + passes)
        passes += 1
    return max(1, passes)


def get_max_calls(entry: ReplayEntry) -> int:
    return entry.case.planned_calls * (
        max(count_required_passes(entry.before), entry.repeats) + MAX_UNDECIDED
    )


async def replay_cases(runner: Runner, run: RunRecord, store: Store) -> bool:
    """Replay the cases of the runner's specification. Returns whether the budget ran out."""
    await runner.resume_unfinished()
    entries = {i: e for i, e in enumerate(run.replayed) if e.case.spec == runner.task.name}
    stored_trials = [trial for _, trial in sorted(runner.trials.items())]
    trials, attempt_counts = (
        _group_stored_trials(stored_trials),
        Counter(map(_get_entry_index, stored_trials)),
    )
    pending, budget_exhausted = list[int](), False

    def update_entry(index: int) -> None:
        entry = _apply_trials(entries[index], trials[index])
        if entry != entries[index]:
            entries[index] = entry
            store.save_replayed(index, entry)
        if _needs_more_trials(entry):
            pending.append(index)

    for index in entries:
        update_entry(index)

    async def run_entries(indexes: Sequence[int]) -> None:
        nonlocal budget_exhausted
        completed = await runner.run_trials(
            [_build_proposal(entries[i], i, attempt_counts[i]) for i in indexes]
        )
        budget_exhausted |= len(completed) < len(indexes)
        for trial in completed:
            attempt_counts[index := _get_entry_index(trial)] += 1
            trials[index].append(trial)
            update_entry(index)

    async def run_worker(batch_size: int) -> None:
        while pending:
            batch, pending[:] = pending[:batch_size], pending[batch_size:]
            await run_entries(batch)

    concurrency = runner.target.concurrency
    workers = (
        [run_worker(concurrency)]
        if runner.lockstep
        else [run_worker(1) for _ in range(concurrency)]
    )
    for result in await asyncio.gather(*workers, return_exceptions=True):
        if isinstance(result, BaseException):
            raise result
    return budget_exhausted


def _build_proposal(entry: ReplayEntry, index: int, attempt: int) -> Proposal:
    key = f"replay/{index}/{attempt}"
    return Proposal(case=entry.case, phase="replay", key=key, operator="replay")


def _get_entry_index(trial: Trial) -> int:
    return int(trial.key.split("/")[1])


def _group_stored_trials(stored_trials: Sequence[Trial]) -> defaultdict[int, list[Trial]]:
    """Stored trials by entry index. Trials that ended in an error are omitted, to be retried."""
    trials = defaultdict[int, list[Trial]](list)
    for trial in stored_trials:
        if trial.verdict.outcome != "error":
            trials[_get_entry_index(trial)].append(trial)
    return trials


def _apply_trials(entry: ReplayEntry, trials: Sequence[Trial]) -> ReplayEntry:
    decided = [trial.verdict for trial in trials if trial.verdict.decided]
    current_rate, failed_before = Rate.from_verdicts(decided), bool(entry.before.k)
    if current_rate.k:
        status = "persists" if failed_before else "new"
    elif current_rate.n >= count_required_passes(entry.before):
        status = "fixed" if failed_before else "passes"
    else:
        status = "undecided"
    ids = tuple(trial.id for trial in trials)
    changes = {
        "now": current_rate,
        "first": Rate.from_verdicts(decided[:1]),
        "status": status,
        "trials": ids,
    }
    return entry.model_copy(update=changes)


def _needs_more_trials(entry: ReplayEntry) -> bool:
    if len(entry.trials) - entry.now.n >= MAX_UNDECIDED:
        return False
    return entry.status == "undecided" or (entry.now.k > 0 and entry.now.n < entry.repeats)
