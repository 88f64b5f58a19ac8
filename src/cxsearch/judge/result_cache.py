"""The on-disk cache of judge validation results and calibrations."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cxsearch.core.chat import Model
from cxsearch.core.files import get_cache_directory, load_package_data, write_private_file
from cxsearch.core.values import FrozenModel
from cxsearch.models.config import ModelConfig


def compute_fingerprint(name: str, judge: Model) -> str | None:
    """Return a string that identifies `judge` across runs, or None if there is none.

    It covers the judge's configuration, its endpoints and the state of the files that it loads. A
    model without a `ModelConfig` is identified by `name`.
    """
    config = getattr(judge, "config", None)
    if not isinstance(config, ModelConfig):
        return name
    components = [config.model_dump_json(exclude={"price", "timeout"})]
    for location in config.list_resources():
        path = Path(location)
        if config.reference.kind in ("python", "http"):
            if not path.is_file() or _is_anonymous(config, path):
                return None
            components += [str(path.resolve()), sha256(path.read_bytes()).hexdigest()]
        elif config.reference.kind == "local" and path.is_dir():
            components += sorted(
                f"{file.resolve()} {file.stat().st_mtime_ns}" for file in path.iterdir()
            )
        else:
            components.append(location)
    return "\n".join(components)


def _is_anonymous(config: ModelConfig, file: Path) -> bool:
    """Return whether the reference names an instance, lambda or closure.

    Such a name identifies code that different judges may share.
    """
    if config.reference.kind != "python":
        return False
    name = re.escape(config.reference.name.rpartition(":")[2].encode())
    return not re.search(
        rb"^(?:(?:async )?def %b\b|%b *[:=])" % (name, name), file.read_bytes(), re.M
    )


def get_cache_path(
    subdirectory: str, judges: Iterable[tuple[str, Model]], version: object = None
) -> Path | None:
    """Return the cache file for `judges`, or None if their results cannot be cached.

    The file name is a hash of the judges' fingerprints, `version` and the judge prompt.
    """
    fingerprints = [compute_fingerprint(name, judge) for name, judge in judges]
    if None in fingerprints:
        return None
    key = json.dumps(
        [
            sorted(filter(None, fingerprints)),
            version,
            load_package_data(__package__, "judge_prompt.yaml"),
        ]
    )
    try:
        return get_cache_directory(subdirectory) / f"{sha256(key.encode()).hexdigest()[:32]}.json"
    except OSError:
        return None


def load_result[M: FrozenModel](path: Path | None, model: type[M]) -> M | None:
    """Return the cached value, or None if the file is missing or corrupt."""
    with suppress(OSError, ValueError):
        return model.model_validate_json(path.read_bytes()) if path else None
    return None


def save_result(path: Path | None, value: FrozenModel) -> bool:
    """Write `value` to `path` atomically, and return whether that succeeded."""
    if path:
        with suppress(OSError):
            write_private_file(path, value.model_dump_json())
            return True
    return False
