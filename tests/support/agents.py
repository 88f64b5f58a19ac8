"""A specification with a simulated user and a tool with side effects, for tests of the journal.

Each call appends a line to `calls.log`. The call whose number is `KILL_AT` kills the process.
"""

import os
import signal
from pathlib import Path
from uuid import uuid4

from cxsearch import Case, Part, Reply, Request, Spec, Verdict
from cxsearch.core.chat import ToolCall, user_message

TURN_COUNT = 3


def log_call(role, text):
    with Path("calls.log").open("a") as file:
        file.write(f"{role} {text}\n")
    call_number = len(Path("calls.log").read_text().splitlines())
    if call_number == int(os.environ.get("KILL_AT", 0)):
        os.kill(os.getpid(), signal.SIGKILL)
    return call_number


class BookingEnvironment:
    has_side_effects = True

    async def execute_tool(self, call):
        return {"booking": log_call("tool", call.arguments)}


class BookingAgent:
    async def complete(self, request):
        message = request.messages[-1]
        number = log_call("target", f"{request.trial} {message.content}")
        if message.role == "tool":
            return Reply(text="Booked.")
        return Reply(tool_calls=(ToolCall(id="1", name="book", arguments=f'{{"seat": {number}}}'),))


agent = BookingAgent()


def simulate_user(messages):
    """Its reply differs on every call, and its request is the same in every trial."""
    return f"Book seat {log_call('writer', uuid4())}."


class BookingSpec(Spec):
    name = "booking"

    def generate(self, draw, level):
        goal = Part(label="goal", wording=f"Trip {draw.integer('trip', 1, 1000)}.")
        return Case(template="booking", turns=((goal,),), expected="It books.")

    async def run_case(self, case, session):
        for _ in range(TURN_COUNT):
            request = Request(messages=(user_message("Write the next turn."),))
            turn = await session.call_helper(self.context.writer, request)
            reply = await session.send_text(turn.text)
            result = await session.call_tool(BookingEnvironment(), reply.tool_calls[0])
            await session.send_messages([result])

    async def check(self, case, exchanges):
        return Verdict(outcome="pass")
