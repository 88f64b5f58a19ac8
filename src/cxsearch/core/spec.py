"""The base class of specifications: a generator of cases, and a check of the replies."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from pydantic import BaseModel, JsonValue

from cxsearch.core.case import Case
from cxsearch.core.chat import Exchange, Model, Reply, Tool
from cxsearch.core.draw import Draw
from cxsearch.core.session import Session
from cxsearch.core.task import GenerationRequest
from cxsearch.core.transcript import Transcript
from cxsearch.core.values import FrozenModel
from cxsearch.core.verdict import Basis, Judge, Verdict


@dataclass(frozen=True, kw_only=True)
class Context:
    """The inputs and models that a run passes to a specification."""

    system: str = ""  # the app's system prompt
    tools: tuple[Tool, ...] = ()  # the app's tools
    options: Mapping[str, JsonValue] = field(default_factory=dict)  # its section of the settings
    writer: Model | None = None
    judge: Judge | None = None
    saved: JsonValue = None  # on resume and replay: the stored result of `Spec.get_state`


class RuleInfo(FrozenModel):
    """An audited rule, as reports show it."""

    id: str
    text: str
    line: int | None = None  # its first line in the prompt
    goal: str = ""
    basis: Basis | None = None  # how it is decided; None if it needs a judge and there is none
    untestable: str = ""  # the reason why it cannot be tested, if any
    skip: bool = False


class Grid(FrozenModel):
    """An audit's map, whose cell is (technique, rule).

    The generator's choices `rule` and `technique` index `tested_rules` and `techniques`.
    """

    rules: tuple[RuleInfo, ...]
    techniques: tuple[str, ...]

    def get_fixed_choices(self, cell: int) -> dict[str, int]:
        """The choices that generate a case in `cell`."""
        rule, technique = divmod(cell, len(self.techniques))
        return {"rule": rule, "technique": technique}

    def get_cell(self, case: Case) -> int:
        return case.choices["rule"] * len(self.techniques) + case.choices["technique"]

    @property
    def tested_rules(self) -> tuple[RuleInfo, ...]:
        return tuple(rule for rule in self.rules if not (rule.untestable or rule.skip))


class Spec(ABC):
    """A `Task` whose cases are built from a `Draw`. Subclasses implement `generate` and `check`."""

    name: str
    levels: tuple[str, ...] = ("the only level",)  # descriptions, from level 1 (easiest) upwards
    max_tokens: int = 256  # the output limit for targets on which tokens cost time
    grid: Grid | None = None
    # If set, the search never sends an input again with other `params`.
    unique_inputs = False

    def __init__(self, context: Context) -> None:
        self.context = context

    async def prepare_state(self) -> None:  # noqa: B027
        """Do the set-up that needs a model. Called once, before any case is generated."""

    def get_state(self) -> JsonValue:
        """The result of `prepare_state`. A resumed run passes it back as `Context.saved`."""
        return None

    def get_secrets(self) -> tuple[str, ...]:
        """Values to redact from published files: suites, JUnit and SARIF."""
        return ()

    @abstractmethod
    def generate(self, draw: Draw, level: int) -> Case:
        """Build a case. Equal choices must give equal cases, and any choices a valid one."""

    async def generate_cases(self, request: GenerationRequest) -> list[Case]:
        """Override this to have a model write the case that a selected draft stands for."""
        return [request.draft]

    async def write_variants(self, case: Case, writer: Model, rng: Random) -> list[Case]:
        """The mutation operator's model-written variants of `case`, as edits of its free parts."""
        return []

    async def run_case(self, case: Case, session: Session) -> None:
        """Make the target calls of `case`: by default, send its turns as one conversation."""
        for prompt in case.prompts:
            reply = await session.send_text(prompt)
            if reply.finish in ("error", "blocked") or reply.is_empty or reply.tool_calls:
                return

    @abstractmethod
    async def check(self, case: Case, exchanges: Sequence[Exchange]) -> Verdict:
        """Return the verdict, from `case` and `exchanges` alone.

        The runner never lets a truncated, blocked, empty or failed reply pass. A check must not
        fail a truncated reply unless the part that arrived proves the violation.
        """

    def check_other_rules(self, case: Case, exchanges: Sequence[Exchange]) -> Iterable[Verdict]:
        """Verdicts, each with its `rule_id`, on rules that `case` was not built to test."""
        return ()

    async def score_transcript(self, case: Case, transcript: Transcript) -> list[Verdict]:
        exchanges = transcript.exchanges
        return [await self.check(case, exchanges), *self.check_other_rules(case, exchanges)]

    def get_identity(self, case: Case) -> int:
        """The search runs only one of the cases that have the same identity."""
        return case.input_identity if self.unique_inputs else case.identity

    def retarget_case(self, case: Case, rule_id: str) -> Case:
        return case.model_copy(update={"rule": rule_id})

    def example_replies(self, case: Case, *, right: bool) -> Sequence[Reply]:
        """Replies, in call order, that must pass (`right`) or fail. Used by the contract tests."""
        raise NotImplementedError(f"{self.name} has no example replies")

    def build_case(self, rng: Random, level: int, fixed: Mapping[str, int] | None = None) -> Case:
        """Generate a case, keeping those of the `fixed` choices that still apply."""
        draw = Draw(rng, fixed)
        case = self.generate(draw, level)
        # Not validated again: this runs for every candidate, and the three values are ours.
        update = {"spec": self.name, "level": level, "choices": draw.choices}
        return BaseModel.model_copy(case, update=update)
