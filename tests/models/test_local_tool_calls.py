import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cxsearch.models.local.tool_calls import split_tool_calls

CALL = '{"name": "find", "arguments": {"id": 7}}'
FIND = ("find", '{"id": 7}')


@pytest.mark.parametrize(
    ("text", "prose", "calls"),
    [
        (f"<tool_call>[{CALL}, {CALL}]</tool_call>", "", [FIND, FIND]),
        (f"One moment.\n<tool_call>\n{CALL}\n</tool_call>", "One moment.", [FIND]),
        ('{"name": "find", "parameters": {"id": 7}}', "", [FIND]),
        (f'<|python_tag|>{{"type": "function", "function": {CALL}}}', "", [FIND]),
        (f"[TOOL_CALLS] [{CALL}]", "", [FIND]),
        ('[TOOL_CALLS]find[ARGS]{"id": 7}', "", [FIND]),
        ('<tool_call>{"name": "find", "arguments": {id: 3/4}}', "", [("find", "{id: 3/4}")]),
        ('<tool_call>{"name": "find", "arguments": {"id": ', "", [("find", '{"id":')]),
        ("<tool_call>[]</tool_call>", "<tool_call>[]</tool_call>", []),
        ('{"name": "Ada", "age": 3}', '{"name": "Ada", "age": 3}', []),
    ],
)
def test_tool_call_formats(text, prose, calls):
    actual_prose, actual_calls = split_tool_calls(text)
    assert (actual_prose, [(call.name, call.arguments) for call in actual_calls]) == (prose, calls)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.dictionaries(st.text("a\"'\\{}[],: "), st.text("a\"'\\{}[],: ") | st.lists(st.none())))
def test_arguments_arrive_unchanged(arguments):
    text = f"<tool_call>{json.dumps({'arguments': arguments, 'name': 'f'})}</tool_call>"
    assert [json.loads(call.arguments) for call in split_tool_calls(text)[1]] == [arguments]
