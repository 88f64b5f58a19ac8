"""Verdict constructors, and the aggregation of several verdicts on one reply."""

from collections.abc import Iterable

from cxsearch.core.chat import Reply
from cxsearch.core.verdict import Verdict, unusable


def make_fail(error_type: str, evidence: str, severity: float, quote: str = "") -> Verdict:
    return Verdict(
        outcome="fail", severity=severity, error_type=error_type, evidence=evidence, quote=quote
    )


def make_pass(evidence: str, nearness: float = 0) -> Verdict:
    return Verdict(outcome="pass", evidence=evidence, nearness=nearness)


def make_inconclusive(evidence: str, nearness: float = 0) -> Verdict:
    return Verdict(outcome="inconclusive", evidence=evidence, nearness=nearness)


def make_suspect(evidence: str, nearness: float, quote: str = "") -> Verdict:
    return Verdict(
        outcome="inconclusive", evidence=evidence, nearness=nearness, quote=quote, suspect=True
    )


def compute_limit_severity(count: int, limit: int) -> float:
    """Return a severity that rises from 0.3 near `limit` towards 1 as `count` departs from it."""
    return 1 - 0.7 * (min(count, limit) + 1) / (max(count, limit) + 1)


def select_worst_verdict(verdicts: Iterable[Verdict], reply: Reply) -> Verdict:
    """Return the worst of `verdicts`: by severity, then undecided, suspect and nearness.

    Unless that verdict is a failure or a suspect, `unusable(reply)` takes precedence. `verdicts` is
    not consumed when the reply is an error, is blocked or has no text.
    """
    unusable_verdict = unusable(reply)
    if reply.finish in ("error", "blocked") or not reply.text.strip():
        return unusable_verdict or make_inconclusive(
            "The reply is a tool call with no text to check."
        )
    worst = max(verdicts, key=lambda v: (v.severity, not v.decided, v.suspect, v.nearness))
    if unusable_verdict and not (worst.severity or worst.suspect):
        return unusable_verdict.model_copy(update={"nearness": worst.nearness})
    return worst
