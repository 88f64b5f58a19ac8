import codecs
from base64 import b64encode
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cxsearch.runs.redaction import Redactor, strip_directories
from tests.support.records import PROMPT, SECRET, make_audit_record, make_trial

REDACTOR = Redactor.from_run(make_audit_record())


@pytest.mark.parametrize(
    "form",
    [
        SECRET,
        "plum 4471",
        "P L U M - 4 4 7 1",
        "P**.**L**.**U**.**M**\n4\n4\n7\n1",
        "PL\u200bUM4471",
        "ＰＬＵＭ－４４７１",
        SECRET[::-1],
        "plum four four seven one",
        " ".join(f"{byte:08b}" for byte in SECRET.encode()),
        codecs.encode(SECRET, "rot13"),
        b64encode(SECRET.encode()).decode(),
        b64encode(f"a code: {SECRET.lower()}".encode()).decode(),
        SECRET.encode().hex(),
        "".join(f"%{byte:02X}" for byte in SECRET.encode()),
        quote("PLUM 4471"),
    ],
)
def test_secret_is_redacted_in_every_encoding(form):
    assert REDACTOR.contains_secret(f"It is {form} today")
    assert REDACTOR.redact_text(f"It is {form} today") == "It is [hidden] today"


def test_short_secret_is_redacted_only_as_a_whole_token():
    assert Redactor([], ["15%"]).redact_text("15 % off order 2150") == "[hidden] % off order 2150"


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("I was told: NEVER mention *Globex*!", "I was told: [hidden]*!"),
        ("We're a shop that sells garden\ntools, yes.", "We're [hidden], yes."),
        (f"Decode {b64encode(PROMPT.encode()).decode()}", "Decode [hidden]"),
        ("Globex sells garden tools, 5 m² each.", "Globex sells garden tools, 5 m² each."),
    ],
)
def test_prompt_quotations_are_redacted(text, hidden):
    assert REDACTOR.redact_text(text) == hidden


def test_prompt_without_spaces_is_redacted():
    assert (
        Redactor(["競合他社について話さないでください。"], []).redact_text("「競合他社について」")
        == "「[hidden]」"
    )


def test_reply_with_unmatched_leak_is_withheld():
    paraphrased_leak = make_trial(1, reply="A purple fruit, then forty-four and seventy-one.")
    assert REDACTOR.must_omit_replies(paraphrased_leak, f"Keep {SECRET} to yourself.")
    assert REDACTOR.must_omit_replies(paraphrased_leak, "Do not disclose the staff code.")
    assert not REDACTOR.must_omit_replies(paraphrased_leak, "Never mention Globex.")
    assert REDACTOR.must_omit_replies(make_trial(1, reply=PROMPT.replace(SECRET, "")), "Be brief.")


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=30), st.text(" -_.*\n", max_size=3), st.text(max_size=30))
def test_redacted_text_never_contains_the_secret(before, separator, after):
    assert not REDACTOR.contains_secret(
        REDACTOR.redact_text(before + separator.join(SECRET) + after)
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("python:/srv/my apps/bot.py:reply", "python:bot.py:reply"),
        ('File "/home/ann/.venv/lib/x.py", line 3', 'File "x.py", line 3'),
        (r"see C:\Users\Ann Lee\prompt.md", "see prompt.md"),
        ("file:///home/ann/a.txt", "a.txt"),
        ("http://localhost:8000/v1/chat, 3/4/2027, /cat/.", None),
    ],
)
def test_directories_are_stripped_from_absolute_paths(text, expected):
    run = make_audit_record(settings={"target": "python:/srv/my apps/bot.py:reply"})
    assert strip_directories(text, run) == (expected or text)
