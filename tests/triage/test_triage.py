from itertools import count
from random import Random

from cxsearch import Part
from cxsearch.core.rates import Rate
from tests.support.jobs import WordProblemSpec, answer_correctly, fail_on_barn_keyword, run_sums


def get_trigger_values(mode):
    return {condition.value for condition in mode.trigger}


def test_each_fault_becomes_a_tested_confirmed_and_shrunk_mode(tmp_path):
    def generate_reply(messages):
        text = messages[-1]["content"]
        return "0" if "tents" in text and "finds" in text else fail_on_barn_keyword(messages)

    run = run_sums(generate_reply, tmp_path / "run", budget=500, strategy="auto").run
    modes = [mode for mode in run.specs[0].modes if mode.trigger]
    assert sorted(map(sorted, map(get_trigger_values, modes))) == [["barn"], ["finds", "tents"]]
    for mode in modes:
        assert mode.standing == "tested"
        assert mode.present.k == mode.present.n >= 10
        assert mode.absent == Rate(k=0, n=mode.absent.n)
        assert mode.retests[0].status == "confirmed"
        smallest = run.trials_by_id[mode.retests[0].minimal or mode.retests[0].trial]
        assert smallest.failed
        assert smallest.case.text.startswith("The ")
    assert sorted(i for mode in run.specs[0].modes for i in mode.members) == [
        t.id for t in run.findings
    ]
    assert run.queries == 500


def test_failures_at_random_give_no_tested_mode(tmp_path):
    rng = Random(0)
    result = run_sums(
        lambda m: "0" if rng.random() < 0.2 else answer_correctly(m), tmp_path / "run", budget=300
    )
    assert result.failures
    assert all(mode.standing != "tested" for mode in result.run.specs[0].modes)


def test_flaky_and_reproducible_failures_get_different_statuses(tmp_path):
    rng, seen_texts = Random(1), set()

    def generate_reply(messages):
        text = messages[-1]["content"]
        is_first_call = text not in seen_texts
        seen_texts.add(text)
        rate = 0.9 if "barn" in text else (1 if is_first_call else 0.1) if "office" in text else 0
        return "0" if rng.random() < rate else answer_correctly(messages)

    modes = run_sums(generate_reply, tmp_path / "run", budget=400).run.specs[0].modes
    retests = {next(iter(get_trigger_values(m))): m.retests[0] for m in modes if m.trigger}
    assert retests["barn"].status == "confirmed"
    assert retests["office"].status != "confirmed"
    assert retests["office"].again.interval[1] < retests["barn"].again.fraction


def test_search_only_spends_nothing_on_triage(tmp_path):
    run = run_sums(fail_on_barn_keyword, tmp_path / "run", search_only=True).run
    assert run.findings
    assert {trial.phase for trial in run.trials} == {"search"}


def test_calls_that_triage_does_not_need_go_to_the_search(tmp_path):
    run = run_sums(answer_correctly, tmp_path / "run").run
    assert [trial.phase for trial in run.trials] == ["search"] * 60


def test_a_reduction_that_does_not_fail_again_is_reverted(tmp_path):
    first_call_indexes = {}

    def generate_reply(messages):
        """An input that the search did not send fails only the first time."""
        text = messages[-1]["content"]
        fails = text not in first_call_indexes or first_call_indexes[text] < 375
        first_call_indexes.setdefault(text, len(first_call_indexes))
        return fail_on_barn_keyword(messages) if fails else answer_correctly(messages)

    class ClosingPartSpec(WordProblemSpec):
        def generate(self, draw, level):
            case = super().generate(draw, level)
            thanks = Part(label="closing", wording="Thank you.", optional=True, filler=True)
            return case.model_copy(update={"turns": ((*case.turns[0], thanks),)})

    run = run_sums(generate_reply, tmp_path / "run", ClosingPartSpec, budget=500).run
    assert any(trial.failed for trial in run.trials if trial.phase == "shrink")
    assert {retest.minimal for retest in run.retests.values()} == {None}


def test_a_trigger_refuted_by_new_inputs_is_not_counted_as_a_mode(tmp_path):
    calls = count()

    def fail_temporarily(messages):
        return fail_on_barn_keyword(messages) if next(calls) < 300 else answer_correctly(messages)

    result = run_sums(fail_temporarily, tmp_path / "run", budget=400)
    (mode,) = result.summary.modes
    assert (mode.standing, mode.present.k, result.summary.specs[0].modes) == ("other", 0, 0)
    assert mode.name.startswith("no common trigger found")
