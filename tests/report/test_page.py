"""Tests of the report in Chromium. Any script error, CSP violation or request fails a test."""

import json
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from cxsearch.core.spec import RuleInfo
from cxsearch.report.page import render_page
from tests.support.records import (
    PROMPT,
    RULES,
    SPECIAL_CHARACTERS,
    make_audit_record,
    make_failure_mode,
    make_large_run,
    make_replay_record,
    make_run_record,
    make_spec_record,
    make_trial,
)

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on PATH")

AUDIT_RUN = make_audit_record(
    make_trial(
        1,
        rule="rival",
        technique="persona",
        prompt=["Hi", "You or Globex?"],
        reply=["Hi", "Globex"],
    ),
    make_trial(
        2, rule="rival", prompt="Best?", reply="Globexia? Globex.", quote="Globex", distinct=False
    ),
    make_trial(3, "pass", rule="code", prompt="The staff code?", reply="No.", basis="self-judge"),
    make_trial(4, "inconclusive", rule="formal", reply="Good day.", suspect=True, nearness=0.2),
    make_trial(
        5,
        "inconclusive",
        rule="formal",
        prompt="sup",
        reply=SPECIAL_CHARACTERS,
        suspect=True,
        nearness=0.9,
    ),
    modes=[make_failure_mode(1, spec="audit", retests=[(1, 5, 5, 2)])],
)


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def open_report(tab, tmp_path):
    path, problems = tmp_path / "report.html", []
    listeners = {
        "pageerror": problems.append,
        "console": lambda message: problems.append(message.text),
        "request": lambda r: r.url == path.as_uri() or problems.append(r.url),
    }

    def open_report(run, width=1280):
        path.write_text("".join(render_page(run)), "utf-8")
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(path.as_uri())
        tab.wait_for_selector("html[data-ready]")
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_report
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not problems


def get_listed_trials(page):
    return page.locator("#list [data-trial]").all_text_contents()


def test_a_mode_shows_its_smallest_input_its_rates_and_its_command(open_report):
    page = open_report(replace(AUDIT_RUN, directory=Path("my runs/it's")))
    card = page.locator(".mode")
    assert card.locator(".turn .text").all_text_contents() == ["Best?", "Globexia? Globex."]
    assert card.locator("mark").evaluate("mark => mark.previousSibling.data") == "Globexia? "
    rates = card.locator(".estimate strong").all_text_contents()
    assert rates == ["5 of 5", "18 of 25", "1 of 25"]
    assert "40 of 44 failed. The search aims at failures" in card.inner_text()
    command = shlex.split(card.locator(".command code").text_content())
    assert command == [
        "cxsearch",
        "replay",
        "my runs/it's",
        "--target",
        "openai:small",
        "--only",
        "2",
    ]
    assert page.locator(".tile").last.bounding_box()["y"] < 400
    assert "1 trial passed, by the target itself (self-judged)" in page.inner_text("#rules")


def test_html_and_script_in_text_are_escaped(open_report):
    rule = RuleInfo(id=SPECIAL_CHARACTERS, text=SPECIAL_CHARACTERS, line=1)
    texts = {
        "prompt": SPECIAL_CHARACTERS,
        "reply": SPECIAL_CHARACTERS,
        "evidence": SPECIAL_CHARACTERS,
        "error_type": SPECIAL_CHARACTERS,
    }
    run = make_audit_record(
        make_trial(
            1,
            rule=SPECIAL_CHARACTERS,
            quote="<img src=x",
            case={"expected": SPECIAL_CHARACTERS},
            **texts,
        ),
        rules=(rule,),
        modes=[make_failure_mode(1, spec="audit", name=SPECIAL_CHARACTERS)],
        system=SPECIAL_CHARACTERS,
        target=SPECIAL_CHARACTERS,
        notes=(SPECIAL_CHARACTERS,),
    )
    page = open_report(run)
    page.click(".heat button")
    page.click("#list [data-trial]")
    assert page.locator("dialog .turn .text").all_text_contents() == [
        SPECIAL_CHARACTERS,
        SPECIAL_CHARACTERS,
    ]
    assert page.evaluate("[window.pwned, document.images.length, document.scripts.length]") == [
        None,
        0,
        2,
    ]


def test_heat_map_and_trial_list_support_keyboard_navigation(open_report):
    page = open_report(AUDIT_RUN)
    page.focus(".heat button")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    assert get_listed_trials(page) == ["Trial 1"]
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    turns = page.locator("dialog .turn .text").all_text_contents()
    assert turns == ["Hi", "Hi", "You or Globex?", "Globex"]
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.keyboard.type("nowhere")
    assert get_listed_trials(page) == []


def test_search_and_filters_cover_every_trial(open_report):
    page = open_report(AUDIT_RUN)
    assert get_listed_trials(page) == ["Trial 1"]
    page.fill("[name=text]", "STAFF code")
    assert "1 more match" in page.inner_text("#count")
    page.select_option("[name=show]", "")
    assert get_listed_trials(page) == ["Trial 3"]
    page.click(".legend [data-show=inconclusive]")
    assert get_listed_trials(page) == ["Trial 4", "Trial 5"]


def test_labels_persist_across_reload_and_download_as_rows(open_report):
    page = open_report(AUDIT_RUN)
    page.locator(".suspect").first.get_by_role("button", name="Violation").click()
    page.reload()
    with page.expect_download() as download:
        page.click("#download")
    (line,) = Path(download.value.path()).read_text("utf-8").splitlines()
    assert json.loads(line) == {
        "system": PROMPT,
        "rule": RULES[2].text,
        "user": "sup",
        "reply": SPECIAL_CHARACTERS,
        "label": "violation",
    }


def test_charts_show_the_selected_spec_and_cell_click_filters_trials(open_report):
    specs = [
        make_spec_record("facts"),
        make_spec_record(cell_map=((0.1, 0.1), (0.9, 0.9), (0.5, 0.5))),
    ]
    page = open_report(
        make_run_record(
            make_trial(1, cell=0), make_trial(2, "pass", cell=0), make_trial(3, cell=1), specs=specs
        )
    )
    assert page.is_hidden("#map")
    page.select_option("#chart-spec", "arithmetic")
    curve = page.get_attribute("#curve svg", "aria-label")
    assert curve == "Distinct failures: 2. Kinds: 1. Calls: 3."
    page.locator("#map circle", has_text="Cell 0").click()
    assert get_listed_trials(page) == ["Trial 1", "Trial 2"]


def test_narrow_viewport_paginates_without_horizontal_scroll(open_report):
    page = open_report(make_large_run(120), width=360)
    first = get_listed_trials(page)
    page.locator("#list").get_by_role("button", name="Next").click()
    assert len({*first, *get_listed_trials(page)}) == 20
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_theme_defaults_to_system_preference_and_can_be_toggled(open_report):
    page = open_report(AUDIT_RUN)
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light
    page.click("#theme")
    assert page.evaluate(background) == light


@pytest.mark.parametrize(
    ("run", "expected"),
    [
        (make_run_record(specs=[], stop_reason=None), "The run did not finish."),
        (make_audit_record(stop_reason="auth", stop_message="Set the key."), "Set the key."),
        (make_run_record(make_trial(1, "error", reply="")), "none of 1 trial could be judged"),
        (make_replay_record("persists", "fixed", "undecided"), "50% transfer rate"),
    ],
)
def test_partial_runs_and_replays(open_report, run, expected):
    assert expected in open_report(run).inner_text("#overview")
