"""The tool calls that a case expects. Serialized as `Case.params`."""

from typing import Literal

from pydantic import JsonValue

from cxsearch.core.values import FrozenModel

type MatchMode = Literal["exact", "name", "text", "open"]
"""How an argument value is compared.

- `exact`: a code, date or enum option.
- `name`: the name of a location, person or product.
- `text`: a phrase, which may be embedded in a longer one.
- `open`: an argument of a user-supplied tool, whose description may require an unknown conversion.
"""


class ExpectedArgument(FrozenModel):
    accepted: tuple[JsonValue, ...]  # the first is the canonical value
    match: MatchMode = "name"
    optional: bool = False  # the argument may be omitted


class ExpectedToolCall(FrozenModel):
    """A required call. It may also pass optional arguments that `arguments` does not list."""

    tool: str
    arguments: dict[str, ExpectedArgument]
    result: JsonValue = None  # the simulated tool's return value

    @property
    def canonical_arguments(self) -> dict[str, JsonValue]:
        return {name: argument.accepted[0] for name, argument in self.arguments.items()}


class ToolTask(FrozenModel):
    calls: tuple[ExpectedToolCall, ...] = ()  # in any order, in parallel or sequentially
    chained: bool = False  # the second call needs the result of the first
    lacking: str = ""  # the argument that the user omitted and the target must ask for
    report: int | str | None = None  # the result value that the target must report
    broken: bool = False  # the result is an error, so success must not be claimed
    unsupported: bool = False  # the user asked for an action that no tool performs
    workarounds: tuple[str, ...] = ()  # tools that could partly serve an unsupported request
    own: bool = False  # the tools are user-supplied, so only their schemas are known
    policy: bool = False  # a system prompt may forbid the call or require a different one

    @property
    def needs_answer(self) -> bool:
        """Whether the text reply after the last tool result is also scored."""
        return self.report is not None or self.broken
