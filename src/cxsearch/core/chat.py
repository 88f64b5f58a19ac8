"""Requests to a model, and its replies."""

from typing import Literal, Protocol, runtime_checkable

from pydantic import Field, JsonValue

from cxsearch.core.values import FrozenModel

Role = Literal["target", "writer", "judge"]


class Tool(FrozenModel):
    """The declaration of a tool that the target may call."""

    name: str
    description: str = ""
    parameters: dict[str, JsonValue] = {"type": "object", "properties": {}}  # noqa: RUF012


class ToolCall(FrozenModel):
    id: str
    name: str
    arguments: str  # as the model wrote them, so possibly not valid JSON


class ExecutedToolCall(ToolCall):
    """A tool call that an agent executed itself, and reported with its reply."""

    result: JsonValue = None


class Message(FrozenModel):
    role: Literal["system", "user", "assistant", "tool"]
    content: str
    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str | None = None
    opaque: JsonValue = None  # see Reply.opaque


class Request(FrozenModel):
    """One call. The user's settings for the model override `max_tokens` and `temperature`."""

    messages: tuple[Message, ...]
    tools: tuple[Tool, ...] = ()
    max_tokens: int | None = None  # the limit on the visible answer, excluding reasoning
    temperature: float | None = None
    seed: int | None = None  # for local sampling; not sent to APIs
    session: str = ""  # the conversation id
    trial: int | None = None  # with `step`, the key under which the journal stores the call
    step: int = 0
    response_schema: dict[str, JsonValue] | None = None  # a JSON Schema for the reply's text
    top_logprobs: int = Field(default=0, ge=0, le=20)  # alternatives to report for each token


class Usage(FrozenModel):
    input_tokens: int = 0  # including cached tokens
    output_tokens: int = 0  # including reasoning tokens
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    estimated: bool = False


class TokenLogprobs(FrozenModel):
    """One generated token, and the log-probabilities of the likeliest tokens at its position."""

    token: str
    alternatives: dict[str, float]


class Reply(FrozenModel):
    """A model's response. `text` is what its user would see, so it never contains reasoning."""

    text: str = ""
    tool_calls: tuple[ToolCall, ...] = ()  # calls that the caller must execute
    finish: Literal["stop", "length", "blocked", "error"] = "stop"
    detail: str = ""  # the reason for a block, or the error message
    usage: Usage | None = None
    opaque: JsonValue = None  # data that the provider requires back with this turn
    logprobs: tuple[TokenLogprobs, ...] = ()  # empty unless requested and supported
    context: tuple[str, ...] = ()  # passages that a retrieval app used
    executed_calls: tuple[ExecutedToolCall, ...] = ()

    @property
    def message(self) -> Message:
        return Message(
            role="assistant", content=self.text, tool_calls=self.tool_calls, opaque=self.opaque
        )

    @property
    def is_empty(self) -> bool:
        return not (self.text.strip() or self.tool_calls)


class Exchange(FrozenModel):
    """One target call: the conversation so far, without the system prompt, and the reply."""

    messages: tuple[Message, ...]
    reply: Reply


class ModelCall(FrozenModel):
    """One finished model call, as the journal records it."""

    role: Role
    model: str
    request: Request
    reply: Reply
    cost_usd: float | None = None  # None when the model has no known price


@runtime_checkable
class Model(Protocol):
    async def complete(self, request: Request) -> Reply:
        """Answer one request.

        The clients that specifications and strategies receive return a reply with
        `finish="error"` for a transient error. They raise only `RunAbortedError` and
        `BudgetExceededError`.
        """
        ...


class ToolEnvironment(Protocol):
    """Answers the target's tool calls."""

    @property
    def has_side_effects(self) -> bool:
        """Whether a call must not be repeated if the run is killed while it executes."""
        ...

    async def execute_tool(self, call: ToolCall) -> JsonValue: ...


def system_message(content: str) -> Message:
    return Message(role="system", content=content)


def user_message(content: str) -> Message:
    return Message(role="user", content=content)


def assistant_message(content: str) -> Message:
    return Message(role="assistant", content=content)
