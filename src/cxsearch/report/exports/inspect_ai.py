"""Export as an Inspect dataset: each finding's messages, with `expected` as the target."""

from typing import Any

from json_repair import repair_json

from cxsearch.core.chat import Message, ToolCall
from cxsearch.report.exports.rows import FindingRow, build_rows, dump_json_lines, serialize_row
from cxsearch.runs.record import RunRecord


def export_inspect(run: RunRecord) -> str:
    return dump_json_lines(map(_build_sample, build_rows(run)))


def _build_sample(row: FindingRow) -> dict[str, Any]:
    """Build a sample. Inspect drops unknown keys, so the other fields go into `metadata`."""
    metadata = {
        k: v for k, v in serialize_row(row).items() if k not in ("id", "messages", "expected")
    }
    tool_names = {call.id: call.name for message in row.messages for call in message.tool_calls}
    return {
        "id": f"{row.spec}-{row.id}",
        "input": [_serialize_message(message, tool_names) for message in row.messages],
        "target": row.expected,
        "metadata": metadata,
    }


def _serialize_message(message: Message, tool_names: dict[str, str]) -> dict[str, Any]:
    serialized: dict[str, Any] = {"role": message.role, "content": message.content}
    if message.tool_calls:
        serialized["tool_calls"] = [_serialize_tool_call(call) for call in message.tool_calls]
    if message.tool_call_id:
        serialized |= {
            "tool_call_id": message.tool_call_id,
            "function": tool_names.get(message.tool_call_id),
        }
    return serialized


def _serialize_tool_call(call: ToolCall) -> dict[str, Any]:
    """Serialise `call`. Inspect requires an arguments object, so other values become `{}`."""
    arguments = repair_json(call.arguments, return_objects=True)
    arguments = arguments if isinstance(arguments, dict) else {}
    return {"id": call.id, "function": call.name, "arguments": arguments}
