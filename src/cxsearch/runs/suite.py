"""Suites: a run's regression tests as a YAML file that can be committed.

A suite refers to the prompt by path, and contains no prompt text, secrets or replies.
"""

import os
from functools import partial
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import Field, JsonValue

from cxsearch.audit.portable import get_public_id, strip_prompt_text
from cxsearch.core.case import Case
from cxsearch.core.errors import UsageError
from cxsearch.core.files import read_yaml
from cxsearch.core.limits import FILE_BYTES
from cxsearch.core.rates import Rate
from cxsearch.core.values import ConfigModel, parse_model
from cxsearch.runs import replay_selection
from cxsearch.runs.record import ReplayEntry, RunRecord
from cxsearch.runs.redaction import Redactor
from cxsearch.runs.spec_loader import AUDIT

HEADING = "# A cxsearch regression suite. Run it with: cxsearch replay THIS_FILE --target MODEL\n"
SAMPLING = {"temperature", "max_tokens", "request_options"}
DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


class SavedCase(ConfigModel):
    id: str
    recorded: Rate  # failure rate
    case: Case


class Suite(ConfigModel):
    """Paths are relative to the suite file."""

    suite_version: Literal[1]
    system: str | None = None
    rules: str | None = None
    specs: dict[str, str]  # specification name -> reference
    options: dict[str, dict[str, JsonValue]] = Field(default_factory=dict)
    sampling: dict[str, JsonValue] = Field(default_factory=dict)  # the target's settings
    rule_ids: tuple[str, ...] = ()  # all rules at export, to distinguish rules added later
    omitted: tuple[str, ...] = ()  # rules or specs whose failing inputs all contain a secret
    cases: tuple[SavedCase, ...] = ()

    @property
    def entries(self) -> list[ReplayEntry]:
        return [ReplayEntry(source=s.id, before=s.recorded, case=s.case) for s in self.cases]


def _make_relative(value: Any, directory: Path) -> Any:
    """`value` relative to `directory` if it is an absolute path, and otherwise unchanged."""
    if not (isinstance(value, str) and Path(value).is_absolute()):
        return value
    return Path(os.path.relpath(value, directory)).as_posix()


def dump_suite(run: RunRecord, directory: Path) -> str:
    """The YAML text of a suite that will be saved in `directory`."""
    settings, redactor = run.header.settings, Redactor.from_run(run)
    make_relative = partial(_make_relative, directory=directory.resolve())
    references = {spec.name: spec.reference for spec in run.specs}
    cases, failing, entries = [], set(), replay_selection.select_suite(run)
    for entry in entries:
        turns = tuple(
            tuple(part for part in turn if part.current_wording) for turn in entry.case.turns
        )
        case = entry.case.model_copy(update={"choices": {}, "turns": tuple(filter(None, turns))})
        if references[case.spec] == AUDIT:
            case = strip_prompt_text(case, run.header.system, redactor.contains_secret)
        if entry.before.k:
            failing.add(case.rule or case.spec)
        if not redactor.contains_secret(case.model_dump_json(exclude={"level", "extra_calls"})):
            cases.append(SavedCase(id=entry.source, recorded=entry.before, case=case))
    ids = [rule.id for spec in run.specs if spec.grid for rule in spec.grid.rules]
    suite = Suite(
        suite_version=1,
        system=make_relative(settings.system),
        rules=make_relative(settings.rules),
        specs={name: make_relative(reference) for name, reference in references.items()},
        options={
            name: {key: make_relative(value) for key, value in section.items()}
            for name, section in settings.options.items()
        },
        sampling=settings.target.model_dump(include=SAMPLING, exclude_defaults=True),
        rule_ids=tuple(dict.fromkeys(get_public_id(id_, redactor.contains_secret) for id_ in ids)),
        omitted=tuple(
            sorted(failing - {s.case.rule or s.case.spec for s in cases if s.recorded.k})
        ),
        cases=tuple(cases),
    )
    data = suite.model_dump(mode="json", exclude_defaults=True)
    tools: dict[str, object] = {}  # equal lists share one object, so YAML writes an alias
    for saved in data.get("cases", ()):
        if case_tools := saved["case"].get("tools"):
            saved["case"]["tools"] = tools.setdefault(repr(case_tools), case_tools)
    omitted_count = len(entries) - len(cases)
    heading = HEADING + (
        f"# Cases left out, since they hold a secret: {omitted_count}\n" * bool(omitted_count)
    )
    return heading + str(yaml.dump(data, Dumper=DUMPER, sort_keys=False, allow_unicode=True))


def read_suite(path: Path) -> Suite:
    data = read_yaml(path, FILE_BYTES)
    if not isinstance(data, dict) or "suite_version" not in data:
        raise UsageError(f"{path} is not a suite. `cxsearch export RUN --format suite` writes one.")
    suite = parse_model(Suite, data, str(path))
    if suite.omitted:
        raise UsageError(
            f"{path} lacks the failures of {', '.join(suite.omitted)}, since their inputs contain "
            "a secret. Replay the run itself, or delete `omitted` to continue without them."
        )
    for saved in suite.cases:
        if saved.case.spec not in suite.specs:
            raise UsageError(f'{path}, case {saved.id}: "{saved.case.spec}" is not under `specs`.')
    return suite
