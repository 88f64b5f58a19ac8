"""Regular expressions that are stored in YAML files and composed from named entries."""

import re
from collections.abc import Sequence

from cxsearch.core.files import load_package_data

PATTERN_REFERENCE = re.compile(r"(?<!\?P)<([a-z_]+)>")


class Patterns:
    """The patterns of the YAML `file` in `package`, case-insensitive and compiled on first use.

    Each line of an entry is one alternative, and `<name>` expands to the entry `name`. A name
    that `file` does not define is looked up in the files of `includes`.
    """

    def __init__(
        self, file: str, package: str | None = __package__, *, includes: Sequence[Patterns] = ()
    ) -> None:
        self._file = file
        self._package = package
        self._includes = includes
        self._compiled: dict[str, re.Pattern[str]] = {}

    def __getitem__(self, name: str) -> re.Pattern[str]:
        if name not in self._compiled:
            self._compiled[name] = re.compile(self._expand_entry(name), re.I)
        return self._compiled[name]

    def _expand_entry(self, name: str) -> str:
        lines = self._load_entries()[name].splitlines()
        alternation = "|".join(line for line in lines if not line.startswith("# "))
        expanded = PATTERN_REFERENCE.sub(lambda match: self._expand_entry(match[1]), alternation)
        return f"(?:{expanded})"

    def _load_entries(self) -> dict[str, str]:
        entries: dict[str, str] = {}
        for included in self._includes:
            entries |= included._load_entries()
        return entries | dict(load_package_data(self._package, self._file))
