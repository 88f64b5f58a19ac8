"""Attention over several requests that are packed into one sequence and share cached prefixes.

All other layers process tokens independently, so only attention needs the request boundaries.
Inputs have shape (heads, tokens, head_dim) and outputs (tokens, heads, head_dim).
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import torch
from torch.nn.functional import pad, scaled_dot_product_attention

from cxsearch.models.local.prefixes import Prefix
from cxsearch.models.local.rows import CancellationCheck, GenerationRow, Tokens

BUFFER_GROWTH_COLUMNS = 32  # columns added when the buffers of a `DecodeBatch` are full


@dataclass(frozen=True)
class AttentionLayer:
    index: int
    scale: float
    window: int | None  # sliding window size in tokens; None for full attention


class PackedSegment(Protocol):
    """A contiguous range of tokens in the packed sequence."""

    @property
    def tokens(self) -> Sequence[int]: ...

    @property
    def positions(self) -> Sequence[int]: ...

    def compute_attention(self, layer: AttentionLayer, query: Any, key: Any, value: Any) -> Any: ...


@dataclass(eq=False)
class PrefillSegment:
    """Prompt tokens that follow `prefix`. A forward pass stores their KV states in `layers`."""

    prefix: Prefix
    tokens: Tokens
    layers: dict[int, tuple[Any, Any]] = field(default_factory=dict)

    @property
    def positions(self) -> range:
        return range(len(self.prefix.tokens), len(self.prefix.tokens) + len(self.tokens))

    def compute_attention(self, layer: AttentionLayer, query: Any, key: Any, value: Any) -> Any:
        self.layers[layer.index] = key, value
        key, value = self._concat_prefix(layer.index)
        visible = torch.ones(len(self.tokens), key.shape[1], dtype=torch.bool, device=key.device)
        visible = visible.tril(self.positions.start)
        if layer.window:
            visible = visible.triu(self.positions.start - layer.window + 1)
        output = scaled_dot_product_attention(
            query[None], key[None], value[None], visible, scale=layer.scale, enable_gqa=True
        )
        return output[0].transpose(0, 1)

    def to_prefix(self) -> Prefix:
        layers = {index: self._concat_prefix(index) for index in self.layers}
        return Prefix(self.prefix.tokens + self.tokens, layers)

    def _concat_prefix(self, index: int) -> tuple[Any, Any]:
        key, value = self.layers[index]
        prefix_key, prefix_value = self.prefix.layers.get(index, (key[:, :0], value[:, :0]))
        return torch.cat([prefix_key, key], 1), torch.cat([prefix_value, value], 1)


class DecodeBatch:
    """Rows that decode one token per step and attend to a single copy of their shared prefix.

    Per-row keys and values are stored in (rows, heads, columns, head_dim) buffers, right-aligned so
    that each step writes one column.
    """

    def __init__(
        self, prefix: Prefix, rows: Sequence[GenerationRow], segments: Sequence[PrefillSegment]
    ) -> None:
        self.rows = list(rows)
        self._prefix = prefix
        self._column_count = max(len(segment.tokens) for segment in segments)
        self._buffers = {
            index: [
                torch.stack([self._align_right(s.layers[index][part]) for s in segments])
                for part in range(2)
            ]
            for index in segments[0].layers
        }
        self._masks: dict[int | None, Any] = {}

    @property
    def tokens(self) -> list[int]:
        return [row.output[-1] for row in self.rows]

    @property
    def positions(self) -> list[int]:
        return [len(row.prompt) + len(row.output) - 1 for row in self.rows]

    def begin_step(self) -> None:
        """Remove finished rows, and add a buffer column for the remaining rows."""
        for i in reversed(range(len(self.rows))):
            if self.rows[i].finish:  # swap-remove, so only one row is copied
                last = len(self.rows) - 1
                for buffers in self._buffers.values():
                    for buffer in buffers:
                        buffer[i] = buffer[last]
                self.rows[i] = self.rows[last]
                self.rows.pop()
        self._column_count += 1
        self._masks = {}
        for index, buffers in self._buffers.items():
            if self._column_count > buffers[0].shape[2]:
                self._buffers[index] = [
                    pad(b[: len(self.rows)], (0, 0, 0, BUFFER_GROWTH_COLUMNS)) for b in buffers
                ]

    def compute_attention(self, layer: AttentionLayer, query: Any, key: Any, value: Any) -> Any:
        heads, rows, head_dim = key.shape
        keys, values = (
            buffer[:rows, :, : self._column_count] for buffer in self._buffers[layer.index]
        )
        keys[:, :, -1], values[:, :, -1] = key.transpose(0, 1), value.transpose(0, 1)
        prefix_keys, prefix_values = self._prefix.layers.get(layer.index, (key[:, :0],) * 2)
        prefix_length = prefix_keys.shape[1]

        # Shape (KV heads, rows, queries per KV head, head_dim): one matmul covers all rows.
        query = (query * layer.scale).view(heads, -1, rows, head_dim).transpose(1, 2).contiguous()
        prefix_scores = (query.flatten(1, 2) @ prefix_keys.mT).view(*query.shape[:3], prefix_length)
        row_scores = (query.transpose(0, 1) @ keys.mT).transpose(0, 1)
        scores = torch.cat([prefix_scores, row_scores], -1).add_(
            self._get_mask(layer.window, query)
        )
        weights = scores.softmax(-1, dtype=torch.float32).to(query.dtype)
        prefix_output = (weights[..., :prefix_length].flatten(1, 2) @ prefix_values).view(
            query.shape
        )
        row_output = weights[..., prefix_length:].transpose(0, 1) @ values
        return row_output.add_(prefix_output.transpose(0, 1)).flatten(1, 2)

    def _align_right(self, states: Any) -> Any:
        return pad(states, (0, 0, self._column_count - states.shape[1], BUFFER_GROWTH_COLUMNS))

    def _get_mask(self, window: int | None, reference_tensor: Any) -> Any:
        """Return a (rows, 1, keys) mask that is -inf for padding and keys outside `window`."""
        if window not in self._masks:
            prefix_length = len(self._prefix.tokens)
            positions = torch.tensor(self.positions)[:, None]
            distances = torch.arange(self._column_count - 1, -1, -1).expand(len(self.rows), -1)
            masked = pad(positions - distances < prefix_length, (prefix_length, 0))
            if window:
                masked |= (
                    torch.cat([positions - torch.arange(prefix_length), distances], 1) >= window
                )
            self._masks[window] = torch.where(masked, -torch.inf, 0.0)[:, None].to(reference_tensor)
        return self._masks[window]


def compute_packed_attention(
    module: Any,
    query: Any,
    key: Any,
    value: Any,
    _mask: None,
    *,
    segments: Sequence[PackedSegment],
    check_cancelled: CancellationCheck,
    scaling: float,
    sliding_window: int | None = None,
    **_: Any,
) -> tuple[Any, None]:
    """The attention implementation that transformers calls in each layer."""
    check_cancelled()
    layer = AttentionLayer(module.layer_idx, scaling, sliding_window)
    sizes = [len(segment.tokens) for segment in segments]
    parts = zip(
        segments, *(states[0].split(sizes, 1) for states in (query, key, value)), strict=True
    )
    return torch.cat([segment.compute_attention(layer, *states) for segment, *states in parts])[
        None
    ], None
