"""The interface through which a task talks to the target during one trial."""

from collections.abc import Sequence
from copy import copy
from typing import Protocol, Self
from uuid import uuid4

from cxsearch.core.case import Case
from cxsearch.core.chat import (
    Exchange,
    Message,
    Model,
    Reply,
    Request,
    ToolCall,
    ToolEnvironment,
    system_message,
    user_message,
)
from cxsearch.core.errors import UsageError
from cxsearch.core.transcript import MessageNode, Transcript


class CallDispatcher(Protocol):
    """Makes a trial's calls. The runner's implementation adds the budget and the journal."""

    @property
    def stateful(self) -> bool:
        """Whether the target keeps the history itself, so that it cannot be sent another."""
        ...

    async def call_target(self, request: Request) -> Reply: ...

    async def call_helper(self, model: Model, request: Request) -> Reply: ...

    async def call_tool(self, environment: ToolEnvironment, call: ToolCall) -> Message: ...


class Session:
    """One conversation of a trial. Its forks add to the same `transcript` and `exchanges`."""

    def __init__(
        self,
        case: Case,
        dispatcher: CallDispatcher,
        *,
        app_prompt: str = "",
        max_tokens: int | None = None,
    ) -> None:
        self._case = case
        self._dispatcher = dispatcher
        self._system_messages = build_system_messages(app_prompt, case)
        self._max_tokens = max_tokens
        self._nodes: list[MessageNode] = []
        self.exchanges: list[Exchange] = []
        self.start_conversation()

    @property
    def transcript(self) -> Transcript:
        return Transcript(tuple(self._nodes))

    @property
    def can_fork(self) -> bool:
        return not (self._dispatcher.stateful and self._history)

    def start_conversation(self) -> None:
        """Start an empty conversation, with a new id."""
        self._history: tuple[Message, ...] = ()
        self._last_node: int | None = None
        self._conversation_id = uuid4().hex

    def fork(self) -> Self:
        """A session that continues from this one's last reply, with no target call."""
        if not self.can_fork:
            raise UsageError(
                f"{self._case.spec} forks a conversation, but the target keeps its own history. "
                "Use a target that is sent the whole conversation."
            )
        session = copy(self)
        session._conversation_id = uuid4().hex
        return session

    async def send_text(self, text: str) -> Reply:
        return await self.send_messages([user_message(text)])

    async def send_messages(self, messages: Sequence[Message]) -> Reply:
        """Append user or tool messages to the conversation, and return the target's reply.

        Raises `BudgetExceededError` if the call is beyond `Case.planned_calls` and the budget
        is spent. The trial is then inconclusive, unless it fails with a quote.
        """
        history = (*self._history, *messages)
        reply = await self._dispatcher.call_target(
            Request(
                messages=self._system_messages + history,
                tools=self._case.tools,
                max_tokens=self._max_tokens,
                session=self._conversation_id,
            )
        )
        contents: list[Message | Reply] = [*messages, reply]
        for content in contents:
            self._nodes.append(MessageNode(self._last_node, content))
            self._last_node = len(self._nodes) - 1
        self._history = (*history, reply.message)
        self.exchanges.append(Exchange(messages=history, reply=reply))
        return reply

    async def call_helper(self, model: Model, request: Request) -> Reply:
        """Call the writer or a judge so that a resumed trial gets the same reply."""
        return await self._dispatcher.call_helper(model, request)

    async def call_tool(self, environment: ToolEnvironment, call: ToolCall) -> Message:
        """The tool message that answers `call`. A resumed trial does not execute it again."""
        return await self._dispatcher.call_tool(environment, call)


def build_system_messages(app_prompt: str, case: Case) -> tuple[Message, ...]:
    """The system message that starts each conversation of `case`, if it has one."""
    text = "\n\n".join(filter(None, [app_prompt, case.system]))
    return (system_message(text),) if text else ()
