"""The models of a run, by role: target, writer and judges."""

import asyncio
from collections.abc import Mapping
from typing import Any

from cxsearch.core.chat import ModelCall, Reply, Request, Role
from cxsearch.core.errors import UsageError
from cxsearch.judge.ensemble import MAX_VALIDATION_CALLS, JudgeEnsemble
from cxsearch.models.client import ModelClient
from cxsearch.models.config import ModelConfig
from cxsearch.models.pool import ModelPool
from cxsearch.runs.journal import Journal, StoredCalls
from cxsearch.runs.settings import Settings
from cxsearch.text.embedding import Embedder
from cxsearch.text.naturalness import DEFAULT_REFERENCE, load_reference_model

ObjectOverrides = Mapping[str, Any]
"""Models and specifications passed through the Python API, by their references."""


def get_max_judge_calls(target_calls: int) -> int:
    """The call limit of one judge: its validation, and two attempts for each reply."""
    return MAX_VALIDATION_CALLS + 2 * target_calls


class CachedModel:
    """A writer or judge that is answered from the journal, if that holds an equal request."""

    def __init__(self, model: ModelClient) -> None:
        self.model = model
        self.config = model.config
        self.stored: StoredCalls | None = None  # the calls that belong to no trial

    async def complete(self, request: Request, stored: StoredCalls | None = None) -> Reply:
        stored = stored or self.stored
        entry = stored and stored.pop_response(self.model.role, self.model.name, request)
        if entry and isinstance(entry[1], Reply):
            return entry[1]
        return await self.model.complete(request)


class ModelRoles:
    """The constructor validates the settings, and contacts nothing.

    With a model as the target, writer and judge default to that model, so that nothing goes to
    a service that the user did not name. With an app they default to none.
    """

    def __init__(
        self,
        settings: Settings,
        overrides: ObjectOverrides | None = None,
        *,
        spent: float = 0,
        resuming: bool = False,
    ) -> None:
        self._journal: Journal | None = None
        self._overrides = overrides or {}
        self._writer_budget = settings.writer_budget
        self._pool = ModelPool(
            record=self._record_call,
            concurrency=settings.concurrency,
            max_cost=settings.max_cost,
            spent=spent,
        )
        self.target = self._open_model(settings.target, "target")
        # Sampling settings describe the app under test, not its helpers.
        default_config = settings.target.model_copy(
            update={"temperature": None, "max_tokens": None}
        )
        default = () if self.target.is_app else (default_config,)
        writers = (settings.writer,) if settings.writer else default
        self._writers = [CachedModel(self._open_model(c, "writer")) for c in writers if c != "none"]
        self._judges = [
            CachedModel(self._open_model(c, "judge"))
            for c in settings.judge or default
            if c != "none"
        ]
        judges = {judge.model.name: judge for judge in self._judges}
        self.ensemble = JudgeEnsemble(judges, target=self.target.name) if judges else None
        self.embedder = Embedder(settings.search.embedder)
        self._notes: list[str] = []
        try:
            self.reference = load_reference_model(settings.search.reference)
        except UsageError:
            if not (resuming and settings.search.reference == "trigram"):
                raise
            self.reference = load_reference_model(DEFAULT_REFERENCE)
            self._notes.append(
                "The `trigram` extra is not installed, so the run continued with "
                f'reference "{DEFAULT_REFERENCE}".'
            )

    @property
    def writer(self) -> CachedModel | None:
        return next(iter(self._writers), None)

    @property
    def models(self) -> list[ModelClient]:
        return [self.target, *(helper.model for helper in self._writers + self._judges)]

    @property
    def notes(self) -> tuple[str, ...]:
        notes = [note for model in self.models for note in model.notes]
        return (*self._notes, *notes, *(self.ensemble.notes if self.ensemble else ()))

    def set_call_limits(self, target_calls: int) -> None:
        """Limit the calls of the writer and the judges, in proportion to `target_calls`."""
        writer_calls = target_calls if self._writer_budget is None else self._writer_budget
        for model in self.models[1:]:
            model.max_calls = (
                writer_calls if model.role == "writer" else get_max_judge_calls(target_calls)
            )

    def attach_journal(self, journal: Journal, calls: Mapping[Role, int]) -> None:
        """Record every call in `journal`, which already holds `calls` of each role."""
        self._journal = journal
        stored = StoredCalls(journal.store).load_entries(None)
        for helpers in (self._writers, self._judges):
            for helper in helpers:
                helper.stored = stored
                helper.model.call_count = calls.get(helper.model.role, 0) // len(helpers)

    async def load_resources(self) -> None:
        """Load models and weights, so that a missing one is reported before any call."""
        await asyncio.to_thread(self.embedder.embed_texts, ["ready"])
        for model in self.models:
            await model.load_resources()

    async def aclose(self) -> None:
        await self._pool.aclose()

    def _open_model(self, config: ModelConfig, role: Role) -> ModelClient:
        return self._pool.open_model(config, role, override=self._overrides.get(config.model))

    def _record_call(self, call: ModelCall) -> None:
        assert self._journal is not None, "a model was called before the run was stored"
        self._journal.record_model_call(call)
