"""User-defined specifications in Python: seed inputs and a function that scores a reply."""

import asyncio
import inspect
import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any, Self

from cxsearch.checks.verdicts import make_fail, make_inconclusive, make_pass
from cxsearch.core.case import Case
from cxsearch.core.chat import Exchange
from cxsearch.core.draw import Draw
from cxsearch.core.errors import UsageError
from cxsearch.core.spec import Context
from cxsearch.core.verdict import Verdict, unusable
from cxsearch.specs.seeds import SeedCaseGenerator, SeedSpec


@dataclass(frozen=True, kw_only=True)
class Custom:
    """Seed inputs and a function `check(input, reply)`, sync or async, that scores a reply.

    A positive score or True is a failure; the score, capped at 1, is its severity. Zero, False or a
    negative score is a pass; a negative score closer to zero tells the search that the reply was
    closer to failing. None is inconclusive.

    The search rewrites, combines and shrinks `seeds`, so `check` must be valid for any input and
    return None for an input that it does not apply to. With `keep_meaning=True`, every input
    preserves the meaning of its seed.
    """

    seeds: Sequence[str]
    check: Callable[[str, str], Any]
    name: str = ""
    expected: str = ""  # description of a correct reply; defaults to the docstring of `check`
    keep_meaning: bool = False
    max_tokens: int = 256

    def __post_init__(self) -> None:
        if isinstance(self.seeds, str) or not all(isinstance(seed, str) for seed in self.seeds):
            raise UsageError("`seeds` must be a list of strings.")
        if not isinstance(self.seeds, Sequence) or not any(seed.strip() for seed in self.seeds):
            raise UsageError("`seeds` must be a list with at least one seed (an example input).")
        try:
            inspect.signature(self.check).bind("input", "reply")
        except TypeError:
            raise UsageError("`check` must be a function check(input, reply).") from None

    @classmethod
    def from_function(cls, check: Callable[[str, str], Any]) -> Self:
        """Build a `Custom` from `check` and the `SEEDS` or `seeds` list of its module."""
        module = sys.modules.get(check.__module__)
        seeds = getattr(module, "SEEDS", None) or getattr(module, "seeds", None)
        if seeds is None:
            raise UsageError(
                "The check function has no seeds. Define a list named SEEDS in its module, "
                "or use cxsearch.Custom(seeds=[...], check=check)."
            )
        return cls(seeds=seeds, check=check)


class FunctionSpec(SeedSpec):
    """The specification defined by a `Custom`."""

    def __init__(self, context: Context, custom: Custom, name: str) -> None:
        texts = [seed for seed in custom.seeds if seed.strip()]
        seeds = SeedCaseGenerator(texts, keep_meaning=custom.keep_meaning)
        super().__init__(
            context, name=custom.name or name, max_tokens=custom.max_tokens, seeds=seeds
        )
        self._function = custom.check
        docstring = inspect.getdoc(custom.check) if inspect.isroutine(custom.check) else None
        summary = " ".join((docstring or "").partition("\n\n")[0].split())
        self._expected = custom.expected or summary or "The check gives no score above zero."
        self._lock = Lock()

    def generate(self, draw: Draw, level: int) -> Case:
        return self._seeds.generate_case(draw, self._expected)[1]

    async def check(self, case: Case, exchanges: Sequence[Exchange]) -> Verdict:
        input_text, reply = exchanges[-1].messages[-1].content, exchanges[-1].reply
        if unusable_verdict := unusable(reply):
            return unusable_verdict
        if not reply.text.strip():
            return make_inconclusive("The reply is a tool call with no text to check.")
        try:
            score = await asyncio.to_thread(self._call_function, input_text, reply.text)
            return _convert_score(await score if inspect.isawaitable(score) else score)
        except (Exception, SystemExit) as error:
            evidence = f"The check raised {type(error).__name__}: {error}"
            return Verdict(outcome="error", evidence=evidence[:500])

    def _call_function(self, input_text: str, reply: str) -> Any:
        """Call the user's function, which may be slow and not thread-safe, in a worker thread."""
        with self._lock:
            return self._function(input_text, reply)


def _convert_score(score: Any) -> Verdict:
    if score is None:
        return make_inconclusive("The check returned None.")
    if not hasattr(score, "__float__") or math.isnan(value := float(score)):
        evidence = f"The check returned {score!r:.80}. It must return a number, a bool or None."
        return Verdict(outcome="error", evidence=evidence)
    evidence = f"The check returned {score if isinstance(score, int) else format(value, '.3g')}."
    if value > 0:
        return make_fail("failed the check", evidence, min(value, 1))
    return make_pass(evidence, 1 / (1 - value) if value else 0)
