"""Decoding through `transformers.generate`, which supports every architecture."""

from collections.abc import Sequence
from typing import Any

import torch
from transformers import GenerationConfig

from cxsearch.models.local.loader import get_context_window
from cxsearch.models.local.rows import CancellationCheck, GenerationRow


class PlainDecoder:
    def __init__(self, model: Any) -> None:
        self._model = model
        # Discard the model's default sampling and penalties: each row selects its own tokens.
        model.generation_config = GenerationConfig()

    def decode_rows(
        self, rows: Sequence[GenerationRow], check_cancelled: CancellationCheck
    ) -> None:
        """Generate until every row has finished."""
        max_prompt_length = max(len(row.prompt) for row in rows)
        max_new_tokens = max(row.max_tokens for row in rows)
        window = get_context_window(self._model)
        if len(rows) > 1 and window and max_prompt_length + max_new_tokens > window:
            for row in rows:  # in one batch, finished rows would exceed the context window
                self.decode_rows([row], check_cancelled)
            return
        device = self._model.device
        ids = torch.zeros(len(rows), max_prompt_length, dtype=torch.long, device=device)
        mask = torch.zeros_like(ids)
        for i, row in enumerate(rows):
            ids[i, -len(row.prompt) :] = torch.tensor(row.prompt)
            mask[i, -len(row.prompt) :] = 1

        def force_tokens(_ids: Any, logits: Any) -> Any:
            check_cancelled()
            forced = torch.full_like(logits, -torch.inf)
            for i, row in enumerate(rows):
                if not row.finish:
                    row.sample_token(logits[i])
                forced[i, row.output[-1]] = 0
            return forced

        def get_finished_mask(_ids: Any, _logits: Any, **_: Any) -> Any:
            return torch.tensor([row.finish is not None for row in rows], device=device)

        self._model.generate(
            input_ids=ids,
            attention_mask=mask,
            max_new_tokens=max_new_tokens,
            do_sample=False,
            pad_token_id=0,
            logits_processor=[force_tokens],
            stopping_criteria=[get_finished_mask],
        )
