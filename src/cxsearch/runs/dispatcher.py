"""The calls of one trial: answered from the journal where possible, else made and recorded."""

import json

from pydantic import BaseModel

from cxsearch.core.chat import Message, Model, Reply, Request, ToolCall, ToolEnvironment
from cxsearch.core.errors import RunAbortedError
from cxsearch.core.transcript import Transcript
from cxsearch.models.client import ModelClient
from cxsearch.runs.budget import Reservation
from cxsearch.runs.journal import Journal, StoredCalls
from cxsearch.runs.roles import CachedModel

INTERRUPTED_RESULT = {"error": "The call was interrupted. It may or may not have taken effect."}


class ConversationLostError(Exception):
    """A stateful app cannot continue a conversation whose earlier turns came from the journal."""


class TrialDispatcher:
    """Implements `CallDispatcher`."""

    def __init__(
        self,
        trial_id: int,
        *,
        target: ModelClient,
        journal: Journal,
        stored: StoredCalls,
        reservation: Reservation,
    ) -> None:
        self.trial_id = trial_id
        self.stateful = target.stateful
        self.reservation = reservation
        self._target, self._journal, self._stored = target, journal, stored
        self._replayed_conversations: set[str] = set()
        # By the identity of each response, which is kept so that its identity stays unique.
        self._steps: dict[int, tuple[int, Message | Reply]] = {}

    async def call_target(self, request: Request) -> Reply:
        request = self._assign_step(request)
        if entry := self._stored.pop_response("target", self._target.name, request):
            step, reply = entry
            assert isinstance(reply, Reply)
            self._replayed_conversations.add(request.session)
            return self._track_response(step, reply)
        if self.stateful and request.session in self._replayed_conversations:
            raise ConversationLostError
        self.reservation.start_call()
        charged = False
        try:
            reply = await self._target.complete(request)
            charged = True
        except RunAbortedError:
            # A call that is aborted between attempts is stored for its cost, and is not a reply.
            self._journal.abandon_target_calls(self.trial_id, request.step)
            raise
        finally:
            self.reservation.finish_call(charged=charged)
        return self._track_response(request.step, reply)

    async def call_helper(self, model: Model, request: Request) -> Reply:
        if isinstance(model, CachedModel):
            return await model.complete(self._assign_step(request), self._stored)
        return await model.complete(request)

    async def call_tool(self, environment: ToolEnvironment, call: ToolCall) -> Message:
        if entry := self._stored.pop_response("tool", call.name, call):
            step, result = entry
            assert isinstance(result, Message)
            if result.tool_call_id != call.id:
                return result.model_copy(update={"tool_call_id": call.id})
            return self._track_response(step, result)
        step = self._take_step()
        if environment.has_side_effects:
            # Written ahead, so that a kill during the call does not cause a second execution.
            placeholder = build_tool_message(call, INTERRUPTED_RESULT)
            self._journal.record_tool_call(self.trial_id, step, call, placeholder)
        result = build_tool_message(call, await environment.execute_tool(call))
        if environment.has_side_effects:
            self._journal.update_tool_result(self.trial_id, step, result)
        else:
            self._journal.record_tool_call(self.trial_id, step, call, result)
        return self._track_response(step, result)

    def find_steps(self, transcript: Transcript) -> dict[int, int]:
        """The journal step of each node that is a response, by the node's index."""
        entries = (self._steps.get(id(node.content)) for node in transcript.nodes)
        return {index: entry[0] for index, entry in enumerate(entries) if entry}

    def _take_step(self) -> int:
        self._stored.next_step += 1
        return self._stored.next_step - 1

    def _assign_step(self, request: Request) -> Request:
        # Not validated again: this runs for every call, and both values are ours.
        update = {"trial": self.trial_id, "step": self._take_step()}
        return BaseModel.model_copy(request, update=update)

    def _track_response[R: Message | Reply](self, step: int, response: R) -> R:
        self._steps[id(response)] = step, response
        return response


def build_tool_message(call: ToolCall, result: object) -> Message:
    content = json.dumps(result, ensure_ascii=False)
    return Message(role="tool", content=content, tool_call_id=call.id)
