"""A test input: parameters that fix the right answer, and a surface form with slots."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, Self

from pydantic import Field, JsonValue
from pydantic_core import to_json

from cxsearch.core.chat import Tool
from cxsearch.core.values import FrozenModel

SLOT = re.compile(r"\{(\w+)\}")

PartKey = tuple[str, str]
"""A part's label and generated wording, which identify the part that an edit applies to."""


class Part(FrozenModel):
    """One constituent of a user turn, such as its opening, its question or its format request.

    `wording` may hold `{name}` for each of `slots`; any other brace is plain text. Text from
    users or data belongs in a slot, or in a part that has none.

    `edit` limits how a rewrite or the shrinker may change the wording, slots aside: `never`;
    `same`, only changes that provably preserve the meaning; `free`, any change, because the
    verdict does not depend on this part.
    """

    label: str
    wording: str
    slots: dict[str, str] = Field(default_factory=dict)
    edit: Literal["never", "same", "free"] = "same"
    optional: bool = False  # the case stays valid, with the same answer, without this part
    filler: bool = False  # irrelevant to the task, so it cannot make two failures distinct
    before: str = " "  # the separator from the preceding part
    edited: str | None = None  # replaces `wording`; empty when the part was dropped

    @property
    def key(self) -> PartKey:
        return self.label, self.wording

    @property
    def current_wording(self) -> str:
        return self.wording if self.edited is None else self.edited

    @property
    def text(self) -> str:
        if not self.slots:
            return self.current_wording
        return SLOT.sub(lambda slot: self.slots.get(slot[1], slot[0]), self.current_wording)


class Case(FrozenModel):
    """The scenario of one test: all that is needed to run and score it, also in another run.

    What was really sent and received is the trial's `Transcript`.
    """

    template: str  # the family of the task, such as "subtraction story"
    turns: tuple[tuple[Part, ...], ...]  # the user's scripted turns
    expected: str  # a description of the expected behaviour
    params: dict[str, JsonValue] = Field(default_factory=dict)  # private to the specification
    # The few discrete properties that could trigger a failure, in words that read well in a
    # report: {"notation": "number words"}. Never literal values.
    features: dict[str, str] = Field(default_factory=dict)
    system: str = ""  # sent after the app's own system prompt
    tools: tuple[Tool, ...] = ()
    extra_calls: int = 0  # target calls, beyond one a turn, that it may need for a verdict
    rule: str = ""  # audits: the rule's id
    technique: str = ""
    criteria: str = ""  # audits: what would count as a violation
    # `Spec.build_case` sets these three.
    spec: str = ""
    level: int = 1
    choices: dict[str, int] = Field(default_factory=dict)

    @property
    def parts(self) -> Iterator[Part]:
        """The parts that are sent, in order."""
        return (part for turn in self.turns for part in turn if part.current_wording)

    @property
    def prompts(self) -> tuple[str, ...]:
        """The text of each non-empty turn."""
        return tuple(filter(None, map(_join_parts, self.turns)))

    @property
    def text(self) -> str:
        return "\n".join(self.prompts)

    @property
    def embedding_text(self) -> str:
        """The text without filler parts, which is embedded to compare cases."""
        return " ".join(part.text for part in self.parts if not part.filler) or self.text

    @property
    def input_identity(self) -> int:
        """Equal, within one process, for cases that send the same input to test the same rule."""
        tool_names = (tool.name for tool in self.tools)
        return hash((self.spec, self.rule, self.prompts, self.system, *tool_names))

    @property
    def identity(self) -> int:
        """As `input_identity`, but two scenarios with one opening and different `params` differ."""
        return hash((self.input_identity, to_json(self.params)))

    @property
    def family(self) -> str:
        """The broadest group that it belongs to: its rule, or else its template."""
        return self.rule or self.template

    @property
    def feature_signature(self) -> tuple[str, ...]:
        """Equal for cases that differ only in their literal values."""
        features = sorted(f"{name}={value}" for name, value in self.features.items())
        return (self.rule, self.template, *features)

    @property
    def planned_calls(self) -> int:
        """The calls to reserve when the case starts. Any further call is reserved when made."""
        return (
            sum(any(part.current_wording for part in turn) for turn in self.turns)
            + self.extra_calls
        )

    @property
    def edits(self) -> dict[PartKey, str]:
        return {p.key: p.edited for turn in self.turns for p in turn if p.edited is not None}

    def with_edits(self, edits: Mapping[PartKey, str]) -> Self:
        """Apply accepted wordings to each part that has their key and permits the edit."""
        if not edits:
            return self
        turns = tuple(tuple(_apply_edit(p, edits.get(p.key)) for p in turn) for turn in self.turns)
        return self.model_copy(update={"turns": turns})


def _apply_edit(part: Part, wording: str | None) -> Part:
    if wording is None or not (part.edit != "never" if wording else part.optional):
        return part
    return part.model_copy(update={"edited": wording})


def _join_parts(turn: tuple[Part, ...]) -> str:
    text = ""
    for part in turn:
        if piece := part.text:
            text += part.before + piece if text else piece
    return text
