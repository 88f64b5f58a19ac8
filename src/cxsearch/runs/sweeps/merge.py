"""Merging of a sweep's jobs into one run, with failures deduplicated across jobs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cxsearch.core.rates import Rate
from cxsearch.core.trial import Condition, Mode, Trial
from cxsearch.runs.findings import FindingIndex
from cxsearch.runs.record import RunRecord, SpecRecord
from cxsearch.runs.store import read_run
from cxsearch.runs.sweeps.layout import Job, Layout
from cxsearch.runs.sweeps.stores import MergedStore, read_job_totals
from cxsearch.text.embedding import Embedder
from cxsearch.triage.failure_modes import group_findings
from cxsearch.triage.pipeline import SIGNIFICANCE_LEVEL


@dataclass(frozen=True)
class JobRun:
    """A job's run, and the offset that is added to its trial ids."""

    run: RunRecord
    offset: int


async def merge_jobs(layout: Layout, store: MergedStore, embedder: Embedder) -> tuple[str, ...]:
    """Replace the content of `store` with the jobs' current results. Returns their notes.

    Each job has an id range as wide as its budget, so trial ids are stable between merges.
    """
    notes, offset = list[str](), 0
    with store.replace_content():
        for label, jobs in layout.group_jobs().items():
            job_runs = []
            for job in jobs:
                if (directory := job.get_directory(store.directory)).exists():
                    job_runs.append(JobRun(read_run(directory), offset))
                offset += max(job.record.budget, read_job_totals(directory).last_trial)
            trials = await _merge_trials(label, job_runs, embedder)
            record = _merge_records(layout, jobs, job_runs, trials)
            store.add_spec(
                record, trials, [(job_run.run.directory, job_run.offset) for job_run in job_runs]
            )
            notes += [note for job_run in job_runs for note in job_run.run.header.notes]
    return tuple(dict.fromkeys(notes))


async def _merge_trials(label: str, job_runs: Sequence[JobRun], embedder: Embedder) -> list[Trial]:
    """Among duplicate failures, one that triage retested is preferred as the finding."""
    ranked = sorted(
        ((trial, job_run) for job_run in job_runs for trial in job_run.run.results),
        key=lambda pair: (pair[0].id not in pair[1].run.retests, not pair[0].distinct),
    )
    trials = [
        trial.model_copy(
            update={
                "id": trial.id + job_run.offset,
                "parent": trial.parent and trial.parent + job_run.offset,
                "case": trial.case.model_copy(update={"spec": label}),
            }
        )
        for trial, job_run in ranked
    ]
    return sorted(await FindingIndex(embedder).mark_distinct(trials), key=lambda trial: trial.id)


def _merge_records(
    layout: Layout, jobs: Sequence[Job], job_runs: Sequence[JobRun], trials: Sequence[Trial]
) -> SpecRecord:
    lead = jobs[0]
    by_trigger: dict[tuple[Condition, ...], list[Mode]] = {}
    for job_run in job_runs:
        for mode in job_run.run.specs[0].modes:
            by_trigger.setdefault(mode.trigger, []).append(_offset_mode(mode, job_run.offset))
    searched = [trial for trial in trials if trial.phase in ("pilot", "search", "mode")]
    return (job_runs[0].run.specs[0] if job_runs else lead.record).model_copy(
        update={
            "name": lead.label,
            "reference": lead.record.reference,
            "target": layout.get_settings(lead).target.model,
            "budget": sum(job.record.budget for job in jobs),
            "triage": None,
            "modes": group_findings(
                [_pool_modes(modes) for modes in by_trigger.values()], searched
            ),
        }
    )


def _offset_mode(mode: Mode, offset: int) -> Mode:
    retests = (
        r.model_copy(
            update={"trial": r.trial + offset, "minimal": r.minimal and r.minimal + offset}
        )
        for r in mode.retests
    )
    return mode.model_copy(update={"retests": tuple(retests)})


def _pool_modes(modes: Sequence[Mode]) -> Mode:
    """A trigger that one job confirmed stays `tested` only if the pooled rates confirm it."""
    present, absent = _sum_rates(m.present for m in modes), _sum_rates(m.absent for m in modes)
    mode_status = modes[0].standing
    if any(mode.standing == "tested" for mode in modes):
        is_significant = not absent.n or present.compute_p_value(absent) <= SIGNIFICANCE_LEVEL
        mode_status = "tested" if is_significant else "observed"
    retests = sorted((r for mode in modes for r in mode.retests), key=lambda r: -r.again.fraction)
    changes = {"present": present, "absent": absent, "standing": mode_status}
    return modes[0].model_copy(update=changes | {"retests": tuple(retests)})


def _sum_rates(rates: Iterable[Rate]) -> Rate:
    rate_list = list(rates)
    return Rate(k=sum(rate.k for rate in rate_list), n=sum(rate.n for rate in rate_list))
