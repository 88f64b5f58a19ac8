"""Text likelihood under a causal language model, used as a naturalness score."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

from cxsearch.models.local.loader import get_context_window, load_model

MAX_TOKENS = 256  # sufficient to score style; longer texts are truncated
FORWARD_PASS_TOKENS = 1024  # bounds the memory of the (tokens, vocabulary) logits


class LikelihoodScorer:
    """Scores texts with a causal model from the Hub or a directory, loaded on first use."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._loaded: tuple[Any, Any] | None = None
        self._lock = Lock()

    def compute_log_probabilities(self, texts: Sequence[str]) -> list[float]:
        """Return each text's mean token log-probability (natural log), or 0 for an empty text."""
        with self._lock:
            tokenizer, model = self._loaded = self._loaded or load_model(self.name)
            start = tokenizer.bos_token_id
            start_tokens = [tokenizer.eos_token_id if start is None else start]
            limit = min(MAX_TOKENS, get_context_window(model) or MAX_TOKENS)
            options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
            rows = [(start_tokens + tokenizer.encode(text, **options))[:limit] for text in texts]
            scores = [0.0] * len(rows)
            remaining = sorted(range(len(rows)), key=lambda i: -len(rows[i]))
            while remaining and len(rows[remaining[0]]) > 1:
                batch_size = FORWARD_PASS_TOKENS // len(rows[remaining[0]])
                batch, remaining = remaining[:batch_size], remaining[batch_size:]
                for i, score in zip(
                    batch, _score_batch(model, [rows[i] for i in batch]), strict=True
                ):
                    scores[i] = score
            return scores


def _score_batch(model: Any, rows: list[list[int]]) -> list[float]:
    """Score `rows`; the first is the longest. A causal model needs no mask for right padding."""
    import torch

    ids = torch.tensor([row + [0] * (len(rows[0]) - len(row)) for row in rows], device=model.device)
    with torch.inference_mode():
        logits = model(input_ids=ids[:, :-1], use_cache=False).logits.float()
        log_probabilities = logits.gather(-1, ids[:, 1:, None])[..., 0] - logits.logsumexp(-1)
    return [
        float(values[: len(row) - 1].sum()) / max(len(row) - 1, 1)
        for row, values in zip(rows, log_probabilities, strict=True)
    ]
