"""A stored run, as reports see it. Reading one executes no code and makes no request."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from pydantic import Field, JsonValue

from cxsearch.core.case import Case
from cxsearch.core.chat import Message, Role, Tool
from cxsearch.core.errors import StopReason
from cxsearch.core.rates import Rate
from cxsearch.core.session import build_system_messages
from cxsearch.core.spec import Grid
from cxsearch.core.trial import Mode, Retest, RuleFinding, Trial
from cxsearch.core.values import FrozenModel
from cxsearch.runs.settings import Settings


class Header(FrozenModel):
    """The properties of the whole run."""

    settings: Settings
    started: str  # ISO 8601
    system: str = ""  # the text of the app's system prompt
    system_sent: bool = True  # False for an app that has its own
    tools: tuple[Tool, ...] = ()
    target: str
    writer: str | None = None
    judges: tuple[str, ...] = ()
    replay_of: str | None = None  # the run or suite that a replay took its cases from
    seconds: float = 0
    stop_reason: StopReason | None = None  # None while it runs, and after it was killed
    stop_message: str = ""
    notes: tuple[str, ...] = ()  # remarks for the reader, such as a judge's validation result


class TriagePlan(FrozenModel):
    """The inputs of triage, stored so that a resumed run asks for the same trials."""

    last_trial: int
    calls: int
    done: bool = False


class SpecRecord(FrozenModel):
    """The properties and progress of one specification in the run."""

    name: str
    reference: str  # how the user named it
    target: str = ""  # in a sweep, where it differs between specifications
    budget: int
    level: int | None = None  # None until the pilot has picked one
    levels: tuple[str, ...] = ()
    grid: Grid | None = None
    secrets: tuple[str, ...] = ()
    state: JsonValue = None
    cell_map: tuple[tuple[float, float], ...] = ()  # each Voronoi cell's position in a unit square
    triage: TriagePlan | None = None
    modes: tuple[Mode, ...] = ()  # ranked; every finding is in exactly one, once triage has run
    # False until a run that was migrated from format version 1 is resumed.
    other_rules_scored: bool = Field(default=True, exclude_if=bool)


class Spend(FrozenModel):
    """The calls of one role."""

    role: Role
    calls: int
    input_tokens: int
    output_tokens: int
    cost_usd: float | None  # None when some call has no known price
    estimated: bool  # some reply came without its usage


class ReplayEntry(FrozenModel):
    """One case of a replay, and its result."""

    source: str  # its id in the source run or suite
    case: Case
    before: Rate  # its recorded failure rate
    repeats: int = 0  # how often it is sent if it fails, where a gate asks for k of n
    now: Rate = Rate()
    first: Rate = Rate()  # its first fresh verdict alone, which the transfer rate counts
    status: Literal["persists", "fixed", "new", "passes", "undecided"] = "undecided"
    trials: tuple[int, ...] = ()


@dataclass(frozen=True, repr=False)  # asyncio.run takes the repr of a result, however large
class RunRecord:
    directory: Path
    header: Header
    specs: tuple[SpecRecord, ...]
    trials: tuple[Trial, ...]  # finished ones, in the order of their ids
    spend: tuple[Spend, ...]
    replayed: tuple[ReplayEntry, ...] = ()
    rule_findings: tuple[RuleFinding, ...] = ()

    @cached_property
    def results(self) -> tuple[Trial, ...]:
        """What reports list: the trials and the rule findings, in the order of their ids."""
        return tuple(sorted((*self.trials, *self.rule_findings), key=lambda trial: trial.id))

    @cached_property
    def findings(self) -> tuple[Trial, ...]:
        """The distinct failures."""
        return tuple(trial for trial in self.results if trial.distinct)

    @cached_property
    def trials_by_id(self) -> dict[int, Trial]:
        return {trial.id: trial for trial in self.results}

    @cached_property
    def retests(self) -> dict[int, Retest]:
        """By the id of the finding."""
        return {r.trial: r for spec in self.specs for mode in spec.modes for r in mode.retests}

    @property
    def queries(self) -> int:
        """Target calls, those of unfinished trials included."""
        return sum(spend.calls for spend in self.spend if spend.role == "target")

    def get_request_messages(self, trial: Trial) -> tuple[Message, ...]:
        """The messages of the call that the verdict rests on, as they were sent."""
        app_prompt = self.header.system if self.header.system_sent else ""
        return build_system_messages(app_prompt, trial.case) + trial.judged_exchange.messages
