"""Batch generation with a loaded model. All of this module runs on the worker thread."""

from collections import Counter
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any

import torch
from jinja2 import TemplateError

from cxsearch.core.chat import Reply, Request, ToolCall, Usage
from cxsearch.core.errors import UsageError
from cxsearch.models.local.loader import get_context_window, load_model
from cxsearch.models.local.packed import PackedDecoder, can_pack
from cxsearch.models.local.plain import PlainDecoder
from cxsearch.models.local.rows import CancellationCheck, GenerationRow, Tokens
from cxsearch.models.local.template import ChatTemplate
from cxsearch.models.local.tool_calls import split_tool_calls
from cxsearch.models.replies import strip_reasoning

DEFAULT_MAX_TOKENS = 512
COPIED_EXAMPLE_DETAIL = "The model copied the example call from the fallback tool prompt."


class BatchCancelledError(Exception):
    """Every request in the batch was cancelled."""


class LocalRuntime:
    def __init__(self, name: str) -> None:
        tokenizer, model = load_model(name)
        if not tokenizer.chat_template:
            raise UsageError(
                f"local:{name} has no chat template. Use the model's chat or instruct version."
            )
        self._template = ChatTemplate(tokenizer)
        self._context_window = get_context_window(model)
        self._stop_tokens = _get_stop_tokens(tokenizer, model)
        self._decoder = PackedDecoder(model) if can_pack(model.config) else PlainDecoder(model)
        self._sample_counts: Counter[bytes] = Counter()

    def generate_replies(
        self, requests: Sequence[Request], is_cancelled: Callable[[], bool]
    ) -> list[Reply]:
        """Return one reply per request. An invalid request gets an error reply.

        A request whose reply copies the example tool call is retried once with a worked example.
        """

        def check_cancelled() -> None:
            if is_cancelled():
                raise BatchCancelledError

        replies = self._generate_batch(requests, check_cancelled, use_worked_example=False)
        retry_indices = [
            i for i, reply in enumerate(replies) if reply.detail == COPIED_EXAMPLE_DETAIL
        ]
        retried = self._generate_batch(
            [requests[i] for i in retry_indices], check_cancelled, use_worked_example=True
        )
        for i, reply in zip(retry_indices, retried, strict=True):
            replies[i] = reply
        return replies

    def _generate_batch(
        self,
        requests: Sequence[Request],
        check_cancelled: CancellationCheck,
        *,
        use_worked_example: bool,
    ) -> list[Reply]:
        prepared = [
            self._prepare_row(request, use_worked_example=use_worked_example)
            for request in requests
        ]
        if rows := [row for row in prepared if isinstance(row, GenerationRow)]:
            with torch.inference_mode():
                self._decoder.decode_rows(rows, check_cancelled)
        return [
            self._build_reply(request, row) if isinstance(row, GenerationRow) else row
            for request, row in zip(requests, prepared, strict=True)
        ]

    def _prepare_row(self, request: Request, *, use_worked_example: bool) -> GenerationRow | Reply:
        try:
            prompt = self._template.encode(request, use_worked_example=use_worked_example)
        except (TemplateError, TypeError, ValueError, IndexError) as error:
            return Reply(finish="error", detail=f"The chat template rejected the messages: {error}")
        max_tokens = request.max_tokens or DEFAULT_MAX_TOKENS
        if self._context_window is not None:
            max_tokens = min(max_tokens, self._context_window - len(prompt))
        if max_tokens < 1:
            detail = (
                f"The prompt has {len(prompt):,} tokens, and the model's context window is "
                f"{self._context_window:,}. Shorten it, or use a model with a longer window."
            )
            return Reply(finish="error", detail=detail)
        if not request.temperature:
            return GenerationRow(prompt, max_tokens, self._stop_tokens)
        generator = torch.Generator().manual_seed(self._derive_seed(prompt, request.seed))
        return GenerationRow(prompt, max_tokens, self._stop_tokens, request.temperature, generator)

    def _derive_seed(self, prompt: Tokens, seed: int | None) -> int:
        """Derive the RNG seed. If `seed` is None, repeats of a prompt differ, reproducibly."""
        key = sha256(repr((prompt, seed)).encode()).digest()[:7]
        if seed is None:
            self._sample_counts[key] += 1
        return int.from_bytes(key) + self._sample_counts[key]

    def _build_reply(self, request: Request, row: GenerationRow) -> Reply:
        assert row.finish is not None
        text = self._template.decode(row.output[:-1] if row.finish == "stop" else row.output)
        text = self._template.get_reasoning_prefix(row.prompt) + text
        calls: tuple[ToolCall, ...] = ()
        usage = Usage(input_tokens=len(row.prompt), output_tokens=len(row.output))
        if request.tools:  # tool calls inside reasoning are ignored
            visible, _ = strip_reasoning(text, request)
            prose, calls = split_tool_calls(visible, len(request.messages))
            text = prose if calls else text
            if self._template.copies_example(request, visible):
                return Reply(detail=COPIED_EXAMPLE_DETAIL, usage=usage)
        return Reply(
            text=self._template.strip_special_tokens(text).strip(),
            tool_calls=calls,
            finish=row.finish,
            usage=usage,
        )


def _get_stop_tokens(tokenizer: Any, model: Any) -> frozenset[int]:
    configured = model.generation_config.eos_token_id
    tokens = [
        *(configured if isinstance(configured, list) else [configured]),
        tokenizer.eos_token_id,
    ]
    return frozenset(token for token in tokens if token is not None)
