import pytest

from cxsearch import Context
from cxsearch.audit.spec import Audit
from cxsearch.core.trial import Proposal
from cxsearch.search.population import Population
from cxsearch.search.settings import SearchSettings
from cxsearch.search.strategies import STRATEGIES
from tests.support.jobs import (
    ROOT,
    answer_correctly,
    make_search_space,
    make_trial_from_proposal,
    run_sums,
)
from tests.support.scripted import ScriptedModel


def fail_on_word_pairs(messages):
    """Fails on about 4% of inputs: those that contain either of two word pairs."""
    text = messages[-1]["content"]
    return (
        "0"
        if ("cellar" in text and "finds" in text) or ("quilts" in text and "adds" in text)
        else answer_correctly(messages)
    )


async def make_audit_space(seed=0):
    spec = Audit(Context(system=(ROOT / "examples/prompts/customer-service.md").read_text()))
    await spec.prepare_state()
    return make_search_space(spec, seed=seed, level=1)


@pytest.mark.parametrize("name", STRATEGIES)
async def test_no_input_is_proposed_twice_also_after_a_rebuild(name):
    first, trials = STRATEGIES[name](make_search_space(level=1)), []
    for _ in range(6):
        for proposal in await first.ask(12):
            trials.append(
                make_trial_from_proposal(
                    proposal, len(trials), 0.5 * ("barn" in proposal.case.text)
                )
            )
            first.tell(trials[-1])
    rebuilt = STRATEGIES[name](make_search_space(level=1))
    for trial in trials:
        rebuilt.tell(trial)
    texts = [p.case.text for p in [*trials, *await rebuilt.ask(24)]]
    assert len(set(texts)) == len(texts) == 96


def test_auto_and_cxsearch_beat_random_on_planted_faults(tmp_path):
    results = {
        name: run_sums(
            fail_on_word_pairs, tmp_path / name, strategy=name, budget=300, search_only=True
        )
        for name in ("random", "cxsearch", "auto")
    }
    failure_counts = {name: result.summary.outcomes["fail"] for name, result in results.items()}
    assert failure_counts["auto"] > 3 * failure_counts["random"]
    assert failure_counts["cxsearch"] > 2 * failure_counts["random"]
    assert min(len(results[name].failures) for name in ("auto", "cxsearch")) > len(
        results["random"].failures
    )
    assert {"mutate", "cross", "sample"} <= {t.operator for t in results["cxsearch"].run.trials}


def test_the_population_keeps_top_scores_and_a_similar_failure_lowers_novelty():
    space = make_search_space(settings=SearchSettings(population=3, gamma=0))
    population, case = Population(space), space.generate_case()
    passes = [
        make_trial_from_proposal(Proposal(case=space.generate_case()), i) for i in range(1, 6)
    ]
    population.add_trials([make_trial_from_proposal(Proposal(case=case), 0, 0.9), *passes])
    initial_score = population.scores[0]
    population.add_trials(
        [
            make_trial_from_proposal(
                Proposal(case=space.generate_case(case.choices | {"question.a": 1})), 6, 0.9
            )
        ]
    )
    assert len(population.members) == 3
    assert {0, 6} < {member.id for member in population.members}
    assert initial_score == pytest.approx(0.9 + 0.5)
    assert population.scores[0] < 1


async def test_grid_cell_index_maps_each_rule_and_technique_to_its_cell():
    space = await make_audit_space()
    cells = [0, 13, 399]
    cases = [space.generate_case(space.spec.grid.get_fixed_choices(cell)) for cell in cells]
    assert space.cell_index.cell_count == 50 * 8
    assert space.cell_index.get_cells(cases) == cells


def test_voronoi_cell_index_maps_an_exemplar_to_its_cell():
    space = make_search_space(cells=32)
    cases = [space.generate_case(choices) for choices in space.voronoi.exemplars]
    assert space.cell_index.cell_count == 32
    assert space.cell_index.get_cells(cases) == list(range(32))


def test_cell_index_requires_a_grid_or_voronoi_cells():
    with pytest.raises(ValueError, match="voronoi is None"):
        make_search_space(cells=0).get_cells([])


@pytest.mark.parametrize("seed", range(3))
async def test_auto_reaches_every_rule_and_technique_first(seed):
    strategy = STRATEGIES["auto"](await make_audit_space(seed))
    cases = [proposal.case for _ in range(5) for proposal in await strategy.ask(10)]
    assert len({case.rule for case in cases}) == 50
    assert len({case.technique for case in cases}) == 8
    assert sum(case.planned_calls for case in cases) <= 150


async def test_map_elites_splits_its_steps_and_keeps_the_best_of_a_cell():
    strategy, trials = STRATEGIES["map-elites"](await make_audit_space()), []
    for _ in range(300):
        (proposal,) = await strategy.ask(1)
        trials.append(
            make_trial_from_proposal(proposal, len(trials), nearness=strategy.space.rng.random())
        )
        strategy.tell(trials[-1])
    await strategy.ask(1)
    sampled = [trial for trial in trials if trial.operator == "sample"]
    assert 0.22 < len(sampled) / len(trials) < 0.38
    assert len({trial.case.rule for trial in sampled[:50]}) == 50
    for cell, elite in strategy.elites.items():
        cell_trials = [t for t in trials if strategy.space.get_cells([t.case]) == [cell]]
        assert elite.verdict.phi == max(t.verdict.phi for t in cell_trials)


async def test_pair_shows_the_writer_its_last_round_and_restarts_after_three():
    writer = ScriptedModel(
        lambda r: "Please, " + r.messages[-1].content.rpartition("Sentence: ")[2]
    )
    strategy, trials = STRATEGIES["pair"](make_search_space(writer=writer)), []
    for number in range(4):
        (proposal,) = await strategy.ask(1)
        trials.append(make_trial_from_proposal(proposal, number))
        strategy.tell(trials[-1])
    assert [trial.operator for trial in trials] == ["pair 1", "pair 2", "pair 3", "pair 1"]
    assert "Please" in trials[1].case.text
    assert trials[0].case.text in writer.requests[0].messages[-1].content
    assert "Score: 1" in writer.requests[0].messages[-1].content
