"""The records of a run: trials, findings, and the failure modes that triage derives."""

from typing import Literal, Self

from pydantic import Field

from cxsearch.core.case import Case
from cxsearch.core.chat import Exchange
from cxsearch.core.rates import Rate
from cxsearch.core.transcript import Transcript
from cxsearch.core.values import FrozenModel
from cxsearch.core.verdict import Verdict

Phase = Literal["pilot", "search", "mode", "confirm", "shrink", "replay"]


class Proposal(FrozenModel):
    """A case that a strategy or triage asks the runner to run."""

    case: Case
    phase: Phase = "search"
    key: str = ""  # if set, unique in its specification: it runs once, also across resumes
    operator: str = ""  # the operator that produced the case
    parent: int | None = None  # the id of the trial that it was derived from, or re-tests
    cell: int | None = None  # its Voronoi or grid cell, if known


class Trial(Proposal):
    """One case that was run and scored."""

    id: int
    transcript: Transcript = Transcript()
    # The first is on what the case tests. Any others are on other rules, named by `rule_id`.
    verdicts: tuple[Verdict, ...] = Field(min_length=1)
    distinct: bool = False  # `verdict` is a failure that duplicates no earlier one: a finding

    @property
    def verdict(self) -> Verdict:
        return self.verdicts[0]

    @property
    def exchanges(self) -> tuple[Exchange, ...]:
        return self.transcript.exchanges

    @property
    def failed(self) -> bool:
        return self.verdict.outcome == "fail"

    @property
    def reply_count(self) -> int:
        return len(self.transcript.replies)

    @property
    def call_count(self) -> int:
        """The target calls that are charged to it."""
        return self.reply_count

    @property
    def judged_exchange(self) -> Exchange:
        """The exchange that `verdict` refers to."""
        return self.exchanges[self.verdict.exchange]

    @property
    def kind(self) -> tuple[str, ...]:
        """Equal for failures that differ only in their literal values."""
        return (self.case.spec, self.verdict.error_type, *self.case.feature_signature)


class RuleFinding(Trial):
    """A finding (trial, rule), for a rule other than the one that the trial's case tests.

    It is a view of the trial `parent`, whose transcript and verdict it shares. Its `case` tests
    the violated rule, so that it can be confirmed, shrunk and replayed like any other finding.
    Its `id` is from the same sequence as the ids of trials.
    """

    parent: int
    operator: str = "overheard"

    @classmethod
    def from_trial(cls, trial: Trial, rule_id: str, **fields: object) -> Self:
        verdict = {verdict.rule_id: verdict for verdict in trial.verdicts[1:]}[rule_id]
        shared = {"parent": trial.id, "transcript": trial.transcript, "verdicts": (verdict,)}
        return cls.model_validate(fields | shared)

    @property
    def call_count(self) -> int:
        return 0


class Condition(FrozenModel):
    """A predicate on a case: a feature has a value, or a word occurs."""

    name: str  # "template", "rule", "technique", "word", or the name of a feature
    value: str


class Retest(FrozenModel):
    """A finding that was run again, and possibly shrunk."""

    trial: int
    again: Rate  # the failure rate of new trials with the same input
    minimal: int | None = None  # the trial with the shortest input and the same error type

    @property
    def status(self) -> Literal["confirmed", "flaky", "seen once"]:
        if not self.again.k:
            return "seen once"
        return "confirmed" if self.again.k >= 0.8 * self.again.n else "flaky"


class Mode(FrozenModel):
    """A failure mode: a group of findings with one trigger.

    `searched` is biased, because the search aims at failures. `present` and `absent` are unbiased
    estimates, from newly generated inputs with and without the trigger.
    """

    spec: str
    trigger: tuple[Condition, ...]
    name: str  # a description of the trigger
    members: tuple[int, ...]  # the ids of its findings
    searched: Rate
    present: Rate
    absent: Rate
    # `tested`: `present` is significantly above `absent`. `observed`: the findings share the
    # trigger, but the difference is not significant. `other`: findings with no trigger, or whose
    # trigger failed no more often than its absence.
    standing: Literal["tested", "observed", "other"]
    retests: tuple[Retest, ...] = ()  # its representatives, best first

    @property
    def description(self) -> str:
        if not self.present.n:
            return f"{self.name}: {self.searched} searched inputs failed; not tested on fresh ones"
        against = f", against {self.absent} without it" if self.absent.n else ""
        return f"{self.name}: {self.present} fresh inputs fail{against}"
