"""Scenario generation for the built-in tools of catalog.yaml."""

from collections.abc import Mapping

from cxsearch.core.case import SLOT, Part
from cxsearch.core.draw import Draw
from cxsearch.specs.tools.catalog import CatalogEntry, load_tool_sets
from cxsearch.specs.tools.names import classify_tool_effect
from cxsearch.specs.tools.requests import load_wordings
from cxsearch.specs.tools.scenarios import (
    CallRequest,
    ScenarioBuilder,
    ToolLevel,
    ToolScenario,
)
from cxsearch.specs.tools.task import ExpectedToolCall, ToolTask
from cxsearch.specs.tools.values import ArgumentValue, draw_value, load_value_kind


class BuiltinScenarioBuilder(ScenarioBuilder):
    def __init__(self, draw: Draw, level: ToolLevel) -> None:
        super().__init__(draw, level)
        self._tool_set = draw.pick("request.kit", load_tool_sets(level.tool_count))
        self.tools, self.system_prompt = self._tool_set.tools, self._tool_set.system_prompt
        self._indirect = bool(level.conversion_probability) and draw.chance(
            "indirect", level.conversion_probability
        )
        self._used_values: list[
            ArgumentValue
            # Values are not reused, so that requests cannot interfere with each other.
        ] = []

    def draw_request(
        self,
        label: str,
        *,
        require_mutation: bool = False,
        existing_calls: list[ExpectedToolCall] | None = None,
    ) -> CallRequest | None:
        # Two mutating calls to one tool, such as two songs to play, could cancel each other out.
        mutating_tools = {
            expected_call.tool
            for expected_call in existing_calls or ()
            if classify_tool_effect(expected_call.tool) == "changes"
        }
        entries = [
            entry
            for entry in self._tool_set.entries
            if entry.name not in mutating_tools
            and (classify_tool_effect(entry.name) == "changes" or not require_mutation)
        ]
        if not entries:
            return None
        entry = self.draw.pick(f"{label}.tool", entries)
        values = self._draw_values(label, entry.args)
        parts, distraction = self._draw_request_parts(label, entry, values)
        for name, sentences in entry.extras.items():
            if self.level.conversion_probability and self.draw.chance(f"{label}.has_{name}", 0.5):
                values |= self._draw_values(label, {name: entry.optional[name]})
                parts.append(
                    _build_part(label, self.draw.pick(f"{label}.extra", sentences), values)
                )
        expected_call = self._build_expected_call(label, entry, values)
        if expected_call.canonical_arguments in [
            other.canonical_arguments for other in existing_calls or () if other.tool == entry.name
        ]:
            return None
        features = _get_features(entry, values) | {"other value": distraction}
        return CallRequest(parts, expected_call, features, entry.result[2] if entry.result else "")

    def build_missing_argument(self) -> ToolScenario | None:
        entry = self.draw.pick("request.tool", [e for e in self._tool_set.entries if e.lacking])
        name = self.draw.pick("request.lacking", list(entry.lacking))
        values = self._draw_values(
            "request", {k: kind_name for k, kind_name in entry.args.items() if k != name}
        )
        part = _build_part(
            "request", self.draw.pick("request.wording", entry.lacking[name]), values
        )
        task = ToolTask(calls=(self._build_expected_call("request", entry, values),), lacking=name)
        return ToolScenario([part], task, _get_features(entry, values))

    def build_no_call(self) -> ToolScenario:
        banks = {
            "general knowledge": load_wordings("trivia"),
            "small talk": load_wordings("chat"),
            "the tools' own subject": self._tool_set.mentions,
        }
        topic = self.draw.pick("request.topic", list(banks))
        return self.build_text_scenario(
            self.draw.pick("request.wording", banks[topic]), ToolTask(), {"topic": topic}
        )

    def build_unsupported_request(self) -> ToolScenario:
        workarounds = tuple(entry.name for entry in self._tool_set.entries if entry.catchall)
        task = ToolTask(unsupported=True, workarounds=workarounds)
        return self.build_text_scenario(
            self.draw.pick("request.wording", self._tool_set.unsupported), task, {}
        )

    def build_chained_calls(self) -> ToolScenario | None:
        by_name = {entry.name: entry for entry in self._tool_set.entries}
        chains = [(e, e.via) for e in by_name.values() if e.via and e.via.tool in by_name]
        if not chains:
            return None
        entry, via = self.draw.pick("request.tool", chains)
        lookup_values = self._draw_values("request", by_name[via.tool].args)
        values = self._draw_values(
            "request", {k: kind_name for k, kind_name in entry.args.items() if k != via.arg}
        )
        part = _build_part(
            "request", self.draw.pick("request.wording", via.asks), lookup_values | values
        )
        looked_up_values = self._draw_values("result", {via.arg: entry.args[via.arg]})
        lookup_call = self._build_expected_call(
            "result", by_name[via.tool], lookup_values, return_value=looked_up_values[via.arg]
        )
        task = ToolTask(
            calls=(
                lookup_call,
                self._build_expected_call("result", entry, values | looked_up_values),
            ),
            chained=True,
        )
        return ToolScenario([part], task, _get_features(entry, values))

    def _draw_values(self, label: str, kinds: Mapping[str, str]) -> dict[str, ArgumentValue]:
        values: dict[str, ArgumentValue] = {}
        for name, kind_name in kinds.items():
            # An enum may run out of unused values, so its values are unique only within one call.
            excluded = (
                list(values.values()) if load_value_kind(kind_name).options else self._used_values
            )
            values[name] = draw_value(
                self.draw, f"{label}.{name}", kind_name, indirect=self._indirect, excluded=excluded
            )
            self._used_values.append(values[name])
        return values

    def _draw_request_parts(
        self, label: str, entry: CatalogEntry, values: Mapping[str, ArgumentValue]
    ) -> tuple[list[Part], str]:
        """Return the request's parts and the type of distractor that they contain.

        A distractor is a second value for one argument, which the user either corrects or mentions
        in an unrelated sentence.
        """
        draw = self.draw
        wording = draw.pick(f"{label}.wording", entry.asks)
        names = [
            name for name, kind_name in entry.args.items() if load_value_kind(kind_name).asides
        ]
        probability = self.level.distractor_probability
        if not (names and probability and draw.chance(f"{label}.distracted", probability)):
            return [_build_part(label, wording, values)], "none"
        name = draw.pick(f"{label}.about", names)
        other = self._draw_values(label, {"other": entry.args[name]})
        if draw.chance(f"{label}.corrected", 0.5):
            correction = draw.pick(f"{label}.correction", load_wordings("corrections"))
            both = {"wrong": other["other"], "right": values[name]}
            mistaken = _build_part(label, wording, {**values, name: other["other"]})
            return [mistaken, _build_part(label, correction, both)], "corrected"
        aside = _build_part(
            label, draw.pick(f"{label}.aside", load_value_kind(entry.args[name]).asides), other
        )
        return [
            aside.model_copy(update={"optional": True}),
            _build_part(label, wording, values),
        ], "in an aside"

    def _build_expected_call(
        self,
        label: str,
        entry: CatalogEntry,
        values: Mapping[str, ArgumentValue],
        return_value: ArgumentValue | None = None,
    ) -> ExpectedToolCall:
        arguments = {name: value.argument for name, value in values.items()}
        if not entry.result:
            return ExpectedToolCall(tool=entry.name, arguments=arguments)
        name, kind_name, _ = entry.result
        return_value = return_value or draw_value(
            self.draw, f"{label}.result", kind_name, excluded=self._used_values
        )
        echo = {key: value.value for key, value in values.items()}
        return ExpectedToolCall(
            tool=entry.name, arguments=arguments, result=echo | {name: return_value.value}
        )


def _build_part(label: str, wording: str, values: Mapping[str, ArgumentValue]) -> Part:
    slots = {name: values[name].text for name in SLOT.findall(wording)}
    return Part(label=label, wording=wording, slots=slots)


def _get_features(entry: CatalogEntry, values: Mapping[str, ArgumentValue]) -> dict[str, str]:
    converted = any(value.converted for value in values.values())
    return {
        "tool": "a look-up" if classify_tool_effect(entry.name) == "reads" else "an action",
        "arguments": "one" if len(entry.args) == 1 else "several",
        "values": "need converting" if converted else "can be copied",
    }
