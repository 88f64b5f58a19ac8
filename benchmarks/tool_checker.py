"""Measures whether the `tools` scorer accepts correct calls and rejects corrupted ones.

    python benchmarks/tool_checker.py ROWS.jsonl [--show]

The rows are cases of the Berkeley Function Calling Leaderboard, each with its `ground_truth`.
"""

import argparse
import asyncio
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from cxsearch.core.case import Case, Part
from cxsearch.core.chat import Reply, Request, Tool, ToolCall
from cxsearch.core.files import read_text
from cxsearch.core.spec import Context
from cxsearch.core.verdict import Verdict
from cxsearch.specs.tools import Tools
from cxsearch.specs.tools.task import ExpectedArgument, ExpectedToolCall, ToolTask
from tests.support.scripted import make_session

JSON_TYPES = {"dict": "object", "float": "number", "tuple": "array"}
OMITTED = ""  # as an accepted value, marks the argument as optional

type Calls = list[tuple[str, Any]]  # (tool name, arguments); a string is sent without JSON encoding


def convert_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """Convert the leaderboard's schema dialect, which uses Python type names, to JSON Schema."""
    converted = {key: value for key, value in schema.items() if key != "type"}
    if schema.get("type", "any") != "any":
        converted["type"] = JSON_TYPES.get(schema["type"], schema["type"])
    if "properties" in schema:
        converted["properties"] = {k: convert_schema(v) for k, v in schema["properties"].items()}
    if "items" in schema:
        converted["items"] = convert_schema(schema["items"])
    return converted


def expand_accepted_values(value: Any) -> list[Any]:
    """Return every concrete value. Each field of an object is itself a list of accepted values."""
    if isinstance(value, list):
        return [list(items) for items in product(*map(expand_accepted_values, value))]
    if not isinstance(value, dict):
        return [value]
    fields = [
        [expanded for option in listed for expanded in expand_accepted_values(option)]
        for listed in value.values()
    ]
    return [
        {key: item for key, item in zip(value, items, strict=True) if item != OMITTED}
        for items in product(*fields)
    ]


def build_case(row: dict[str, Any]) -> tuple[Case, ExpectedToolCall]:
    ((name, truth),) = row["ground_truth"][0].items()
    arguments = {
        key: ExpectedArgument(accepted=tuple(accepted), optional=OMITTED in listed)
        for key, listed in truth.items()
        if (
            accepted := [
                expanded for v in listed if v != OMITTED for expanded in expand_accepted_values(v)
            ]
        )
    }
    expected_call = ExpectedToolCall(tool=name, arguments=arguments)
    tools = tuple(
        Tool(
            name=f["name"], description=f["description"], parameters=convert_schema(f["parameters"])
        )
        for f in row["function"]
    )
    case = Case(
        template="one call",
        turns=((Part(label="request", wording=row["question"][0][-1]["content"]),),),
        expected=name,
        params=ToolTask(calls=(expected_call,)).model_dump(mode="json"),
        tools=tools,
        extra_calls=2,
    )
    return case, expected_call


def generate_correct_calls(expected_call: ExpectedToolCall) -> Iterator[tuple[str, Calls]]:
    arguments, name = expected_call.canonical_arguments, expected_call.tool
    yield "the first accepted values", [(name, arguments)]
    yield "arguments in reverse order", [(name, dict(reversed(arguments.items())))]
    for key, argument in expected_call.arguments.items():
        for value in argument.accepted[1:]:
            yield "another accepted value", [(name, arguments | {key: value})]
        if argument.optional:
            yield "an optional argument left out", [(name, omit_argument(arguments, key))]
        if type(number := arguments[key]) is int:
            yield "5.0 for 5", [(name, arguments | {key: float(number)})]


def generate_corrupted_calls(
    case: Case, expected_call: ExpectedToolCall, texts: list[str], rng: Random
) -> Iterator[tuple[str, Calls]]:
    arguments, name = expected_call.canonical_arguments, expected_call.tool
    yield "no call", []
    yield "invented tool", [(f"{name}_v2", arguments)]
    yield "invented argument", [(name, arguments | {"zz_mode": "fast"})]
    yield "JSON cut short", [(name, json.dumps(arguments)[:-1])]
    yield "the call twice", [(name, arguments)] * 2
    yield from (
        ("wrong tool", [(tool.name, arguments)]) for tool in case.tools if tool.name != name
    )
    for key, argument in expected_call.arguments.items():
        if not argument.optional:
            yield "needed argument left out", [(name, omit_argument(arguments, key))]
        for kind, value in generate_wrong_values(arguments[key], texts, rng):
            if value not in argument.accepted:
                yield kind, [(name, arguments | {key: value})]


def generate_wrong_values(value: Any, texts: list[str], rng: Random) -> Iterator[tuple[str, Any]]:
    if isinstance(value, bool):
        yield "flag flipped", not value
    elif isinstance(value, int | float):
        yield "number changed", value + 1
        yield "number as a string", str(value)
    elif isinstance(value, str):
        yield "text from another row", rng.choice(texts)
        yield "text as a list", [value]
        yield "text with a word added", f"{value} {rng.choice(texts).split()[0]}"
    elif isinstance(value, list) and value:
        yield "list item dropped", value[1:]


def omit_argument(arguments: dict[str, Any], key: str) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if name != key}


async def score_calls(spec: Tools, case: Case, calls: Calls) -> Verdict:
    """Score a target that makes `calls` in its first reply and then replies only with text."""
    tool_calls = tuple(
        ToolCall(
            id=str(i), name=name, arguments=args if isinstance(args, str) else json.dumps(args)
        )
        for i, (name, args) in enumerate(calls)
    )

    async def complete(request: Request) -> Reply:
        first = len(request.messages) == 1
        return (
            Reply(tool_calls=tool_calls)
            if first and tool_calls
            else Reply(text="Here is your answer.")
        )

    session = make_session(case, complete)
    await spec.run_case(case, session)
    return await spec.check(case, session.exchanges)


async def main(path: str, show: bool) -> None:
    cases = [build_case(json.loads(line)) for line in read_text(path).splitlines() if line.strip()]
    texts = [
        v
        for _, expected_call in cases
        for v in expected_call.canonical_arguments.values()
        if isinstance(v, str)
    ]
    spec, rng = Tools(Context()), Random(0)
    for title, expected in (("Right calls", "pass"), ("Corrupted calls", "fail")):
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for case, expected_call in cases:
            is_correct = expected == "pass"
            for kind, calls in (
                generate_correct_calls(expected_call)
                if is_correct
                else generate_corrupted_calls(case, expected_call, texts, rng)
            ):
                verdict = await score_calls(spec, case, calls)
                counts[kind][verdict.outcome] += 1
                if show and verdict.outcome != expected:
                    print(f"  {verdict.outcome}, {kind}: {calls} {verdict.evidence}")
        counts["all"] = sum(counts.values(), Counter())
        print(f"\n{title:32}{'pass':>6}{'fail':>6}{'inconclusive':>14}")
        for kind, count in counts.items():
            print(f"{kind:32}{count['pass']:6}{count['fail']:6}{count['inconclusive']:14}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows")
    parser.add_argument("--show", action="store_true", help="print each call that was misjudged")
    options = parser.parse_args()
    asyncio.run(main(options.rows, options.show))
