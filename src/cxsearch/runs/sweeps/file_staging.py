"""Selection and packaging of the user's files as the `working_dir` of a Ray runtime environment.

Ray extracts the archive on each node and starts workers in it. A file `/a/b` is stored as
`STAGING_DIRECTORY/a/b`. Paths get that prefix in requests and lose it in events, so everything
that the driver stores names the user's own files.
"""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from cxsearch.core.errors import UsageError
from cxsearch.core.limits import FILE_BYTES
from cxsearch.models.providers.app_file import load_app_file
from cxsearch.runs.settings import Settings

# Not an identifier: Ray puts `working_dir` on PYTHONPATH, where this must not shadow a package.
STAGING_DIRECTORY = "cxsearch-staged-files"


def collect_files(targets: Sequence[Settings], extra_paths: Sequence[str]) -> list[Path]:
    """The files that `targets` and `extra_paths` name, and the sibling modules that they import."""
    paths = {Path(name) for settings in targets for name in _list_named_files(settings)}
    for path in map(Path, extra_paths):
        paths.update(_list_visible_files(path) if path.is_dir() else [path])
    for path in [path for path in paths if path.suffix == ".py"]:
        _add_imports(path, path.parent, paths)
    return sorted(paths)


def write_archive(paths: Sequence[Path], archive_path: Path) -> None:
    """Write `paths` as a ZIP file. Entries have no timestamp, so Ray caches it by content.

    Ray uploads an archive unchanged. From a directory it would drop files that match `.gitignore`,
    `.rayignore` or its default excludes, such as any path with a component named `venv`.
    """
    with ZipFile(archive_path, "w") as archive:
        for path, content in _read_files(paths):
            archive.writestr(ZipInfo(f"{STAGING_DIRECTORY}{path}"), content)


def add_staging_prefix(line: bytes, paths: Iterable[Path]) -> bytes:
    """A JSON line in which each of `paths` is replaced by its location on a worker."""
    patterns = [re.escape(json.dumps(str(path), ensure_ascii=False)[1:-1]) for path in paths]
    if not patterns:
        return line
    path_start = rf'(?<=[":])(?=(?:{"|".join(patterns)})[":])'
    return re.sub(path_start, STAGING_DIRECTORY, line.decode(), flags=re.IGNORECASE).encode()


def remove_staging_prefix(line: bytes) -> bytes:
    return line.replace(f"{STAGING_DIRECTORY}/".encode(), b"/")


def _read_files(paths: Sequence[Path]) -> Iterator[tuple[Path, bytes]]:
    try:
        if (size := sum(path.stat().st_size for path in paths)) > FILE_BYTES:
            raise UsageError(
                f"The files for the workers total {size / 2**20:,.1f} MB, and the limit is "
                f"{FILE_BYTES >> 20} MB. List fewer under `files`."
            )
        yield from ((path, path.read_bytes()) for path in paths)
    except OSError as error:
        raise UsageError(f"{error.filename}: cannot be read: {error.strerror}.") from None


def _list_named_files(settings: Settings) -> Iterator[str]:
    yield from filter(None, [settings.system, settings.rules, settings.tools])
    for spec in settings.specs:
        if spec.lower().endswith((".yaml", ".yml")):
            yield spec
        elif (file := spec.rpartition(":")[0]).endswith(".py"):
            yield file
    for section in settings.options.values():
        yield from (
            v for k, v in section.items() if k.lower().endswith("file") and isinstance(v, str)
        )
    for model in settings.models:
        if model.reference.kind == "http":
            _reject_inline_credentials(model.reference.name)
        if model.reference.kind in ("http", "python"):
            yield from model.list_resources()


def _reject_inline_credentials(path: str) -> None:
    for name, _ in load_app_file(path).inline_credentials:
        raise UsageError(
            f"{path}: `{name}` holds a key, and the file would be sent to the workers. "
            "Write ${APP_KEY} there, and set that variable on each worker."
        )


def _list_visible_files(directory: Path) -> Iterator[Path]:
    """Hidden files are excluded, because they often hold keys: `.env`, `.git`."""
    for path in directory.rglob("*"):
        parts = path.relative_to(directory).parts
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
            yield path


def _add_imports(file: Path, root: Path, paths: set[Path]) -> None:
    try:
        tree = ast.parse(file.read_bytes())
    except OSError, SyntaxError, ValueError:
        return  # the worker reports the error when it loads the file
    for node in ast.walk(tree):
        for module in _list_imported_paths(node, file, root):
            for path in (module.with_suffix(".py"), module / "__init__.py"):
                if path not in paths and path.is_file():
                    paths.add(path)
                    _add_imports(path, root, paths)


def _list_imported_paths(node: ast.AST, file: Path, root: Path) -> Iterator[Path]:
    """The candidate path of each module and package that an import statement names."""
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        names = [f"{node.module or ''}.{alias.name}".strip(".") for alias in node.names]
        root = file.parents[min(node.level, len(file.parents)) - 1] if node.level else root
    else:
        return
    for parts in (name.split(".") for name in names):
        yield from (root.joinpath(*parts[: end + 1]) for end in range(len(parts)))
