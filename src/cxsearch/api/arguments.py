"""Conversion of Python API arguments, which may be objects, into serialisable settings."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cxsearch.core.chat import Model
from cxsearch.report.gate import parse_gate
from cxsearch.runs.config import load_settings
from cxsearch.runs.progress import ProgressListener
from cxsearch.runs.settings import Settings

type ModelLike = str | Mapping[str, Any] | Model | Callable[..., Any]
"""A model reference ("openai:NAME"), a model configuration, a `Model` or a function of messages."""


class TrustingListener(ProgressListener):
    def allow_access(self, resources: tuple[str, ...]) -> bool:
        return True


def select_listener(listener: ProgressListener | None, *, trust: bool) -> ProgressListener:
    """Return `listener`, or else a silent one that allows access if `trust` is set."""
    return listener or (TrustingListener() if trust else ProgressListener())


@dataclass(frozen=True)
class JobArguments:
    settings: Settings
    # keyed by the references that `settings` contains
    object_overrides: dict[str, Any]


def resolve_arguments(
    options: Mapping[str, Any], config: str | Path | None, specs: Sequence[object] = ()
) -> JobArguments:
    object_overrides: dict[str, Any] = {}
    fields = replace_models_with_references(options, object_overrides)
    if specs:
        fields["specs"] = [
            str(spec) if isinstance(spec, str | Path) else register_object(spec, object_overrides)
            for spec in specs
        ]
    settings = load_settings(fields, config)
    parse_gate(settings.fail_on)
    return JobArguments(settings, object_overrides)


def replace_models_with_references(
    options: Mapping[str, Any], object_overrides: dict[str, Any]
) -> dict[str, Any]:
    """Return `options` with each model object replaced by a reference.

    The objects are added to `object_overrides`.
    """

    def replace_model(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [replace_model(item) for item in value]
        if isinstance(value, Mapping):
            return {key: replace_model(v) if key == "model" else v for key, v in value.items()}
        if value is None or isinstance(value, str):
            return value
        return register_object(value, object_overrides, "python:")

    roles = ("target", "writer", "judge")
    return {key: replace_model(value) if key in roles else value for key, value in options.items()}


def register_object(value: Any, object_overrides: dict[str, Any], prefix: str = "") -> str:
    """Add `value` to `object_overrides` and return its unique `file.py:name` reference.

    Another process can load the object by this reference if it is defined at module level.
    """
    definition = value if inspect.isfunction(value) or inspect.isclass(value) else type(value)
    file = getattr(inspect.getmodule(definition), "__file__", None) or "notebook.py"
    name = definition.__name__ if definition.__name__.isidentifier() else "function"
    reference = f"{prefix}{Path(file).resolve()}:{name}"
    while object_overrides.setdefault(reference, value) is not value:
        reference += "_"
    return reference
