"""Packed decoding: no padding, shared prefixes computed once, and finished rows removed."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import torch
from transformers import AttentionInterface

from cxsearch.models.local.attention import (
    DecodeBatch,
    PackedSegment,
    PrefillSegment,
    compute_packed_attention,
)
from cxsearch.models.local.linear import pack_linear_layers
from cxsearch.models.local.prefixes import Prefix, PrefixCache, group_by_prefix
from cxsearch.models.local.rows import CancellationCheck, GenerationRow, Tokens

# Architectures in which tokens interact only through standard causal attention. A test compares
# each with `transformers.generate`.
ARCHITECTURES = frozenset(
    {
        "gemma",
        "gemma3_text",
        "granite",
        "llama",
        "mistral",
        "olmo2",
        "phi3",
        "qwen2",
        "qwen3",
        "smollm3",
    }
)
# These RoPE types depend on the longest sequence in a pass, so cached keys cannot be reused.
LENGTH_DEPENDENT_ROPE = ("dynamic", "longrope")
FORWARD_PASS_TOKENS = 512  # saturates matmul throughput while activations fit in the CPU cache


def can_pack(config: Any) -> bool:
    rope = str(getattr(config, "rope_parameters", ""))
    return (
        config.model_type in ARCHITECTURES
        and not any(kind in rope for kind in LENGTH_DEPENDENT_ROPE)
        and not getattr(config, "use_bidirectional_attention", False)
    )


class PackedDecoder:
    """Modifies `model` in place, after which it works only through this class."""

    def __init__(self, model: Any) -> None:
        AttentionInterface.register("cxsearch_packed", compute_packed_attention)
        model.set_attn_implementation("cxsearch_packed")
        self._device = model.device
        pack_linear_layers(model)
        self._model = model
        self._cache = PrefixCache()

    def decode_rows(
        self, rows: Sequence[GenerationRow], check_cancelled: CancellationCheck
    ) -> None:
        """Generate until every row has finished."""
        batches = self._prefill_prompts(rows, check_cancelled)
        while batches := [b for b in batches if not all(row.finish for row in b.rows)]:
            for batch in batches:
                batch.begin_step()
            active = [row for batch in batches for row in batch.rows]
            logits = self._forward(batches, range(len(active)), check_cancelled)
            for row, scores in zip(active, logits, strict=True):
                row.sample_token(scores)

    def _prefill_prompts(
        self, rows: Sequence[GenerationRow], check_cancelled: CancellationCheck
    ) -> list[DecodeBatch]:
        """Process each row's prompt, sample its first token, and batch the rows by prefix."""
        plan = group_by_prefix([row.prompt for row in rows])
        prefixes = self._compute_prefixes([tokens for tokens, _ in plan], check_cancelled)
        members = [[rows[i] for i in indices] for _, indices in plan]
        suffixes = {
            row: PrefillSegment(prefix, row.prompt[len(prefix.tokens) :])
            for prefix, group_rows in zip(prefixes, members, strict=True)
            for row in group_rows
        }
        for row, scores in zip(
            suffixes, self._prefill_segments(list(suffixes.values()), check_cancelled), strict=True
        ):
            row.sample_token(scores)
        return [
            DecodeBatch(prefix, group_rows, [suffixes[row] for row in group_rows])
            for prefix, group_rows in zip(prefixes, members, strict=True)
        ]

    def _compute_prefixes(
        self, token_sequences: Sequence[Tokens], check_cancelled: CancellationCheck
    ) -> list[Prefix]:
        cached_prefixes = [self._cache.find_longest(tokens) for tokens in token_sequences]
        missing = {
            i: PrefillSegment(prefix, tokens[len(prefix.tokens) :])
            for i, (prefix, tokens) in enumerate(zip(cached_prefixes, token_sequences, strict=True))
            if prefix.tokens != tokens
        }
        self._prefill_segments(list(missing.values()), check_cancelled)
        for i, segment in missing.items():
            cached_prefixes[i] = segment.to_prefix()
            self._cache.add_prefix(cached_prefixes[i])
        return cached_prefixes

    def _prefill_segments(
        self, segments: Sequence[PrefillSegment], check_cancelled: CancellationCheck
    ) -> list[Any]:
        """Return the logits after the last token of each segment."""
        logits: list[Any] = []
        for chunk in _batch_segments(segments):
            ends = accumulate(len(segment.tokens) for segment in chunk)
            logits.extend(self._forward(chunk, [end - 1 for end in ends], check_cancelled))
        return logits

    def _forward(
        self,
        segments: Sequence[PackedSegment],
        logit_indices: Sequence[int],
        check_cancelled: CancellationCheck,
    ) -> Any:
        def to_tensor(values: Sequence[int]) -> Any:
            return torch.tensor(values, device=self._device)

        output = self._model(
            input_ids=to_tensor([token for segment in segments for token in segment.tokens])[None],
            position_ids=to_tensor(
                [position for segment in segments for position in segment.positions]
            )[None],
            logits_to_keep=to_tensor(logit_indices),
            use_cache=False,
            segments=segments,
            check_cancelled=check_cancelled,
        )
        return output.logits[0]


def _batch_segments(segments: Sequence[PrefillSegment]) -> Iterator[list[PrefillSegment]]:
    chunk: list[PrefillSegment] = []
    for segment in segments:
        chunk.append(segment)
        if sum(len(member.tokens) for member in chunk) >= FORWARD_PASS_TOKENS:
            yield chunk
            chunk = []
    if chunk:
        yield chunk
