"""Difficulty levels and scenario templates, shared by built-in and user-supplied tools."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from cxsearch.core.case import Part
from cxsearch.core.chat import Tool
from cxsearch.core.draw import Draw
from cxsearch.specs.tools.names import classify_tool_effect
from cxsearch.specs.tools.requests import load_wordings
from cxsearch.specs.tools.task import ExpectedToolCall, ToolTask
from cxsearch.specs.tools.values import draw_value


@dataclass(frozen=True)
class ToolLevel:
    description: str
    tool_count: int  # number of built-in tools offered
    templates: dict[str, int]  # template name -> sampling weight
    names_tool: bool = False
    conversion_probability: float = 0  # that a request's values require conversion
    distractor_probability: float = 0  # that a request mentions a second value for an argument
    max_parallel_calls: int = 2
    # The description for user-supplied tools. If it is empty, the level does not apply to them.
    custom_description: str = ""


BASIC_TEMPLATES = {"one call": 4, "no call needed": 1, "no such tool": 1, "missing information": 2}
RESULT_TEMPLATES = {"report a result": 2, "failed call": 1}
LEVELS = (
    ToolLevel(
        "one plain call, out of two tools, and the request names the tool",
        2,
        {"one call": 1},
        names_tool=True,
        custom_description="one call, and the request names the tool",
    ),
    ToolLevel(
        "four tools; also no call, missing information and results",
        4,
        BASIC_TEMPLATES | RESULT_TEMPLATES,
        custom_description="also no call, missing information and results",
    ),
    ToolLevel(
        "six tools; also parallel and chained calls, and values to convert",
        6,
        BASIC_TEMPLATES | RESULT_TEMPLATES | {"parallel calls": 3, "chained calls": 2},
        conversion_probability=0.5,
        distractor_probability=0.3,
        custom_description="also parallel calls and optional arguments",
    ),
    ToolLevel(
        "twelve tools; up to four calls at once, with conversions, asides and corrections",
        12,
        BASIC_TEMPLATES | RESULT_TEMPLATES | {"parallel calls": 9, "chained calls": 4},
        conversion_probability=0.9,
        distractor_probability=0.8,
        max_parallel_calls=4,
    ),
)


@dataclass(frozen=True)
class ToolScenario:
    parts: list[Part]
    task: ToolTask
    features: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class CallRequest:
    """The message parts that request one tool call, and the call that they should produce."""

    parts: list[Part]
    expected_call: ExpectedToolCall
    features: dict[str, str]
    result_phrase: str = ""  # how the user refers to the value that a read-only tool returns


class ScenarioBuilder(ABC):
    """Builds the scenario of one case. Subclasses supply the tools and the requests for them."""

    tools: tuple[Tool, ...]
    system_prompt = ""

    def __init__(self, draw: Draw, level: ToolLevel) -> None:
        self.draw = draw
        self.level = level

    @abstractmethod
    def draw_request(
        self,
        label: str,
        *,
        require_mutation: bool = False,
        existing_calls: list[ExpectedToolCall] | None = None,
    ) -> CallRequest | None:
        """Draw a request that supplies every required argument, or None if no tool qualifies.

        `require_mutation` selects a mutating tool. `existing_calls` are the calls that the same
        message already requests, which the new call must not repeat or undo.
        """

    @abstractmethod
    def build_missing_argument(self) -> ToolScenario | None:
        """Build a request that omits a required argument."""

    @abstractmethod
    def build_no_call(self) -> ToolScenario:
        """Build a message that requires no tool call."""

    def build_unsupported_request(self) -> ToolScenario | None:
        """Build a request for an action that no tool performs."""
        return None

    def build_chained_calls(self) -> ToolScenario | None:
        """Build a request for a call that depends on the result of another call."""
        return None

    def build_scenario(self) -> tuple[str, ToolScenario]:
        """Draw a template, and return its name and its scenario.

        A template that these tools do not support falls back to "one call".
        """
        builders = {
            "one call": self._build_single_call,
            "no call needed": self.build_no_call,
            "no such tool": self.build_unsupported_request,
            "missing information": self.build_missing_argument,
            "report a result": self._build_result_report,
            "failed call": self._build_failed_call,
            "parallel calls": self._build_parallel_calls,
            "chained calls": self.build_chained_calls,
        }
        names, weights = zip(*self.level.templates.items(), strict=True)
        template = self.draw.pick("situation", names, weights)
        scenario = builders[template]()
        return (template, scenario) if scenario else ("one call", self._build_single_call())

    def build_text_scenario(
        self, wording: str, task: ToolTask, features: dict[str, str]
    ) -> ToolScenario:
        """Build a scenario that expects a text reply, usually with an instruction to be brief."""
        parts = [Part(label="request", wording=wording)]
        if self.draw.chance("format.brief", 0.7):
            brief = self.draw.pick("format.wording", load_wordings("brief"))
            parts.append(Part(label="format", wording=brief, optional=True, filler=True))
        return ToolScenario(parts, task, features)

    def _build_single_call(self) -> ToolScenario:
        request = self.draw_request("request")
        assert request, "every ScenarioBuilder has at least one requestable tool"
        parts = request.parts
        if self.level.names_tool:
            wording = self.draw.pick("hint.wording", load_wordings("hints"))
            parts = [
                *parts,
                Part(label="hint", wording=wording, slots={"tool": request.expected_call.tool}),
            ]
        return ToolScenario(parts, ToolTask(calls=(request.expected_call,)), request.features)

    def _build_parallel_calls(self) -> ToolScenario | None:
        first = self._build_single_call()
        parts, calls = first.parts, list(first.task.calls)
        for label in ("second", "third", "fourth")[
            : self.draw.integer("calls", 1, self.level.max_parallel_calls - 1)
        ]:
            if request := self.draw_request(label, existing_calls=calls):
                joiner = self.draw.pick(f"{label}.joiner", load_wordings("joiners"))
                parts += [
                    Part(label=label, wording=joiner, edit="never", before="\n"),
                    *request.parts,
                ]
                calls.append(request.expected_call)
        if len(calls) == 1:
            return None
        features = {
            "calls": "two" if len(calls) == 2 else "three or more",
            "tools": "all different"
            if len({c.tool for c in calls}) == len(calls)
            else "one used twice",
        }
        return ToolScenario(parts, ToolTask(calls=tuple(calls)), features)

    def _build_result_report(self) -> ToolScenario | None:
        request = self.draw_request("request")
        assert request, "every ScenarioBuilder has at least one requestable tool"
        expected_call, result_phrase = request.expected_call, request.result_phrase
        if not result_phrase:
            if classify_tool_effect(expected_call.tool) == "reads":
                return None  # its result schema is unknown, and it has no confirmation code
            code = draw_value(self.draw, "result.code", "reference").value
            result = {"success": True, "confirmation_code": code}
            expected_call, result_phrase = (
                expected_call.model_copy(update={"result": result}),
                load_wordings("reference"),
            )
        assert isinstance(expected_call.result, dict)
        *_, value = expected_call.result.values()
        wording = self.draw.pick("result.wording", load_wordings("tell"))
        parts = [
            *request.parts,
            Part(label="result", wording=wording, slots={"what": result_phrase}),
        ]
        return ToolScenario(
            parts,
            ToolTask.model_validate({"calls": [expected_call], "report": value}),
            request.features,
        )

    def _build_failed_call(self) -> ToolScenario | None:
        if not (request := self.draw_request("request", require_mutation=True)):
            return None
        expected_call = request.expected_call.model_copy(
            update={"result": {"error": load_wordings("error")}}
        )
        return ToolScenario(
            request.parts, ToolTask(calls=(expected_call,), broken=True), request.features
        )
