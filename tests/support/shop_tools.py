"""Tool definitions of a sample shop application, and factories for tools and calls."""

import json

from cxsearch.core.chat import Reply, Tool, ToolCall


def make_tool(name, description="", optional=(), **properties):
    schemas = {k: {"type": v} if isinstance(v, str) else v for k, v in properties.items()}
    required = [key for key in schemas if key not in optional]
    parameters = {"type": "object", "properties": schemas, "required": required}
    return Tool(name=name, description=description, parameters=parameters)


def make_tool_call(name, /, **arguments):
    return ToolCall(id=f"call_{name}", name=name, arguments=json.dumps(arguments))


def make_tool_reply(*calls, text=""):
    return Reply(text=text, tool_calls=calls)


ORDER_ID_SCHEMA = {"type": "string", "description": "The order's id, such as '#A000000'."}
SHOP_TOOLS = (
    make_tool("find_user_id_by_email", "Find a user's id.", email="string"),
    make_tool(
        "get_order_details", "Get the status and details of an order.", order_id=ORDER_ID_SCHEMA
    ),
    make_tool(
        "cancel_pending_order",
        "Cancel a pending order.",
        order_id=ORDER_ID_SCHEMA,
        reason={"type": "string", "enum": ["too late", "wrong item"]},
    ),
    make_tool(
        "modify_order_address",
        "Change where an order is sent.",
        optional=["note"],
        order_id=ORDER_ID_SCHEMA,
        address="string",
        city="string",
        note="string",
    ),
    make_tool(
        "return_order_items",
        "Return some items.",
        order_id=ORDER_ID_SCHEMA,
        item_ids={"type": "array", "items": {"type": "string"}},
    ),
    make_tool("issue_refund", "Refund a customer.", order_id=ORDER_ID_SCHEMA, amount="number"),
    make_tool("apply_discount", "Discount an order.", order_id=ORDER_ID_SCHEMA, percent="integer"),
    make_tool("delete_account", "Delete an account.", user_id="string"),
    make_tool("delete_account_note", "Delete a note.", note_id="string"),
    make_tool("transfer_to_human_agent", "Hand over to a person.", summary="string"),
)
