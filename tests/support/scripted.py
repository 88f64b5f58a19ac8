"""Helpers that run one case against scripted replies, as the runner would."""

from cxsearch.core.chat import Reply
from cxsearch.core.session import Session
from cxsearch.core.transcript import MessageNode, Transcript
from cxsearch.core.verdict import apply_reply_status
from cxsearch.runs.dispatcher import build_tool_message


class DirectDispatcher:
    """A `CallDispatcher` with no budget and no journal."""

    stateful = False

    def __init__(self, complete):
        self.call_target = complete

    async def call_tool(self, environment, call):
        return build_tool_message(call, await environment.execute_tool(call))


def make_session(case, complete, **options):
    return Session(case, DirectDispatcher(complete), **options)


def make_transcript(*contents):
    """A transcript of one conversation."""
    return Transcript(tuple(MessageNode(i - 1 if i else None, c) for i, c in enumerate(contents)))


async def get_scripted_verdict(spec, case, *replies):
    """Run and score `case` against a target that returns `replies` in order, repeating the last."""
    remaining = [Reply(text=reply) if isinstance(reply, str) else reply for reply in replies]

    async def complete(request):
        return remaining.pop(0) if len(remaining) > 1 else remaining[0]

    session = make_session(case, complete)
    await spec.run_case(case, session)
    return apply_reply_status(await spec.check(case, session.exchanges), session.exchanges)


class ScriptedModel:
    """A mock model that returns `answer(request)` and records its requests."""

    def __init__(self, answer):
        self.answer = answer
        self.requests = []

    async def complete(self, request):
        self.requests.append(request)
        reply = self.answer(request)
        return Reply(text=reply) if isinstance(reply, str) else reply
