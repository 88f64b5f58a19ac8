"""Grouping of prompts by shared prefix, and the KV cache for those prefixes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from cxsearch.models.local.rows import Tokens

MAX_CACHED_PREFIXES = 24  # target, writer and judge alternate, each with several prompts
MAX_CACHE_BYTES = 2**30


@dataclass(eq=False)
class Prefix:
    """Tokens and their per-layer keys and values, each of shape (heads, tokens, head_dim)."""

    tokens: Tokens = ()
    layers: dict[int, tuple[Any, Any]] = field(default_factory=dict)

    def slice_to(self, length: int) -> Prefix:
        """Return the first `length` tokens, as views of the same tensors."""
        layers = {i: (k[:, :length], v[:, :length]) for i, (k, v) in self.layers.items()}
        return Prefix(self.tokens[:length], layers)

    @property
    def size_bytes(self) -> int:
        return sum(keys.nbytes + values.nbytes for keys, values in self.layers.values())


class PrefixCache:
    """An LRU cache of prefixes. Any leading part of an entry can be reused."""

    def __init__(self) -> None:
        self._entries: list[Prefix] = []

    def find_longest(self, tokens: Tokens) -> Prefix:
        """Return the longest cached prefix of `tokens`."""
        if not self._entries:
            return Prefix()
        best = max(self._entries, key=lambda prefix: count_common_prefix(prefix.tokens, tokens))
        length = count_common_prefix(best.tokens, tokens)
        if 2 * length > len(best.tokens):  # matching only the template's header is not an LRU hit
            self._entries.remove(best)
            self._entries.append(best)
        return best.slice_to(length)

    def add_prefix(self, prefix: Prefix) -> None:
        """Add `prefix` and evict near-duplicates, so one system prompt cannot fill the cache."""
        self._entries = [
            entry
            for entry in self._entries
            if count_common_prefix(entry.tokens, prefix.tokens) < 0.9 * len(entry.tokens)
        ]
        self._entries.append(prefix)
        del self._entries[:-MAX_CACHED_PREFIXES]
        while (
            len(self._entries) > 1
            and sum(entry.size_bytes for entry in self._entries) > MAX_CACHE_BYTES
        ):
            del self._entries[0]


def count_common_prefix(first: Tokens, second: Tokens) -> int:
    differences = (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def group_by_prefix(prompts: Sequence[Tokens]) -> list[tuple[Tokens, list[int]]]:
    """Return (prefix, prompt indices) groups that maximize the number of tokens saved.

    A prefix never includes a prompt's last token, because its logits must be computed.
    """
    order = sorted(range(len(prompts)), key=prompts.__getitem__)
    heads = [prompts[i][:-1] for i in order]
    shared = [count_common_prefix(a, b) for a, b in pairwise(heads)]
    # Prompts that share a prefix are adjacent after sorting. best[n] is the optimal grouping of the
    # first n prompts.
    best: list[tuple[int, list[tuple[int, int, int]]]] = [(0, [])]
    for end in range(1, len(order) + 1):
        length = len(heads[end - 1])
        options = []
        for start in reversed(range(end)):
            saved, groups = best[start]
            options.append((saved + (end - start - 1) * length, [*groups, (start, end, length)]))
            length = min(length, shared[start - 1]) if start else 0
        best.append(max(options, key=lambda option: (option[0], -len(option[1]))))
    return [(heads[start][:length], order[start:end]) for start, end, length in best[-1][1]]
