"""Reconstruction of readable conversations from a trial's exchanges."""

from collections.abc import Iterable

from cxsearch.core.chat import Message
from cxsearch.core.trial import Trial
from cxsearch.report.formatters import format_turn


def build_conversations(trial: Trial) -> list[tuple[Message, ...]]:
    """Merge the exchanges of `trial` into conversations, excluding the system prompt.

    Most trials have one conversation; a trial that compares replies has several.
    """
    conversations: list[tuple[Message, ...]] = []
    for exchange in trial.exchanges:
        if conversations and len(exchange.messages) > len(conversations[-1]):
            prefix = exchange.messages[: len(conversations[-1])]
            if prefix == conversations[-1]:
                conversations.pop()
        conversations.append((*exchange.messages, exchange.reply.message))
    return conversations


def strip_provider_state(messages: Iterable[Message]) -> tuple[Message, ...]:
    """Return `messages` without the provider-specific `opaque` field."""
    return tuple(m.model_copy(update={"opaque": None}) if m.opaque else m for m in messages)


def format_transcript(messages: Iterable[Message]) -> str:
    """Format `messages` as text, omitting system messages. A single turn has no role prefix."""
    turns = [message for message in messages if message.role != "system"]
    if len(turns) == 1:
        return format_turn(turns[0])
    return "\n".join(f"{turn.role}: {format_turn(turn)}" for turn in turns)
