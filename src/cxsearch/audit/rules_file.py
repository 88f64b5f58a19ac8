"""Reads and writes the user-editable YAML rules file."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from cxsearch.audit.grammar.goals import id_for
from cxsearch.audit.rule import Rule
from cxsearch.core.errors import UsageError
from cxsearch.core.files import read_yaml
from cxsearch.core.values import ConfigModel, parse_model


class _RulesFile(ConfigModel):
    rules: list[Any] | None = None


def dump_rules(rules: Iterable[Rule]) -> str:
    """Serialise `rules` to YAML that `read_rules` parses back into equal rules."""
    entries = [rule.model_dump(mode="json", exclude_defaults=True) for rule in rules]
    return yaml.dump(
        {"rules": entries}, Dumper=_RulesDumper, sort_keys=False, allow_unicode=True, width=100
    )


class _RulesDumper(yaml.SafeDumper):
    def choose_scalar_style(self) -> str:
        """Only the double-quoted style preserves every kind of line break."""
        return '"' if self.analysis and self.analysis.multiline else super().choose_scalar_style()


def read_rules(path: str | Path, prompt: str = "") -> tuple[Rule, ...]:
    """Read the rules in `path`, updating `line` for each that occurs exactly once in `prompt`."""
    data = read_yaml(path)
    if not isinstance(data, dict | list):
        raise UsageError(f"{path}: expected `rules:`, then a list of rules with `id` and `text`.")
    entries = data if isinstance(data, list) else parse_model(_RulesFile, data, str(path)).rules
    rules: dict[str, Rule] = {}
    for number, entry in enumerate(entries or (), 1):
        if entry is None:
            continue
        rule = _parse_rule(entry, number, path, set(rules))
        if rule.id in rules:
            raise UsageError(f'{path}, rule "{rule.id}": two rules have this id. Rename one.')
        rules[rule.id] = _locate_rule(rule, prompt)
    if not rules:
        raise UsageError(
            f"{path}: contains no rule. Run `cxsearch rules PROMPT_FILE` to generate a rules file."
        )
    return tuple(rules.values())


def _parse_rule(entry: Any, number: int, path: str | Path, used_ids: set[str]) -> Rule:
    fields = {"text": entry} if isinstance(entry, str) else entry
    if not isinstance(fields, dict):
        raise UsageError(f"{path}, rule {number}: expected `id` and `text`.")
    normalized = {str(key).strip().lower(): value for key, value in fields.items()}
    location = (
        f'{path}, rule "{normalized["id"]}"' if normalized.get("id") else f"{path}, rule {number}"
    )
    if "id" not in normalized:
        fields = {"id": id_for(str(normalized.get("text")), used_ids), **fields}
    try:
        rule = parse_model(Rule, fields, "")
    except UsageError as error:
        raise UsageError(f"{location}: {str(error).replace('check: unknown', 'unknown')}") from None
    if not (rule.id.strip() and rule.text.strip()):
        raise UsageError(f"{location}: `id` and `text` must not be empty.")
    return rule


def _locate_rule(rule: Rule, prompt: str) -> Rule:
    span = rule.span or rule.text
    if prompt.count(span) != 1:
        return rule
    line = prompt.count("\n", 0, prompt.index(span)) + 1
    return rule.model_copy(update={"line": line, "span": span})
