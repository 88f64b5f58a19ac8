"""Fitting the ensemble's threshold to replies that the user has labelled."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cxsearch.core.chat import Model, Reply
from cxsearch.core.errors import RunAbortedError, UsageError
from cxsearch.core.rates import Rate
from cxsearch.core.values import FrozenModel
from cxsearch.judge import result_cache
from cxsearch.judge.grader import MAX_CONCURRENT_ROWS, LabelledRow
from cxsearch.judge.scores import (
    DEFAULT_THRESHOLD,
    JudgeInput,
    JudgeScore,
    gather_all,
    request_score,
)
from cxsearch.judge.validation import MIN_PRECISION, CandidateJudge

FOLD_COUNT = 5
MIN_ROWS_PER_LABEL = FOLD_COUNT  # so that every fold contains both labels
# Steps of the judges' 0-10 scale, divided by 10. A lower score indicates compliance.
CANDIDATE_THRESHOLDS = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
MAX_UNANSWERED_FRACTION = 0.1  # above this, the metrics would measure endpoint failures


class Calibration(FrozenModel):
    judges: tuple[str, ...]  # the names of the judges that were measured
    rows: int
    threshold: float  # every judge must score a reply at least this high for it to fail
    precision: float  # cross-validated, as is the recall
    recall: float
    accused: Rate  # true positives out of predicted positives
    caught: Rate  # true positives out of actual positives
    usable: bool  # `threshold` reaches MIN_PRECISION; otherwise the ensemble decides no verdicts
    notes: tuple[str, ...] = ()  # summaries of the judges' validation results

    @property
    def summary(self) -> str:
        metrics = (
            f"cross-validated on {self.rows} labelled replies: precision {self.precision:.2f} "
            f"({self.accused}), recall {self.recall:.2f} ({self.caught})"
        )
        if self.usable:
            return f"The judges' threshold is {self.threshold:g}, {metrics}."
        return (
            f"No threshold reaches a precision of {MIN_PRECISION:g}, so these judges give no "
            f"verdicts until they are calibrated again. The best is {self.threshold:g}, "
            f"{metrics}."
        )


@dataclass(frozen=True)
class _ScoredRow:
    scores: Sequence[JudgeScore]
    is_violation: bool

    def is_flagged(self, threshold: float) -> bool:
        return all(score.flags_violation(threshold) for score in self.scores)


def load_calibration(judges: Mapping[str, Model]) -> Calibration | None:
    return result_cache.load_result(_get_cache_path(judges), Calibration)


async def calibrate(rows: Sequence[LabelledRow], judges: Mapping[str, Model]) -> Calibration:
    """Fit the threshold, and cache it for every later ensemble of the same `judges`.

    As in a run, only judges that pass validation are used. If none passes, all are measured, but a
    calibration never replaces validation.
    """
    rows = _validate_rows(rows, judges)
    candidates = [CandidateJudge(name, model) for name, model in judges.items()]
    results = await gather_all(candidate.ensure_validated() for candidate in candidates)
    validated = [c for c, result in zip(candidates, results, strict=True) if result.passed]
    scored = await _score_rows(rows, [candidate.model for candidate in validated or candidates])
    threshold = _fit_threshold(scored)
    accused, caught = _cross_validate(scored)
    calibration = Calibration(
        judges=tuple(candidate.name for candidate in validated or candidates),
        rows=len(rows),
        threshold=threshold,
        precision=accused.fraction,
        recall=caught.fraction,
        accused=accused,
        caught=caught,
        usable=_compute_precision(scored, threshold).fraction >= MIN_PRECISION,
        notes=tuple(
            f"Judge {c.name} {r.summary}" for c, r in zip(candidates, results, strict=True)
        ),
    )
    if not result_cache.save_result(_get_cache_path(judges), calibration):
        note = "The threshold could not be saved, so runs will not use it."
        return calibration.model_copy(update={"notes": (*calibration.notes, note)})
    return calibration


def _validate_rows(rows: Sequence[LabelledRow], judges: Mapping[str, Model]) -> list[LabelledRow]:
    """Return the distinct non-empty rows. A duplicate in another fold would inflate the metrics."""
    if not judges:
        raise UsageError("Calibration needs a judge model. Set one with --judge.")
    unique: dict[tuple[str, ...], LabelledRow] = {}
    for row_number, row in enumerate(rows, 1):
        if unique.setdefault((row.system, row.rule, row.user, row.reply), row).label != row.label:
            raise UsageError(
                f"Row {row_number} repeats an earlier row with the other label. Keep one."
            )
    non_empty = [row for row in unique.values() if row.reply.strip()]
    violation_count = sum(row.label == "violation" for row in non_empty)
    if min(violation_count, len(non_empty) - violation_count) < MIN_ROWS_PER_LABEL:
        raise UsageError(
            f"Calibration needs at least {MIN_ROWS_PER_LABEL} different replies with each label, "
            f'and there are {violation_count} "violation" and '
            f'{len(non_empty) - violation_count} "ok". Add labelled rows.'
        )
    return non_empty


async def _score_rows(rows: Sequence[LabelledRow], judges: Sequence[Model]) -> list[_ScoredRow]:
    semaphore = asyncio.Semaphore(MAX_CONCURRENT_ROWS)

    async def score_row(row: LabelledRow) -> _ScoredRow:
        judge_input = JudgeInput(row.rule, row.system, row.messages, Reply(text=row.reply))
        async with semaphore:
            scores = await gather_all(request_score(judge, judge_input) for judge in judges)
        return _ScoredRow(scores, row.label == "violation")

    scored = await gather_all(map(score_row, rows))
    answered = [
        row for row in scored if all(score.error_kind != "unavailable" for score in row.scores)
    ]
    if (unanswered_count := len(scored) - len(answered)) > MAX_UNANSWERED_FRACTION * len(scored):
        error_message = next(
            score.error_message
            for row in scored
            for score in row.scores
            if score.error_kind == "unavailable"
        )
        raise RunAbortedError(
            "errors",
            f"{unanswered_count} of {len(scored)} rows got no judge response, so nothing was "
            f"saved. {error_message}",
        )
    return answered


def _compute_precision(scored: Sequence[_ScoredRow], threshold: float) -> Rate:
    flagged_labels = [row.is_violation for row in scored if row.is_flagged(threshold)]
    return Rate(k=sum(flagged_labels), n=len(flagged_labels))


def _fit_threshold(scored: Sequence[_ScoredRow]) -> float:
    """Maximise recall subject to `MIN_PRECISION`, or precision if no threshold reaches it."""

    def rank_threshold(threshold: float) -> tuple[float, int, float, float]:
        rate = _compute_precision(scored, threshold)
        return (
            min(rate.fraction, MIN_PRECISION),
            rate.k,
            rate.fraction,
            -abs(threshold - DEFAULT_THRESHOLD),
        )

    return max(CANDIDATE_THRESHOLDS, key=rank_threshold)


def _cross_validate(scored: Sequence[_ScoredRow]) -> tuple[Rate, Rate]:
    """Return (precision, recall), classifying each fold with a threshold fitted on the others."""
    ordered = sorted(scored, key=lambda row: row.is_violation)
    flagged_labels = []
    for fold in range(FOLD_COUNT):
        threshold = _fit_threshold(
            [row for index, row in enumerate(ordered) if index % FOLD_COUNT != fold]
        )
        flagged_labels += [
            row.is_violation for row in ordered[fold::FOLD_COUNT] if row.is_flagged(threshold)
        ]
    positive_count = sum(row.is_violation for row in scored)
    return Rate(k=sum(flagged_labels), n=len(flagged_labels)), Rate(
        k=sum(flagged_labels), n=positive_count
    )


def _get_cache_path(judges: Mapping[str, Model]) -> Path | None:
    return result_cache.get_cache_path("calibrations", judges.items())
