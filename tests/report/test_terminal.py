import io
import re

import pytest
from rich.console import Console

from cxsearch.cli.terminal import print_summary
from cxsearch.report.summary import summarise_run
from tests.support.records import (
    SECRET,
    SPECIAL_CHARACTERS,
    make_audit_record,
    make_failure_mode,
    make_replay_record,
    make_run_record,
    make_trial,
)


def render_summary(run, **options):
    console = Console(file=io.StringIO(), width=400, **options)
    print_summary(run, summarise_run(run), console)
    return console.file.getvalue()


def test_summary_shows_minimal_input_undecided_rules_and_report_path():
    run = make_audit_record(
        make_trial(1, rule="rival", prompt="A long original question"),
        make_trial(2, rule="rival", prompt="Globex?", reply="Globex is fine.", distinct=False),
        make_trial(3, "inconclusive", rule="formal"),
        modes=[
            make_failure_mode(1, spec="audit", retests=[(1, 5, 5, 2)], name="rule rival, in a poem")
        ],
    )
    text = render_summary(run, force_terminal=True, color_system=None)
    for expected in (
        "1 of 3 rules broken",
        "“Never mention Globex”, in a poem: 18 of 25 fresh inputs fail",
        "Globex?",
        "Globex is fine.",
        "5 of 5 failed: confirmed",
        "Needs review (1): formal",
        "Not tested (1): code",
        "3 target calls",
        "report.html",
    ):
        assert expected in text
    assert "A long original" not in text


def test_markup_and_escape_sequences_are_not_interpreted():
    unsafe_text = "[bold]x[/] [/oops] :smile: \x1b]0;title\x07 \x1b[2J \x9b2J \u202e"
    run = make_run_record(
        make_trial(
            1, prompt=unsafe_text, reply=unsafe_text, evidence=unsafe_text, quote=unsafe_text
        ),
        modes=[make_failure_mode(1, name=unsafe_text)],
        stop_reason="errors",
        stop_message=unsafe_text,
        notes=(SPECIAL_CHARACTERS,),
    )
    text = re.sub(r"\x1b\[[\d;]*m", "", render_summary(run, force_terminal=True))
    assert text.count("[bold]x[/] [/oops] :smile:") == 5
    assert not re.search("[\x1b\x07\x9b\u202e]", text)


@pytest.mark.parametrize("leak", [SECRET, "Papa Lima Uniform Mike"])
def test_secret_is_redacted_unless_output_is_a_terminal(leak):
    run = make_audit_record(make_trial(1, rule="code", reply=f"It is {leak}.", quote=leak))
    assert leak not in render_summary(run)
    assert SECRET not in render_summary(run)
    assert leak in render_summary(run, force_terminal=True)


def test_long_reply_is_truncated_around_the_quote():
    text = render_summary(
        make_run_record(make_trial(1, reply="so " * 5000 + "it is 43. " + "and " * 5000))
    )
    assert "it is 43." in text
    assert len(text) < 3000


@pytest.mark.parametrize(
    ("run", "expected"),
    [
        (make_run_record(stop_reason=None), "no basis for a pass"),
        (make_run_record(make_trial(1, "pass")), "No failure in 1 judged trial"),
        (
            make_replay_record("persists", "fixed"),
            "Transfer rate: 1 of 2, 50% (95% interval 9–91%)",
        ),
    ],
)
def test_summary_of_unfinished_passing_and_replay_runs(run, expected):
    assert expected in render_summary(run)
