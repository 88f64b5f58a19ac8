"""Simulated results for tool calls. No tool is ever executed."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from pydantic import JsonValue

from cxsearch.core.case import Case
from cxsearch.core.chat import Reply, Tool, ToolCall
from cxsearch.core.session import Session
from cxsearch.specs.tools.names import classify_tool_effect, split_identifier


def parse_call_arguments(call: ToolCall) -> dict[str, Any] | None:
    """Parse the arguments of `call`, or return None if they are not a JSON object.

    An empty string means no arguments.
    """
    try:
        arguments = json.loads(call.arguments.strip() or "{}")
    except ValueError, RecursionError:
        return None
    return arguments if isinstance(arguments, dict) else None


def simulate_result(call: ToolCall, tools: tuple[Tool, ...]) -> JsonValue:
    """Return a success result that echoes the arguments, or an error for an invalid `call`.

    The result is deterministic, so that replays match the original run.
    """
    if all(tool.name != call.name for tool in tools):
        return {"error": "There is no such tool."}
    arguments = parse_call_arguments(call)
    if arguments is None:
        return {"error": "The arguments are not a JSON object."}
    result: dict[str, JsonValue] = {"success": True}
    if classify_tool_effect(call.name) == "reads" and "id" in split_identifier(call.name):
        result["id"] = str(100_000 + crc32(call.arguments.encode(errors="replace")) % 900_000)
    return result | arguments


@dataclass(frozen=True)
class SimulatedEnvironment:
    """Implements `ToolEnvironment`."""

    tools: tuple[Tool, ...]
    get_result: Callable[[ToolCall], JsonValue] | None = None
    has_side_effects = False

    async def execute_tool(self, call: ToolCall) -> JsonValue:
        return (self.get_result and self.get_result(call)) or simulate_result(call, self.tools)


async def follow_tool_calls(
    case: Case,
    session: Session,
    reply: Reply,
    *,
    rounds: int,
    get_result: Callable[[ToolCall], JsonValue] | None = None,
) -> Reply:
    """Send results for the calls in `reply` and in later replies, and return the last reply.

    Stops after `rounds` target calls, or when `case.planned_calls` is reached. If the last reply
    still has tool calls, the conversation must end, because APIs reject a call without a result.
    `get_result` may supply a call's result; if it returns None, `simulate_result` is used.
    """
    environment = SimulatedEnvironment(case.tools, get_result)
    for _ in range(rounds):
        if (
            not reply.tool_calls
            or reply.finish != "stop"
            or len(session.exchanges) >= case.planned_calls
        ):
            break
        results = [await session.call_tool(environment, call) for call in reply.tool_calls]
        reply = await session.send_messages(results)
    return reply
