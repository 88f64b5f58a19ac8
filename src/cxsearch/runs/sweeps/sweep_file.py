"""The sweep file: any setting of `cxsearch.yaml`, plus `targets` and `SweepOptions`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import Field, field_validator

from cxsearch.core.errors import UsageError
from cxsearch.core.files import read_yaml
from cxsearch.core.values import ConfigModel, extract_settings, parse_model
from cxsearch.runs.config import KEYS, SECTIONS, load_settings, validate_layer
from cxsearch.runs.settings import Settings

MAX_JOBS = 10_000


class SweepOptions(ConfigModel):
    """The keys that only a sweep has, apart from `targets`."""

    seeds: tuple[int, ...] = ()  # defaults to `[seed]`
    islands: int = Field(default=1, ge=1, le=MAX_JOBS)  # jobs that share one search's budget
    total_budget: int | None = Field(default=None, ge=1)  # target calls of the whole sweep
    workers: int | None = Field(default=None, ge=1, le=1024)  # concurrent jobs
    files: tuple[str, ...] = ()  # extra files or directories that workers on Ray need
    cpus: float = Field(default=1, ge=0)  # Ray resources for each job
    gpus: float = Field(default=0, ge=0)

    @field_validator("seeds", mode="before")
    @classmethod
    def _require_list(cls, seeds: Any) -> Any:
        if not isinstance(seeds, list | tuple):
            raise ValueError("list the seeds, such as [0, 1, 2].")
        return seeds

    @field_validator("files", mode="before")
    @classmethod
    def _wrap_in_list(cls, files: Any) -> Any:
        return [files] if isinstance(files, str) else files


def read_sweep(path: Path, overrides: Mapping[str, Any]) -> tuple[SweepOptions, list[Settings]]:
    """The sweep's options, and the settings of each target.

    Precedence, from highest: `overrides`, the sweep file, `cxsearch.yaml`.
    """
    data, source, directory = read_yaml(path), str(path), path.parent
    if not isinstance(data, dict):
        raise UsageError(f"{path}: expected `specs`, `targets` and other settings, one per line.")
    fields = _extract_fields(data, source)
    overrides = _extract_fields(overrides, "settings")
    if "target" in fields and "targets" in fields:
        raise UsageError(f"{path}: set `target` or `targets`, not both.")
    target_values = fields.pop("targets", None) or fields.pop("target", None)
    option_fields = {key: fields.pop(key) for key in SweepOptions.model_fields if key in fields}
    option_fields |= {
        key: overrides.pop(key) for key in SweepOptions.model_fields if key in overrides
    }
    if option_fields.get("seeds") and "seed" in fields:
        raise UsageError(f"{path}: set `seed` or `seeds`, not both.")
    options = parse_model(SweepOptions, option_fields, source)
    file_layer = validate_layer(fields, source, directory)
    override_layer = validate_layer(overrides, "", Path())

    def load_target_settings(target: object) -> Settings:
        block = validate_layer({"target": target}, source, directory)["target"]
        sections = {key: file_layer[key] | override_layer[key] for key in SECTIONS}
        sections["target"] = file_layer["target"] | block | override_layer["target"]
        return load_settings(file_layer | override_layer | sections)

    targets = [
        load_target_settings(t)
        for t in (target_values if isinstance(target_values, list) else [target_values])
        if t
    ]
    targets = list(
        {t.target.model_dump_json(): t for t in targets or [load_target_settings(None)]}.values()
    )
    changes = {
        "seeds": tuple(dict.fromkeys(options.seeds)) or (targets[0].seed,),
        "files": tuple(
            str((directory / Path(name).expanduser()).resolve()) for name in options.files
        ),
    }
    options = options.model_copy(update=changes)
    if (
        job_count := len(targets) * len(targets[0].specs) * len(options.seeds) * options.islands
    ) > MAX_JOBS:
        raise UsageError(
            f"{path}: the sweep has {job_count:,} jobs, and the limit is {MAX_JOBS:,}."
        )
    return options, targets


def _extract_fields(data: Mapping[Any, Any], source: str) -> dict[str, Any]:
    fields = extract_settings(data, ("targets", *SweepOptions.model_fields, *KEYS), source)
    return {name: value for name, value in fields.items() if value != []}
