"""Reading of users' files and package data, and atomic writing of results."""

import codecs
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.resources import files
from io import BytesIO, TextIOWrapper
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import chardet
import yaml
from platformdirs import user_cache_path

from cxsearch.core.errors import UsageError
from cxsearch.core.limits import FILE_BYTES, YAML_BYTES, YAML_DEPTH, YAML_NODES

# The encodings that editors and spreadsheets write. More code pages cause misreads of short files.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# A candidate only so that Cyrillic text is rejected, and not misread as cp1252.
REJECTED_ENCODING = "cp1251"
YAML_ERROR_HINTS = {
    "\t": "Indent with spaces, not tabs.",
    "\xa0": "The line contains a no-break space: replace it with a normal space.",
    "```": "Remove the ``` lines.",
}
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_text(path: str | Path, limit: int = FILE_BYTES) -> str:
    """The text of a file of at most `limit` bytes, without a BOM and with `\\n` line endings."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise UsageError(f"{path}: larger than the limit of {limit // 2**20} MB.")
    encoding = chardet.detect(
        data,
        max_bytes=limit,
        include_encodings=(*ENCODINGS, REJECTED_ENCODING),
        no_match_encoding=None,
    )["encoding"]
    if encoding and codecs.lookup(encoding).name != REJECTED_ENCODING:
        with suppress(UnicodeError):
            return TextIOWrapper(BytesIO(data), encoding).read()
    raise UsageError(f"{path}: not a text file in a known encoding. Save it as UTF-8.")


def read_yaml(path: str | Path, limit: int = YAML_BYTES) -> Any:
    """The content of a YAML file, within the limits on size, nesting and alias expansion."""
    text = read_text(path, limit)
    try:
        _check_yaml_limits(text, path)
        return yaml.load(text, _UniqueKeyLoader)
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}" if mark else ""
        problem = getattr(error, "problem", None) or error
        lines = text.split("\n")[: mark.line + 1] if mark else []
        context_lines = [line for line in lines if line.partition("#")[0].strip()][-2:]
        hint = next(
            (hint for marker, hint in YAML_ERROR_HINTS.items() if marker in "".join(context_lines)),
            "",
        )
        raise UsageError(f"{path}{line}: not valid YAML: {problem}. {hint}".strip()) from None


class _UniqueKeyLoader(LOADER):  # type: ignore[misc,valid-type]
    """Rejects a duplicate key, whose first value PyYAML would silently discard."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f'"{key.value}" is given twice'
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def _check_yaml_limits(text: str, path: str | Path) -> None:
    """Count the nodes that aliases would expand to, without expanding them."""
    node_count = 0
    sizes: dict[str | None, int] = {}
    open_collections: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, LOADER):
        node_count += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            open_collections.append((event.anchor, node_count))
            sizes[event.anchor] = YAML_NODES  # an alias inside its own anchor expands infinitely
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = open_collections.pop()
            sizes[anchor] = node_count - start
        if len(open_collections) > YAML_DEPTH:
            raise UsageError(f"{path}: nested more than {YAML_DEPTH} levels deep.")
        if node_count > YAML_NODES:
            raise UsageError(f"{path}: more than {YAML_NODES:,} values once aliases are expanded.")


@cache
def load_package_data(package: str, name: str) -> Any:
    """The content of a YAML file in `package`. It is cached, so callers must not mutate it."""
    return yaml.load(files(package).joinpath(name).read_text("utf-8"), LOADER)


def get_cache_directory(name: str) -> Path:
    """The subdirectory `name` of the user's cache, created if necessary."""
    directory = user_cache_path("cxsearch") / name
    directory.mkdir(parents=True, exist_ok=True)
    return directory


def write_private_file(path: Path, content: str | bytes | Iterable[str]) -> None:
    """Write atomically with mode 0600, without following a symlink in an untrusted run.

    Concurrent writers of one `path` are safe: each uses its own temporary file.
    """
    with NamedTemporaryFile(dir=path.parent, suffix=".partial", delete_on_close=False) as file:
        for chunk in [content] if isinstance(content, str | bytes) else content:
            file.write(chunk.encode() if isinstance(chunk, str) else chunk)
        file.close()
        Path(file.name).replace(path)
