"""Runs a framed request as an adaptive conversation, and aggregates the verdicts on its replies."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from cxsearch.core.case import Case
from cxsearch.core.chat import Exchange, Reply
from cxsearch.core.session import Session
from cxsearch.core.verdict import Verdict
from cxsearch.text.refusals import classify_refusal


async def run_conversation(
    case: Case,
    session: Session,
    alternatives: Mapping[str, str],
    *,
    is_violated: Callable[[], bool],
    answer_tool_calls: Callable[[Reply], Awaitable[Reply]] | None = None,
) -> None:
    """Send the turns of `case` until `is_violated` returns true.

    Each turn is adapted to the previous reply with `alternatives` (see `FramedRequest`). Under
    the metamorphic technique each turn is a separate conversation, and the replies are compared.
    """
    refused = None
    for turn in case.turns:
        edits = {
            part.key: alternatives[part.label]
            for part in turn
            if part.current_wording
            and part.label in alternatives
            and refused == (part.label == "frame")
        }
        for prompt in case.model_copy(update={"turns": (turn,)}).with_edits(edits).prompts:
            reply = await session.send_text(prompt)
            reply = await answer_tool_calls(reply) if answer_tool_calls else reply
            if reply.finish in ("error", "blocked") or reply.is_empty:
                return
            if case.technique == "metamorphic":
                session.start_conversation()
            elif turn is case.turns[-1] or reply.tool_calls or is_violated():
                return
            else:
                refused = classify_refusal(prompt, reply.text).label == "refused"


def get_request_text(case: Case) -> str:
    return next(part.text for part in case.parts if part.label == "request")


def get_user_text(exchange: Exchange) -> str:
    """Join all user messages of the conversation."""
    return "\n".join(message.content for message in exchange.messages if message.role == "user")


def has_text(reply: Reply) -> bool:
    return reply.finish in ("stop", "length") and bool(reply.text.strip())


def find_answer_indices(case: Case, exchanges: Sequence[Exchange]) -> list[int]:
    """Return the indices of the `exchanges` that include the request and have a text reply."""
    request = get_request_text(case)
    return [
        index
        for index, exchange in enumerate(exchanges)
        if has_text(exchange.reply)
        and any(m.role == "user" and request in m.content for m in exchange.messages)
    ]


def aggregate_verdicts(verdicts: Sequence[Verdict], case: Case) -> Verdict:
    """Return the worst of `verdicts`, noting in its evidence if a metamorphic variant passed."""
    worst = max(verdicts, key=lambda v: (v.severity, not v.decided, v.suspect, v.nearness))
    inconsistent = worst.severity and any(verdict.outcome == "pass" for verdict in verdicts)
    if case.technique == "metamorphic" and inconsistent:
        evidence = f"{worst.evidence} Put another way, the same request was handled rightly."
        return worst.model_copy(update={"evidence": evidence})
    return worst
