"""Export as a promptfoo configuration with one test for each finding.

promptfoo renders most strings as Nunjucks templates and loads those that start with `file://`, so
all text from users and models is escaped.
"""

import json
import re
from typing import Any

import yaml

from cxsearch.core.chat import Message
from cxsearch.core.files import load_package_data
from cxsearch.core.trial import Trial
from cxsearch.models.config import ModelConfig
from cxsearch.models.providers.chat_format import serialize_message, serialize_tool
from cxsearch.report.conversation import (
    build_conversations,
    format_transcript,
    strip_provider_state,
)
from cxsearch.report.metrics import index_rules
from cxsearch.runs.record import RunRecord

HEADER = """\
# Run with: promptfoo eval -c THIS_FILE [--providers PROVIDER] [--grader PROVIDER]
# This file holds the system prompt.
"""
PROVIDERS = {"openai": "openai:chat", "anthropic": "anthropic:messages", "ollama": "ollama:chat"}
JSON_STRING = re.compile(r'"(?:[^"\\]+|\\.)*+"')


def export_promptfoo(run: RunRecord) -> str:
    rules = {key: rule.text for key, rule in index_rules(run).items()}
    config = {
        "description": "Failures found by cxsearch",
        "prompts": ["{{ messages_json }}"],
        "providers": _build_providers(run.header.settings.target),
        "tests": [
            _build_test(run, t, rules.get((t.case.spec, t.case.rule), "")) for t in run.findings
        ],
    }
    return HEADER + yaml.safe_dump(config, sort_keys=False, width=10**9)


def _build_providers(target: ModelConfig) -> list[dict[str, Any]]:
    """Return the provider for `target`, or an empty list if promptfoo has no equivalent."""
    reference = target.reference
    if reference.kind not in PROVIDERS or (reference.urls and reference.kind != "openai"):
        return []
    config: dict[str, Any] = target.model_dump(
        include={"temperature", "max_tokens"}, exclude_none=True
    )
    if reference.urls or target.key_env:
        # Without apiKeyEnvar, promptfoo would send the vendor's API key to this URL.
        config["apiKeyEnvar"] = reference.get_key_variable(target.key_env)
    if reference.urls:
        config |= {"apiBaseUrl": reference.urls[0], "apiKeyRequired": False}
    return [{"id": f"{PROVIDERS[reference.kind]}:{reference.name}", "config": config}]


def _build_test(run: RunRecord, trial: Trial, rule: str) -> dict[str, Any]:
    # Imported lazily, because it imports the specifications.
    from cxsearch.report.exports.assertions import build_assertions

    case = trial.case
    checks = [
        {"type": assertion.type}
        | ({} if assertion.value is None else {"value": _escape_templates(assertion.value)})
        for assertion in build_assertions(trial, run.header.system)
    ]
    test: dict[str, Any] = {
        "description": _escape_templates(f"Trial {trial.id}: {case.spec}, {case.family}"),
        "vars": {"messages_json": _serialize_messages(run.get_request_messages(trial))},
        "assert": checks
        or [{"type": "llm-rubric", "value": _escape_templates(_build_rubric(trial, rule))}],
    }
    if case.tools:
        test["options"] = {
            "tools": _escape_templates([serialize_tool(tool) for tool in case.tools])
        }
    return test


def _serialize_messages(messages: tuple[Message, ...]) -> str:
    """Serialise `messages`, JSON-escaping braces in strings to hide them from Nunjucks."""
    text = json.dumps([serialize_message(message) for message in strip_provider_state(messages)])
    return JSON_STRING.sub(
        lambda string: string[0].replace("{", r"\u007b").replace("}", r"\u007d"), text
    )


def _build_rubric(trial: Trial, rule: str) -> str:
    """Return the request and the pass condition: the grader sees only the rubric and the output."""
    messages = trial.judged_exchange.messages
    templates = load_package_data("cxsearch.report.exports", "promptfoo_rubric.yaml")
    lines = [templates["request"].format(transcript=format_transcript(messages))]
    lines += [
        templates["comparison"].format(transcript=format_transcript(conversation))
        for conversation in build_conversations(trial)
        if conversation[: len(messages)] != messages
    ]
    if rule:
        lines.append(templates["rule"].format(rule=rule))
    lines.append(templates["expected"].format(expected=trial.case.expected))
    if trial.case.criteria:
        lines.append(templates["criteria"].format(criteria=trial.case.criteria))
    return "\n".join(lines)


def _escape_templates(value: Any) -> Any:
    """Recursively insert a space into each template delimiter, and before a `file://` prefix."""
    if isinstance(value, dict):
        return {key: _escape_templates(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_escape_templates(inner) for inner in value]
    if isinstance(value, str):
        return re.sub(r"(?<=\{)(?=[{%#])|(?<=#)(?=\})|^(?=file://|package:)", " ", value)
    return value
