"""The operations that need no target model: `rules`, `grade` and `calibrate`."""

from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from typing import Any

from cxsearch.api.arguments import ModelLike, replace_models_with_references
from cxsearch.api.event_loop import run_blocking
from cxsearch.audit.rule import Rule
from cxsearch.core.chat import Model, Role
from cxsearch.core.errors import UsageError
from cxsearch.core.files import read_text
from cxsearch.core.limits import PROMPT_BYTES
from cxsearch.core.rows import read_rows
from cxsearch.core.values import parse_model
from cxsearch.core.verdict import Verdict
from cxsearch.judge import calibration, grader
from cxsearch.judge.ensemble import JudgeEnsemble
from cxsearch.models.config import ModelConfig
from cxsearch.models.pool import ModelPool


def rules(prompt: str | Path, *, writer: ModelLike | None = None) -> tuple[Rule, ...]:
    """Extract the rules from the structure of the file `prompt`, assisted by `writer` if set."""
    from cxsearch.audit.grammar.extraction import extract_rules

    text = read_text(prompt, PROMPT_BYTES)

    async def run_extraction() -> tuple[Rule, ...]:
        async with _open_models("writer", [writer] if writer else []) as writers:
            return await extract_rules(text, next(iter(writers.values()), None))

    return run_blocking(run_extraction())


def grade(rows: str | Path, *, judges: Sequence[ModelLike] = ()) -> list[Verdict]:
    """Return a verdict for each row (`system`, `rule`, `user`, `reply`) of the file `rows`."""
    parsed_rows = read_rows(rows, grader.ReplyRow)

    async def run_grading() -> list[Verdict]:
        async with _open_models("judge", judges) as models:
            return await grader.grade(parsed_rows, JudgeEnsemble(models) if models else None)

    return run_blocking(run_grading())


def calibrate(rows: str | Path, *, judges: Sequence[ModelLike]) -> calibration.Calibration:
    """Fit and save the decision threshold of `judges` on `rows` that also have a `label`."""
    parsed_rows = read_rows(rows, grader.LabelledRow)

    async def run_calibration() -> calibration.Calibration:
        async with _open_models("judge", judges) as models:
            if not models:
                raise UsageError("Calibration requires a judge. Specify one with --judge.")
            return await calibration.calibrate(parsed_rows, models)

    return run_blocking(run_calibration())


@asynccontextmanager
async def _open_models(
    role: Role, requested_models: Sequence[ModelLike]
) -> AsyncIterator[dict[str, Model]]:
    object_overrides: dict[str, Any] = {}
    references = replace_models_with_references({role: list(requested_models)}, object_overrides)[
        role
    ]
    configs = [
        parse_model(ModelConfig, r, role).resolve_paths(Path()) for r in references if r != "none"
    ]
    async with aclosing(ModelPool(record=lambda call: None)) as pool:
        models = [
            pool.open_model(config, role, override=object_overrides.get(config.model))
            for config in configs
        ]
        for model in models:
            await model.load_resources()
        yield {model.name: model for model in models}
