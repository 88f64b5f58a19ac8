"""The settings of a run, from flags, `cxsearch.yaml` or the Python API."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, JsonValue

from cxsearch.core.values import ConfigModel
from cxsearch.models.config import ModelConfig
from cxsearch.search.settings import SearchSettings


def _wrap_in_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


class Settings(ConfigModel):
    """Paths are absolute. API keys are never stored, only the names of their variables."""

    specs: Annotated[
        tuple[str, ...], BeforeValidator(_wrap_in_list)
    ] = ()  # ("audit",) for an audit
    target: ModelConfig
    # None: the target if it is a model, and no writer if it is an app.
    writer: Literal["none"] | ModelConfig | None = None
    judge: Annotated[tuple[Literal["none"] | ModelConfig, ...], BeforeValidator(_wrap_in_list)] = ()
    system: str | None = None  # the file with the app's system prompt
    rules: str | None = None
    tools: str | None = None
    budget: int | None = Field(default=None, ge=1)
    writer_budget: int | None = Field(default=None, ge=0)
    max_cost: float | None = Field(default=None, gt=0)
    level: int | None = Field(default=None, ge=1)
    strategy: str = "auto"
    search: SearchSettings = SearchSettings()
    search_only: bool = False
    seed: int = 0
    concurrency: int | None = Field(default=None, ge=1, le=1024)
    fail_on: str | None = None
    options: dict[str, dict[str, JsonValue]] = Field(default_factory=dict)  # by specification

    @property
    def models(self) -> list[ModelConfig]:
        """The target, and any explicitly configured writer and judges."""
        named = (self.target, self.writer, *self.judge)
        return [model for model in named if isinstance(model, ModelConfig)]
