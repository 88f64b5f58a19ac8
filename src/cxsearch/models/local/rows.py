"""The state of one reply during generation."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import torch

type Tokens = tuple[int, ...]
type CancellationCheck = Callable[[], None]  # called between steps; raises to cancel the batch


@dataclass(eq=False)
class GenerationRow:
    """One sequence of a batch. It has its own RNG, so other rows cannot affect its sampling."""

    prompt: Tokens
    max_tokens: int
    stop_tokens: frozenset[int]
    temperature: float = 0.0
    generator: Any = None
    output: list[int] = field(default_factory=list)  # includes the stop token, if any
    finish: Literal["stop", "length"] | None = None

    def sample_token(self, logits: Any) -> None:
        """Append the next token: sampled if `temperature` is positive, otherwise the argmax."""
        logits = logits.float().cpu()
        if self.temperature > 0:
            scaled = (logits - logits.max()) / self.temperature
            token = int(torch.multinomial(scaled.softmax(-1), 1, generator=self.generator))
        else:
            token = int(logits.numpy().argmax())  # several times faster than torch.argmax
        self.output.append(token)
        if token in self.stop_tokens:
            self.finish = "stop"
        elif len(self.output) >= self.max_tokens:
            self.finish = "length"
