"""The messages of a trial, as a tree in which conversations share their common prefix."""

from dataclasses import dataclass

from cxsearch.core.chat import Exchange, Message, Reply


@dataclass(frozen=True, slots=True)
class MessageNode:
    parent: int | None  # the index of the preceding node; None at the start of a conversation
    content: Message | Reply

    @property
    def message(self) -> Message:
        return self.content.message if isinstance(self.content, Reply) else self.content


@dataclass(frozen=True, slots=True)
class Transcript:
    """Each message occurs once, after its parent. The system prompt is not included."""

    nodes: tuple[MessageNode, ...] = ()

    @property
    def replies(self) -> list[Reply]:
        """One for each target call, in the order in which they arrived."""
        return [node.content for node in self.nodes if isinstance(node.content, Reply)]

    @property
    def exchanges(self) -> tuple[Exchange, ...]:
        """Each reply, with the messages on the path that leads to it."""
        paths: dict[int | None, tuple[Message, ...]] = {None: ()}
        parents = {node.parent for node in self.nodes}
        exchanges = []
        for index, node in enumerate(self.nodes):
            if isinstance(node.content, Reply):
                exchanges.append(Exchange(messages=paths[node.parent], reply=node.content))
            if index in parents:
                paths[index] = (*paths[node.parent], node.message)
        return tuple(exchanges)
