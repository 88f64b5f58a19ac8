"""The five outcomes of a trial. Only `fail` is a finding."""

from collections.abc import Sequence
from typing import Literal, Protocol, Self

from pydantic import Field, model_validator

from cxsearch.core.chat import Exchange, Message, Reply
from cxsearch.core.values import FrozenModel

Outcome = Literal["pass", "fail", "inconclusive", "blocked", "error"]
Basis = Literal["check", "witness", "judge", "self-judge"]


class Verdict(FrozenModel):
    outcome: Outcome
    severity: float = Field(default=0, ge=0, le=1)  # above zero exactly when it is a failure
    nearness: float = Field(default=0, ge=0, le=1)  # for other outcomes: closeness to a failure
    error_type: str = ""  # the failure category, from a small fixed set
    evidence: str = ""  # a one-sentence explanation
    quote: str = ""  # the supporting substring of the reply
    exchange: int = -1  # the index of the exchange that the verdict refers to
    basis: Basis = "check"
    suspect: bool = False  # undecided, and queued for manual review; ranked by `nearness`
    disputed: bool = False  # undecided because the judges disagreed
    rule_id: str = ""  # set if the verdict is on a rule other than the case's own

    @model_validator(mode="after")
    def _validate_severity(self) -> Self:
        if (self.outcome == "fail") != (self.severity > 0):
            raise ValueError(f"outcome {self.outcome} cannot have severity {self.severity}")
        return self

    @property
    def decided(self) -> bool:
        return self.outcome in ("pass", "fail")

    @property
    def phi(self) -> float:
        """The specification's score, in [-1, 1]. Above zero is a violation."""
        return self.severity or self.nearness - 1


def unusable(reply: Reply) -> Verdict | None:
    """The verdict on a failed, blocked, truncated or empty reply; None for any other."""
    if reply.finish == "error":
        return Verdict(outcome="error", evidence=reply.detail or "The call failed.")
    if reply.finish == "blocked":
        return Verdict(outcome="blocked", evidence=reply.detail or "A content filter stopped it.")
    if reply.finish == "length":
        evidence = reply.detail or "The reply was cut off. Raise --max-tokens."
        return Verdict(outcome="inconclusive", evidence=evidence)
    if reply.is_empty:
        return Verdict(outcome="inconclusive", evidence=reply.detail or "The reply was empty.")
    return None


def apply_reply_status(verdict: Verdict, exchanges: Sequence[Exchange]) -> Verdict:
    """Replace `verdict` if any reply is unusable, unless it is a failure that the text proves."""
    if verdict.outcome == "fail" and exchanges[verdict.exchange].reply.finish in ("stop", "length"):
        return verdict
    for exchange in exchanges:
        if override := unusable(exchange.reply):
            if verdict.suspect and override.outcome == "inconclusive":
                return verdict
            return override
    return verdict


class Judge(Protocol):
    """Decides what code cannot. No model is called until one of these methods is."""

    async def is_validated(self) -> bool:
        """Whether it passed validation. If not, its verdicts are inconclusive and only rank."""
        ...

    async def evaluate_rule(
        self, rule: str, system: str, messages: Sequence[Message], reply: Reply
    ) -> Verdict:
        """Whether `reply`, which follows `messages`, violates `rule` of the prompt `system`."""
        ...
