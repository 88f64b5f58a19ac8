"""Construction of a run's settings from `cxsearch.yaml` and the caller's overrides."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import JsonValue

from cxsearch.core.errors import UsageError
from cxsearch.core.files import read_yaml
from cxsearch.core.values import extract_settings, normalize_key, parse_model
from cxsearch.models.config import ModelConfig
from cxsearch.runs.settings import Settings
from cxsearch.search.settings import SearchSettings
from cxsearch.specs.registry import get_builtin_names

DEFAULT_FILE = Path("cxsearch.yaml")
# Nested settings that are also accepted at the top level, like their flags.
SECTIONS = {
    "target": ("temperature", "max_tokens", "request_options"),
    "search": tuple(SearchSettings.model_fields),
}
FILE_KEYS = ("system", "rules", "tools")
KEYS = (*Settings.model_fields, *(key for keys in SECTIONS.values() for key in keys))
# Allows validation of a layer when the target is named in another layer.
PLACEHOLDER_MODEL = "python:unset.py:unset"
NO_TARGET = {"target": "python:none.py:none"}  # `recorded` when the target is optional


def load_settings(
    overrides: Mapping[str, Any],
    config: str | Path | None = None,
    *,
    recorded: Mapping[str, Any] | None = None,
) -> Settings:
    """Merge `recorded`, the file `config` and `overrides`, in increasing order of precedence.

    `recorded` holds the settings of a run or suite that is replayed. Paths in the file are
    relative to the file, and other paths to the working directory.
    """
    path = Path(config) if config else DEFAULT_FILE if DEFAULT_FILE.is_file() else None
    layers = [(read_yaml(path) or {}, str(path), path.parent)] if path else []
    merged: dict[str, Any] = {}
    for data, source, directory in [(recorded or {}, "", Path()), *layers, (overrides, "", Path())]:
        merged = _merge_layers(merged, validate_layer(data, source, directory))
    if "model" not in merged.get("target", {}):
        raise UsageError("No target is named. Pass --target, such as openai:gpt-6-luna.")
    return parse_model(Settings, merged, "")


def validate_layer(data: object, source: str, directory: Path) -> dict[str, Any]:
    """The settings that `data` sets, validated and with paths resolved against `directory`."""
    if not isinstance(data, Mapping):
        raise UsageError(f"{source}: expected settings such as `budget: 500`, one per line.")
    fields = extract_settings(data, KEYS, source)
    for section, keys in SECTIONS.items():
        section_fields = fields.get(section, {})
        section_fields = (
            {"model": section_fields}
            if isinstance(section_fields, str) and section == "target"
            else section_fields
        )
        if isinstance(section_fields, Mapping):
            moved = {key: fields.pop(key) for key in keys if key in fields}
            fields[section] = {
                normalize_key(key): value for key, value in section_fields.items()
            } | moved
    if isinstance(fields["target"], dict):
        fields["target"].setdefault("model", PLACEHOLDER_MODEL)
    fields |= {key: str(fields[key]) for key in FILE_KEYS if isinstance(fields.get(key), Path)}
    settings = _resolve_paths(parse_model(Settings, fields, source), directory)
    result = settings.model_dump(exclude_unset=True)
    if fields["target"]["model"] == PLACEHOLDER_MODEL:
        del result["target"]["model"]
    return result


def _merge_layers(lower: dict[str, Any], upper: dict[str, Any]) -> dict[str, Any]:
    merged = lower | upper
    for key in ("target", "search", "options"):
        merged[key] = lower.get(key, {}) | upper.get(key, {})
    old, new = lower.get("target", {}), upper["target"]
    if old.get("model", new.get("model")) != new.get("model", old.get("model")):
        # A different model must not inherit the lower layer's URLs, key or price.
        merged["target"] = {key: old[key] for key in SECTIONS["target"] if key in old} | new
    return merged


def _resolve_paths(settings: Settings, directory: Path) -> Settings:
    def resolve_path(name: str) -> str:
        return str((directory / Path(name).expanduser()).resolve())

    def resolve_model(config: Any) -> Any:
        return config.resolve_paths(directory) if isinstance(config, ModelConfig) else config

    def resolve_specs(reference: str) -> tuple[str, ...]:
        if reference.lower() == "all":
            return get_builtin_names()
        file, _, name = reference.rpartition(":")
        if file.endswith(".py"):
            return (f"{resolve_path(file)}:{name}",)
        return (
            resolve_path(reference) if reference.lower().endswith((".yaml", ".yml")) else reference,
        )

    def resolve_option(key: str, value: JsonValue) -> JsonValue:
        return (
            resolve_path(value)
            if isinstance(value, str) and normalize_key(key).endswith("file")
            else value
        )

    changes = {
        "target": resolve_model(settings.target),
        "writer": resolve_model(settings.writer),
        "judge": tuple(map(resolve_model, settings.judge)),
        "specs": tuple(dict.fromkeys(s for spec in settings.specs for s in resolve_specs(spec))),
        "options": {
            name.lower(): {key: resolve_option(key, value) for key, value in section.items()}
            for name, section in settings.options.items()
        },
        **{key: resolve_path(name) for key in FILE_KEYS if (name := getattr(settings, key))},
    }
    fields_set = settings.model_fields_set
    return settings.model_copy(update={k: v for k, v in changes.items() if k in fields_set})


def parse_request_options(pairs: Sequence[str]) -> dict[str, JsonValue]:
    """Parse `K=V` pairs. A value that is not valid JSON is kept as a string."""
    options: dict[str, JsonValue] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not (key and equals):
            raise UsageError("--request-option takes K=V, such as top_p=0.9.")
        try:
            options[key] = json.loads(value)
        except ValueError:
            options[key] = value
    return options
