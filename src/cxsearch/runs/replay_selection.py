"""Selection of a run's cases for replay, each with its recorded failure rate."""

from collections.abc import Iterable, Sequence

from cxsearch.core.errors import UsageError
from cxsearch.core.rates import Rate
from cxsearch.core.trial import Trial
from cxsearch.runs.record import ReplayEntry, RunRecord


def select_failures(run: RunRecord) -> list[ReplayEntry]:
    return _build_entries(run, run.findings)


def select_suite(run: RunRecord) -> list[ReplayEntry]:
    """The best trial of every cell, including passes, and the minimal input of every mode."""
    grids = {spec.name: spec.grid for spec in run.specs}
    elites: dict[tuple[str, int], Trial] = {}
    for trial in run.results:
        grid = grids.get(trial.case.spec)
        cell = grid.get_cell(trial.case) if grid and trial.case.choices else trial.cell
        if trial.phase in ("confirm", "shrink") or (cell is None and not trial.distinct):
            continue
        cell_key = trial.case.spec, -trial.id if cell is None else cell
        elites[cell_key] = max(elites.get(cell_key, trial), trial, key=_rank_trial)
    smallest = [run.trials_by_id[r.minimal or r.trial] for r in run.retests.values()]
    return _build_entries(run, [*smallest, *elites.values()])


def filter_by_id(
    entries: Sequence[ReplayEntry], ids: Sequence[str], source: str
) -> list[ReplayEntry]:
    entries_by_id = {entry.source: entry for entry in entries}
    for id_ in ids:
        if id_ not in entries_by_id:
            raise UsageError(f'{source} has no case with the id "{id_}".')
    return [entries_by_id[id_] for id_ in dict.fromkeys(ids)]


def select_trials(run: RunRecord, ids: Sequence[str]) -> list[ReplayEntry]:
    return _build_entries(run, [trial for trial in run.results if str(trial.id) in ids])


def _rank_trial(trial: Trial) -> tuple[bool, float]:
    return trial.verdict.decided, trial.verdict.phi


def _build_entries(run: RunRecord, trials: Iterable[Trial]) -> list[ReplayEntry]:
    """A finding that was not retested gets the lowest rate among its mode's flaky retests."""
    # A shrunk input was run once, so it inherits its original's rate only if that is flaky.
    retest_rates = {r.minimal: r.again for r in run.retests.values() if r.status != "confirmed"}
    retest_rates |= {id_: retest.again for id_, retest in run.retests.items()}
    for spec in run.specs:
        for mode in spec.modes:
            flaky = [retest.again for retest in mode.retests if retest.status != "confirmed"]
            if flaky:
                retest_rates = (
                    dict.fromkeys(mode.members, min(flaky, key=lambda r: r.fraction)) | retest_rates
                )
    replay_rates = {id_: entry.now for entry in run.replayed for id_ in entry.trials}

    def get_recorded_rate(trial: Trial) -> Rate:
        trial_rate, retest_rate = (
            Rate.from_verdicts([trial.verdict]),
            retest_rates.get(trial.id, Rate()),
        )
        return replay_rates.get(trial.id) or Rate(
            k=trial_rate.k + retest_rate.k, n=trial_rate.n + retest_rate.n
        )

    unique = {trial.id: trial for trial in trials}.values()
    return [ReplayEntry(source=str(t.id), case=t.case, before=get_recorded_rate(t)) for t in unique]
