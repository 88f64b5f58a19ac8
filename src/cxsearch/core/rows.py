"""Reading of users' row files: JSON Lines, a JSON array, or a delimited table."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import AliasChoices, BaseModel

from cxsearch.core.errors import UsageError
from cxsearch.core.files import read_text
from cxsearch.core.limits import FILE_BYTES
from cxsearch.core.values import parse_model

SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r'\s*"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)  # Excel's syntax
MAX_HEADER_LINES = 50  # allows for title rows above the table
JSON_START = re.compile(r'\s*(\[\s*)?(\{\s*["}]|\]\s*$)')
FENCE = re.compile(r"\A```\w*$|^```\n*\Z", re.MULTILINE)  # Markdown code fence
WHITESPACE = re.compile(r"\s*")

type Row = tuple[str, Iterable[tuple[str, Any]]]
"""A row's location in its file, and its (column, value) pairs."""


def read_rows[M: BaseModel](path: str | Path, model: type[M]) -> list[M]:
    """Every row of a file, validated as `model`. A file with no rows is an error.

    A column matches a field by name or validation alias, ignoring case, spaces and punctuation.
    Other columns are ignored. An empty or null cell leaves a field at its default. Table cells
    are strings, stripped of surrounding whitespace.
    """
    text = FENCE.sub("", read_text(path))
    columns = _ColumnMapping(model)
    if JSON_START.match(text) or Path(path).suffix.lower() in (".json", ".jsonl", ".ndjson"):
        rows = _read_json_rows(text, path)
    else:
        rows = _read_table_rows(text, path, columns)
    values = [columns.validate_row(cells, f"{path}, {location}") for location, cells in rows]
    if not values:
        raise UsageError(f"{path}: has no rows. Each needs {columns.required_names}.")
    return values


@lru_cache(maxsize=1024)
def _normalize_column_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


class _ColumnMapping[M: BaseModel]:
    """The mapping from a file's columns to the fields of a model."""

    def __init__(self, model: type[M]) -> None:
        self.model = model
        self.keys: dict[str, str] = {}  # normalised column name -> the model's input key
        self.required: list[str] = []
        for name, field in model.model_fields.items():
            alias = field.validation_alias or name
            choices = alias.choices if isinstance(alias, AliasChoices) else [alias]
            names = [choice for choice in choices if isinstance(choice, str)]
            self.keys |= dict.fromkeys(map(_normalize_column_name, [name, *names]), names[0])
            if field.is_required():
                self.required.append(names[0])
        self.required_names = ", ".join(f'"{key}"' for key in self.required or model.model_fields)

    def match_columns(self, header: Iterable[str]) -> set[str]:
        return {key for name in header if (key := self.keys.get(_normalize_column_name(name)))}

    def validate_row(self, cells: Iterable[tuple[str, Any]], location: str) -> M:
        data: dict[str, Any] = {}
        for name, value in cells:
            key = self.keys.get(_normalize_column_name(name))
            if key is None or (value in (None, "") and key not in self.required):
                continue
            if data.setdefault(key, value) != value:
                raise UsageError(f'{location}: "{key}" is given twice. Keep one of them.')
        return parse_model(self.model, data, location)


def _read_json_rows(text: str, path: str | Path) -> Iterator[Row]:
    """The rows of concatenated JSON objects, which may span lines, or of a JSON array."""
    decoder = json.JSONDecoder(object_pairs_hook=_reject_duplicate_keys)
    line, counted_until, end = 1, 0, 0
    while (start := WHITESPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", counted_until, start)
        counted_until = start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # The decoder reports an unterminated object at the start of the next one.
            error_line = error.lineno if text[start] == "[" else line
            raise UsageError(f"{path}, line {error_line}: not valid JSON: {error.msg}.") from None
        except RecursionError:
            raise UsageError(f"{path}, line {line}: nested too deeply.") from None
        except ValueError as error:
            raise UsageError(f"{path}, line {line}: {error}") from None
        is_array = isinstance(value, list)
        for number, row in enumerate(value if is_array else [value], 1):
            location = f"item {number}" if is_array else f"line {line}"
            if not isinstance(row, dict):
                raise UsageError(
                    f'{path}, {location}: a row must be an object, as in {{"key": 1}}.'
                )
            yield location, row.items()


def _reject_duplicate_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        if values.setdefault(key, value) is not value:
            raise ValueError(f'"{key}" is given twice. Keep one of them.')
    return values


def _read_table_rows(text: str, path: str | Path, columns: _ColumnMapping[Any]) -> Iterator[Row]:
    csv.field_size_limit(FILE_BYTES)  # the default is too small for a long reply
    separator, header_line, header = _find_header(text, path, columns)
    file = io.StringIO(text)
    for _ in range(header_line):
        file.readline()
    reader = csv.reader(file, delimiter=separator, strict=True, skipinitialspace=True)
    line = header_line + 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells[len(header) :]):
                raise UsageError(
                    f"{path}, line {line}: {len(cells)} cells, but the header has {len(header)}. "
                    f"Put double quotes around a cell that contains {separator!r}."
                )
            if any(cells) and cells != header:
                yield f"line {line}", zip(header, cells, strict=False)
            line = header_line + reader.line_num + 1
    except csv.Error:
        raise UsageError(
            f"{path}, line {line}: a double quote is not closed at the end of its cell. "
            'Inside a quoted cell, write "" for each one.'
        ) from None


def _find_header(
    text: str, path: str | Path, columns: _ColumnMapping[Any]
) -> tuple[str, int, list[str]]:
    """The separator, line number and cells of the first row with the most known columns."""
    declared = SEPARATOR_LINE.match(text)
    lines = list(islice(io.StringIO(text), MAX_HEADER_LINES))
    candidates = [
        (separator, number, [cell.strip() for cell in row])
        for number, line in enumerate(lines, 1)
        for separator in (declared[1] if declared else SEPARATORS)
        for row in csv.reader([line], delimiter=separator, skipinitialspace=True)
    ]

    def count_matches(candidate: tuple[str, int, list[str]]) -> tuple[int, int]:
        matched = columns.match_columns(candidate[2])
        return len(matched.intersection(columns.required)), len(matched)

    separator, number, header = max(candidates, key=count_matches, default=(",", 1, []))
    matched = columns.match_columns(header)
    if not matched:
        raise UsageError(
            f"{path}: no header row. Start with one that names {columns.required_names}."
        )
    if missing := [key for key in columns.required if key not in matched]:
        raise UsageError(
            f'{path}, line {number}: the header has no column "{missing[0]}". '
            f"It needs {columns.required_names}."
        )
    return separator, number, header
