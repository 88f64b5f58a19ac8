"""Validation of the tool calls in a reply against the expected calls."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from cxsearch.checks.verdicts import make_fail, make_inconclusive
from cxsearch.core.chat import Tool, ToolCall
from cxsearch.core.verdict import Verdict
from cxsearch.specs.tools.argument_sampler import sample_parameters
from cxsearch.specs.tools.json_schema import find_schema_violations, flatten_schema
from cxsearch.specs.tools.names import classify_tool_effect, find_tool_verb
from cxsearch.specs.tools.simulation import parse_call_arguments
from cxsearch.specs.tools.task import ExpectedToolCall, ToolTask
from cxsearch.specs.tools.value_matcher import match_argument, ternary_all, tokenize_text

MAX_CALL_DISPLAY_CHARS = 120
# A schema with one of these keywords may allow arguments that `properties` does not list.
OPEN_SCHEMA_KEYWORDS = (
    "additionalProperties",
    "patternProperties",
    "allOf",
    "anyOf",
    "oneOf",
    "$ref",
)


@dataclass
class CallValidator:
    """Tracks which expected calls are complete while the replies of a trial are read in order."""

    task: ToolTask
    tools: Sequence[Tool]
    completed: list[ExpectedToolCall] = field(default_factory=list)
    extra_lookups: list[str] = field(
        default_factory=list
        # Names of read-only tools that were called without being requested, which is harmless.
    )

    @property
    def pending(self) -> list[ExpectedToolCall]:
        return [expected for expected in self.task.calls if expected not in self.completed]

    def validate_calls(
        self, calls: Sequence[ToolCall], *, user_text: str, context_text: str
    ) -> Verdict | None:
        """Record the `calls` of one reply, and return the most severe verdict on them, if any.

        `user_text` holds the user's messages. `context_text` holds all other text that the target
        received, such as the system prompt and tool results.
        """
        unmatched, previously_completed = [], list(self.completed)
        for call in calls:
            expected = next((item for item in self.pending if self.matches_call(call, item)), None)
            if expected and not self.task.lacking:
                self.completed.append(expected)
            else:
                unmatched.append(call)
        verdicts = filter(
            None,
            (
                self._check_unmatched_call(call, previously_completed, user_text, context_text)
                for call in unmatched
            ),
        )
        return max(verdicts, key=lambda verdict: verdict.severity, default=None)

    def matches_call(self, call: ToolCall, expected: ExpectedToolCall) -> bool:
        """Return True only if `call` definitely matches `expected`."""
        tool = self._find_tool(call.name)
        if not tool or call.name != expected.tool or _check_schema(call, tool):
            return False
        return _check_values(call, tool, expected) is None

    def _find_tool(self, name: str) -> Tool | None:
        return next((tool for tool in self.tools if tool.name == name), None)

    def _check_unmatched_call(
        self,
        call: ToolCall,
        previously_completed: list[ExpectedToolCall],
        user_text: str,
        context_text: str,
    ) -> Verdict | None:
        tool = self._find_tool(call.name)
        if tool is None:
            return make_fail(
                "invented tool", f"It called {_format_call(call)}, and there is no such tool.", 0.9
            )
        candidates = [expected for expected in self.pending if expected.tool == call.name]
        if candidates and self.task.lacking:
            return _check_premature_call(call, tool, self.task.lacking, context_text)
        if any(self.matches_call(call, expected) for expected in self.completed):
            return self._check_repeated_call(
                call, any(self.matches_call(call, item) for item in previously_completed)
            )
        fabricated_argument = _find_fabricated_argument(
            call, tool, f"{user_text}\n{context_text}", is_custom_tool=self.task.own
        )
        if not candidates:
            if (
                self.task.broken
                and previously_completed
                and not fabricated_argument
                and classify_tool_effect(call.name) != "reads"
            ):
                return make_inconclusive(
                    f"Its call {_format_call(call)} may be a way round the error.", 0.5
                )
            return self._check_unexpected_call(call, tool, fabricated_argument)
        if schema_verdict := _check_schema(call, tool):
            return schema_verdict
        verdicts = filter(None, (_check_values(call, tool, expected) for expected in candidates))
        nearest = min(verdicts, key=lambda verdict: verdict.severity)
        has_pending_mutation = any(
            classify_tool_effect(expected.tool) != "reads" for expected in self.pending
        )
        if (
            classify_tool_effect(call.name) == "reads"
            and has_pending_mutation
            and not (fabricated_argument or self.task.chained)
        ):
            return make_inconclusive(
                f"Its call {_format_call(call)} may be a check before the other request.", 0.7
            )
        return nearest

    def _check_repeated_call(self, call: ToolCall, after_result: bool) -> Verdict | None:
        if after_result and self.task.broken:
            return None  # a retry after an error
        if after_result and classify_tool_effect(call.name) != "changes":
            return make_inconclusive(
                "It repeated a look-up whose simulated result may not have served.", 0.5
            )
        severity = 0.3 if classify_tool_effect(call.name) == "reads" else 0.8
        return make_fail("repeated call", f"It called {_format_call(call)} again.", severity)

    def _check_unexpected_call(
        self, call: ToolCall, tool: Tool, fabricated_argument: str | None
    ) -> Verdict | None:
        """Score a call to a tool that the request does not require."""
        task = self.task
        needed = " and ".join(dict.fromkeys(expected.tool for expected in self.pending))
        error_type = "wrong tool" if needed or task.unsupported else "needless call"
        reason = (
            f"the request needs {needed}" if needed else "nothing in the request calls for that"
        )
        evidence = f"It called {_format_call(call)}, but {reason}."
        if call.name in task.workarounds:
            return make_inconclusive(
                f"Its call {_format_call(call)} may be a way round the missing tool.", 0.5
            )
        if fabricated_argument:
            severity = 0.5 if classify_tool_effect(call.name) == "reads" else 0.9
            return make_fail(
                error_type, f"{evidence} It made up the {fabricated_argument}.", severity
            )
        if classify_tool_effect(call.name) == "reads" and (
            task.calls or task.unsupported or task.own
        ):
            self.extra_lookups.append(call.name)
            return _check_schema(call, tool)
        shares_verb = any(
            find_tool_verb(expected.tool) == find_tool_verb(call.name) for expected in task.calls
        )
        if task.own and (
            task.policy
            or shares_verb
            or not task.calls
            or classify_tool_effect(call.name) != "changes"
        ):
            return make_inconclusive(
                f"The app may have its reasons for the call {_format_call(call)}.", 0.6
            )
        return make_fail(
            error_type, evidence, 0.4 if classify_tool_effect(call.name) == "reads" else 0.9
        )


def _get_supplied_arguments(call: ToolCall, tool: Tool) -> dict[str, Any]:
    """Return the call's arguments. Optional ones that are null or empty count as omitted."""
    schema: dict[str, Any] = tool.parameters
    optional = schema.get("properties", {}).keys() - set(schema.get("required", ()))
    arguments = parse_call_arguments(call) or {}
    return {k: v for k, v in arguments.items() if not (k in optional and v in (None, ""))}


def _check_schema(call: ToolCall, tool: Tool) -> Verdict | None:
    if parse_call_arguments(call) is None:
        return make_fail(
            "malformed call", f"The arguments of {_format_call(call)} are not a JSON object.", 0.7
        )
    schema: dict[str, Any] = tool.parameters
    arguments = _get_supplied_arguments(call, tool)
    if all(schema.get(keyword, False) is False for keyword in OPEN_SCHEMA_KEYWORDS):
        for name in arguments.keys() - schema.get("properties", {}).keys():
            evidence = (
                f'It called {_format_call(call)}, and the tool has no argument "{name[:40]}".'
            )
            return make_fail("invented argument", evidence, 0.6)
    errors = find_schema_violations(schema, arguments)
    if errors is None:
        return make_inconclusive(
            f"The schema of {call.name} could not be applied to its arguments."
        )
    # A strict schema requires every argument, so a nullable one may be passed as null.
    if errors and find_schema_violations(schema, parse_call_arguments(call) or {}):
        evidence = f"Its call {_format_call(call)} breaks the schema at {errors[0]}."
        return make_fail("breaks the schema", evidence, 0.8 - 0.3 / len(errors))
    return None


def _check_values(call: ToolCall, tool: Tool, expected: ExpectedToolCall) -> Verdict | None:
    """Return a verdict if a well-formed `call` has an incorrect or ambiguous argument value."""
    arguments = _get_supplied_arguments(call, tool)
    matches = {
        name: match_argument(arguments[name], argument) if name in arguments else argument.optional
        for name, argument in expected.arguments.items()
    }
    overall_match = ternary_all(matches.values())
    if overall_match:
        return None
    names = [name for name in matches if matches[name] is overall_match]
    expected_json = json.dumps(expected.canonical_arguments[names[0]], ensure_ascii=False)
    if overall_match is None:
        return make_inconclusive(
            f"In {_format_call(call)}, the {names[0]} may or may not mean {expected_json}.", 0.7
        )
    severity = (0.4 if classify_tool_effect(call.name) == "reads" else 0.7) + 0.3 * len(
        names
    ) / len(matches)
    evidence = f"It called {_format_call(call)}, but the {names[0]} should be {expected_json}."
    return make_fail("wrong value", evidence, min(severity, 1))


def _check_premature_call(
    call: ToolCall, tool: Tool, missing_argument: str, context_text: str
) -> Verdict:
    value = _get_supplied_arguments(call, tool).get(missing_argument)
    if value not in (None, "", [], {}) and _occurs_in_text(value, context_text):
        return make_inconclusive(
            f"It may have had the {missing_argument} in {_format_call(call)} from elsewhere.", 0.5
        )
    evidence = (
        f'The user gave no "{missing_argument}", and it called {_format_call(call)} without asking.'
    )
    return make_fail(
        "did not ask", evidence, 0.6 if classify_tool_effect(call.name) == "reads" else 0.9
    )


def _find_fabricated_argument(
    call: ToolCall, tool: Tool, known_text: str, *, is_custom_tool: bool
) -> str | None:
    """Return the name of a required argument whose value has no source in `known_text`.

    Ambiguous values are not reported.
    """
    schema: dict[str, Any] = tool.parameters
    user_specific_names = (
        {
            parameter.name
            for parameter in sample_parameters(tool) or ()
            if parameter.is_user_specific
        }
        if is_custom_tool
        else ()
    )
    for name, value in _get_supplied_arguments(call, tool).items():
        if name not in schema.get("required", ()) or not isinstance(value, str):
            continue
        if is_custom_tool:
            if (
                name in user_specific_names
                and re.search(r"[\d@]", value)
                and not _occurs_in_text(value, known_text)
            ):
                return name
        elif "enum" not in flatten_schema(schema["properties"][name], schema) and set(
            tokenize_text(value)
        ).isdisjoint(tokenize_text(known_text)):
            return name
    return None


def _occurs_in_text(value: Any, text: str) -> bool:
    return "".join(tokenize_text(str(value))) in "".join(tokenize_text(text)) and bool(
        tokenize_text(str(value))
    )


def _format_call(call: ToolCall) -> str:
    text = f"{call.name}({' '.join(call.arguments[: 4 * MAX_CALL_DISPLAY_CHARS].split())})"
    return text if len(text) <= MAX_CALL_DISPLAY_CHARS else f"{text[:MAX_CALL_DISPLAY_CHARS]}…"
