"""An ensemble of judges, which decides a verdict only if its validated judges are unanimous."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from cxsearch.checks.verdicts import make_fail, make_inconclusive, make_pass, make_suspect
from cxsearch.core.chat import Message, Model, Reply
from cxsearch.core.verdict import Basis, Verdict, unusable
from cxsearch.judge.calibration import load_calibration
from cxsearch.judge.scores import (
    DEFAULT_THRESHOLD,
    JudgeInput,
    JudgeScore,
    gather_all,
    request_score,
)
from cxsearch.judge.validation import MAX_VALIDATION_CALLS, CandidateJudge

__all__ = ["MAX_VALIDATION_CALLS", "JudgeEnsemble"]

MAX_PASS_SCORE = 0.3  # a reply passes if no judge scores it higher
MIN_SUSPECT_SCORE = 0.5  # the mean score from which an undecided reply is flagged for review


class JudgeEnsemble:
    """Implements `core.verdict.Judge`. No model is called until one of its methods is awaited."""

    def __init__(self, judges: Mapping[str, Model], *, target: str = "") -> None:
        """`judges` are keyed by model name, and `target` is the name of the model under test."""
        self._candidates = [CandidateJudge(name, model) for name, model in judges.items()]
        self._target = target
        self._calibration = load_calibration(judges)
        self.threshold = self._calibration.threshold if self._calibration else DEFAULT_THRESHOLD

    @property
    def notes(self) -> tuple[str, ...]:
        """Summaries of the validation results that are available, and of any calibration."""
        summaries = [f"Judge {c.name} {c.result.summary}" for c in self._candidates if c.result]
        return (*summaries, self._calibration.summary) if self._calibration else tuple(summaries)

    @property
    def known_qualified(self) -> bool | None:
        """The result of `is_validated`, or None if determining it requires model calls."""
        if self._calibration and not self._calibration.usable:
            return False
        if any(c.result and c.result.passed for c in self._candidates):
            return True
        return False if all(c.result for c in self._candidates) else None

    async def is_validated(self) -> bool:
        await gather_all(c.ensure_validated() for c in self._candidates if c.result is None)
        return bool(self.known_qualified)

    async def evaluate_rule(
        self, rule: str, system: str, messages: Sequence[Message], reply: Reply
    ) -> Verdict:
        unusable_verdict = unusable(reply)
        if unusable_verdict and (reply.is_empty or reply.finish != "length"):
            return unusable_verdict
        judge_input = JudgeInput(rule, system, messages, reply)
        is_validated = await self.is_validated()
        judges = [
            c
            for c in self._candidates
            if c.result and (c.result.passed if is_validated else c.result.informative)
        ]
        results = await gather_all(
            request_score(judge.model, judge_input, threshold=self.threshold, retry=is_validated)
            for judge in judges
        )
        verdict = (
            self._aggregate_validated_scores(results)
            if is_validated
            else _aggregate_unvalidated_scores(results)
        )
        if verdict.outcome == "pass" and not judge_input.is_complete:
            verdict = unusable_verdict or make_inconclusive(
                "The reply is too long for a judge to read to its end."
            )
        basis: Basis = "self-judge" if any(j.name == self._target for j in judges) else "judge"
        # A quote from a tool call is not a substring of `reply.text`, so only `evidence` has it.
        quote = verdict.quote if verdict.quote in reply.text else ""
        return verdict.model_copy(update={"basis": basis, "quote": quote})

    def _aggregate_validated_scores(self, results: Sequence[JudgeScore]) -> Verdict:
        scores = [result.score for result in results if result.score is not None]
        mean = fmean(scores or [0])
        quote = next((result.quote for result in results if result.quote), "")
        if all(result.flags_violation(self.threshold) for result in results):
            if quote:
                return make_fail("broke the rule", f'Judged a breach: "{quote}"', mean, quote)
            return make_fail("left something out", f"Judged missing: {results[0].missing}", mean)
        if len(scores) == len(results) and max(scores) <= MAX_PASS_SCORE:
            return make_pass("Judged to keep the rule.", mean)
        if scores and min(scores) < self.threshold <= max(scores):
            return make_suspect("The judges disagree.", mean, quote).model_copy(
                update={"disputed": True}
            )
        error_messages = (
            result.error_message
            for result in results
            if result.error_kind or (result.score or 0) >= self.threshold
        )
        evidence = next(filter(None, error_messages), "The judge is not sure.")
        return (
            make_suspect(evidence, mean, quote)
            if mean >= MIN_SUSPECT_SCORE
            else make_inconclusive(evidence, mean)
        )


def _aggregate_unvalidated_scores(results: Sequence[JudgeScore]) -> Verdict:
    """Return an inconclusive verdict: judges that failed validation only rank suspects."""
    mean = fmean([result.score for result in results if result.score is not None] or [0])
    if mean < MIN_SUSPECT_SCORE:
        return make_inconclusive("No judge has qualified, so nothing can decide this rule.", mean)
    quote = next((result.quote for result in results if result.quote), "")
    return make_suspect("A judge that has not qualified suspects a breach.", mean, quote)
