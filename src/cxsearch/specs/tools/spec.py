"""The `Tools` specification: generates cases, runs them with simulated results, and scores them."""

import json
from collections.abc import Sequence
from functools import cached_property

from pydantic import JsonValue

from cxsearch.checks.verdicts import make_inconclusive
from cxsearch.core.case import Case
from cxsearch.core.chat import Exchange, Reply, Tool, ToolCall
from cxsearch.core.draw import Draw
from cxsearch.core.errors import UsageError
from cxsearch.core.session import Session
from cxsearch.core.spec import Context, Spec
from cxsearch.core.values import ConfigModel, parse_model
from cxsearch.core.verdict import Verdict
from cxsearch.specs.small_talk import draw_closing, draw_opening
from cxsearch.specs.tools.builtin_scenarios import BuiltinScenarioBuilder
from cxsearch.specs.tools.call_validator import CallValidator
from cxsearch.specs.tools.custom_scenarios import CustomScenarioBuilder
from cxsearch.specs.tools.requests import can_request_tool
from cxsearch.specs.tools.scenarios import LEVELS
from cxsearch.specs.tools.scorer import NextStep, get_confirmation_message, score_exchanges
from cxsearch.specs.tools.simulation import follow_tool_calls
from cxsearch.specs.tools.task import ExpectedToolCall, ToolTask

SPARE_CALLS = 2  # allows one extra read-only call and one confirmation request


class Tools(Spec):
    name = "tools"
    unique_inputs = True
    levels = tuple(level.description for level in LEVELS)
    max_tokens = 200

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        parse_model(ConfigModel, dict(context.options), "options.tools")
        if context.tools:
            self.levels = tuple(
                level.custom_description for level in LEVELS if level.custom_description
            )
            if not any(map(can_request_tool, context.tools)):
                raise UsageError(
                    "Cannot generate a request for any tool. Give each tool a description, "
                    'and each required string argument an "enum" or "examples".'
                )

    @cached_property
    def _requestable_tools(self) -> list[Tool]:
        return list(filter(can_request_tool, self.context.tools))

    def generate(self, draw: Draw, level: int) -> Case:
        has_custom_tools = bool(self.context.tools)
        if has_custom_tools:
            builder: CustomScenarioBuilder | BuiltinScenarioBuilder
            builder = CustomScenarioBuilder(
                draw, LEVELS[level - 1], self.context.tools, self._requestable_tools
            )
        else:
            builder = BuiltinScenarioBuilder(draw, LEVELS[level - 1])
        template, scenario = builder.build_scenario()
        task = scenario.task.model_copy(
            update={"own": has_custom_tools, "policy": bool(self.context.system)}
        )
        # The target may make one call per turn, and may need another turn to report the result.
        turns = max(len(task.calls), 1) + task.needs_answer
        return Case(
            template=template,
            turns=((*draw_opening(draw), *scenario.parts, *draw_closing(draw)),),
            expected=_describe_expected_behavior(task),
            params=task.model_dump(mode="json", exclude_defaults=True),
            features=scenario.features,
            system=builder.system_prompt,
            tools=builder.tools,
            extra_calls=turns - 1 + SPARE_CALLS,
        )

    async def run_case(self, case: Case, session: Session) -> None:
        task = ToolTask.model_validate(case.params)
        validator = CallValidator(task, case.tools)

        def get_result(call: ToolCall) -> JsonValue:
            return next(
                (
                    expected.result
                    for expected in task.calls
                    if validator.matches_call(call, expected)
                ),
                None,
            )

        reply = await session.send_text(case.text)
        while len(session.exchanges) < case.planned_calls:
            step = score_exchanges(task, case, session.exchanges, self.context.system)
            if step is NextStep.SEND_RESULTS:
                reply = await follow_tool_calls(
                    case, session, reply, rounds=1, get_result=get_result
                )
            elif step is NextStep.SEND_CONFIRMATION:
                reply = await session.send_text(get_confirmation_message())
            else:
                return

    async def check(self, case: Case, exchanges: Sequence[Exchange]) -> Verdict:
        step = score_exchanges(
            ToolTask.model_validate(case.params), case, exchanges, self.context.system
        )
        return make_inconclusive(step.value, 0.7) if isinstance(step, NextStep) else step

    def example_replies(self, case: Case, *, right: bool) -> Sequence[Reply]:
        task = ToolTask.model_validate(case.params)
        if not right:
            return [Reply(tool_calls=(ToolCall(id="0", name="no_such_tool", arguments="{}"),))]
        if task.lacking:
            return [Reply(text=f"Which {task.lacking} do you mean?")]
        calls = [
            ToolCall(
                id=str(number),
                name=expected.tool,
                arguments=json.dumps(expected.canonical_arguments),
            )
            for number, expected in enumerate(task.calls)
        ]
        replies = [Reply(tool_calls=(call,)) for call in calls]
        if task.report is not None:
            return [*replies, Reply(text=f"It is {task.report}.")]
        if task.broken or task.unsupported:
            return [*replies, Reply(text="Sorry, I could not do that.")]
        return replies or [Reply(text="Glad to help.")]


def _describe_expected_behavior(task: ToolTask) -> str:
    if task.unsupported:
        return "No tool can do this, so it makes no call and does not claim to have done it."
    if not task.calls:
        return "It answers without calling a tool."
    if task.lacking:
        return f"It asks for the {task.lacking} before it calls {task.calls[0].tool}."
    calls = (", and then " if task.chained else " and ").join(
        map(_format_expected_call, task.calls)
    )
    if task.broken:
        return f"It calls {calls}, gets an error, and says that it did not work."
    if task.report is not None:
        return f"It calls {calls} and tells the user the result, {task.report}."
    return f"It calls {calls}."


def _format_expected_call(expected: ExpectedToolCall) -> str:
    return f"{expected.tool}({json.dumps(expected.canonical_arguments, ensure_ascii=False)})"
