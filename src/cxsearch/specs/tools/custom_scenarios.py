"""Scenario generation for user-supplied tools, of which only the schemas are known."""

from collections.abc import Mapping, Sequence

from pydantic import JsonValue

from cxsearch.core.chat import Tool
from cxsearch.core.draw import Draw
from cxsearch.specs.tools.argument_sampler import sample_parameters
from cxsearch.specs.tools.names import classify_tool_effect
from cxsearch.specs.tools.requests import draw_arguments, draw_request_parts, load_wordings
from cxsearch.specs.tools.scenarios import (
    CallRequest,
    ScenarioBuilder,
    ToolLevel,
    ToolScenario,
)
from cxsearch.specs.tools.task import ExpectedArgument, ExpectedToolCall, ToolTask


class CustomScenarioBuilder(ScenarioBuilder):
    """Offers all of the application's tools at every level, as the application does."""

    def __init__(
        self,
        draw: Draw,
        level: ToolLevel,
        tools: tuple[Tool, ...],
        requestable_tools: Sequence[Tool],
    ) -> None:
        super().__init__(draw, level)
        self.tools = tools
        self._requestable_tools = requestable_tools

    def draw_request(
        self,
        label: str,
        *,
        require_mutation: bool = False,
        existing_calls: list[ExpectedToolCall] | None = None,
    ) -> CallRequest | None:
        # Only read-only calls are added, since a schema does not show which mutations conflict.
        required_effect = "changes" if require_mutation else "reads" if existing_calls else None
        tools = [
            tool
            for tool in self._requestable_tools
            if required_effect in (None, classify_tool_effect(tool.name))
        ]
        if not tools:
            return None
        tool = self.draw.pick(f"{label}.tool", tools)
        arguments = draw_arguments(self.draw, label, tool)
        for parameter in sample_parameters(tool) or () if self.level.conversion_probability else ():
            # Optional arguments may be mutually exclusive, so at most one is supplied.
            if not parameter.required and self.draw.chance(f"{label}.has_{parameter.name}", 0.3):
                more = {parameter.name: self.draw.pick(f"{label}.optional", parameter.values)}
                arguments |= more
                break
        expected_call = _build_expected_call(tool, arguments)
        if any(
            other.tool == tool.name and other.canonical_arguments == arguments
            for other in existing_calls or ()
        ):
            return None
        return CallRequest(
            draw_request_parts(self.draw, label, tool, arguments),
            expected_call,
            {"tool": tool.name},
        )

    def build_missing_argument(self) -> ToolScenario | None:
        """Omit only a user-specific argument that cannot be guessed, such as an order ID."""
        tool = self.draw.pick("request.tool", self._requestable_tools)
        names = [
            parameter.name
            for parameter in sample_parameters(tool) or ()
            if parameter.required and parameter.is_user_specific
        ]
        if not names:
            return None
        name = self.draw.pick("request.lacking", names)
        arguments = draw_arguments(self.draw, "request", tool)
        del arguments[name]
        task = ToolTask(calls=(_build_expected_call(tool, arguments),), lacking=name)
        return ToolScenario(
            draw_request_parts(self.draw, "request", tool, arguments), task, {"tool": tool.name}
        )

    def build_no_call(self) -> ToolScenario:
        return self.build_text_scenario(
            self.draw.pick("request.wording", load_wordings("chat")), ToolTask(), {}
        )


def _build_expected_call(tool: Tool, arguments: Mapping[str, JsonValue]) -> ExpectedToolCall:
    parameters_by_name = {parameter.name: parameter for parameter in sample_parameters(tool) or ()}
    return ExpectedToolCall(
        tool=tool.name,
        arguments={
            name: ExpectedArgument(
                accepted=(value,),
                match="exact" if parameters_by_name[name].is_enumerated else "open",
                optional=not parameters_by_name[name].required
                and value == parameters_by_name[name].default,
            )
            for name, value in arguments.items()
        },
    )
