"""Contract tests that every registered specification must pass."""

import asyncio
from functools import cache
from importlib.metadata import entry_points
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cxsearch import Case, Context, Reply
from cxsearch.core.trial import Proposal
from cxsearch.search.operators import cross_cases, mutate_case
from cxsearch.specs.registry import ENTRY_POINT_GROUP, load_spec
from cxsearch.text.equivalence import validate_rewrite
from cxsearch.triage.shrinker import Shrinker
from tests.support.jobs import make_search_space, make_trial_from_proposal
from tests.support.scripted import get_scripted_verdict

each_spec = pytest.mark.parametrize(
    "name", sorted(e.name for e in entry_points(group=ENTRY_POINT_GROUP))
)


@cache
def load_prepared_spec(name):
    spec = load_spec(name, Context())
    asyncio.run(spec.prepare_state())
    return spec


def reword_part(space, case):
    part = space.rng.choice(list(case.parts))
    wording = validate_rewrite(part, f"Quick question: {part.text}")
    return case.with_edits({part.key: wording}) if wording else case


OPERATORS = {
    "mutate": lambda space, case: mutate_case(space, case, mutation_rate=0.3),
    "cross": lambda space, case: cross_cases(space, case, space.generate_case()),
    "rewrite": reword_part,
    "shrink": lambda space, case: (
        Shrinker(
            space.spec, make_trial_from_proposal(Proposal(case=case), 0, 1), space.reference
        ).ask()
        or case
    ),
}


@each_spec
@settings(max_examples=60, derandomize=True, deadline=None)
@given(seed=st.integers(0, 10**6), chain=st.lists(st.sampled_from(sorted(OPERATORS)), max_size=5))
def test_example_replies_get_expected_outcome_after_any_operators(name, seed, chain):
    spec = load_prepared_spec(name)
    space = make_search_space(spec, seed=seed, level=1 + seed % len(spec.levels), cells=0)
    case = space.generate_case()
    for operator in chain:
        case = OPERATORS[operator](space, case)
    case = Case.model_validate_json(case.model_dump_json())
    good = asyncio.run(get_scripted_verdict(spec, case, *spec.example_replies(case, right=True)))
    wrong = spec.example_replies(case, right=False)
    bad = asyncio.run(get_scripted_verdict(spec, case, *wrong))
    assert good.outcome == "pass", (case.text, good)
    assert bad.outcome == "fail", (case.text, bad)
    assert 0 < bad.severity <= 1
    assert bad.error_type and bad.evidence and case.expected
    assert any(bad.quote in reply.text for reply in wrong)


@each_spec
def test_same_choices_generate_same_case(name):
    spec, rng = load_prepared_spec(name), Random(0)
    for level in range(1, len(spec.levels) + 1):
        for _ in range(50):
            case = spec.build_case(rng, level)
            assert spec.build_case(Random(1), level, case.choices) == case


@each_spec
def test_duplicate_samples_are_rare(name):
    spec, rng = load_prepared_spec(name), Random(0)
    assert len({spec.build_case(rng, 1).text for _ in range(2000)}) > 1940


@each_spec
@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        (Reply(finish="length"), "inconclusive"),
        (Reply(), "inconclusive"),
        (Reply(finish="blocked"), "blocked"),
        (Reply(finish="error"), "error"),
    ],
)
def test_unusable_reply_neither_passes_nor_fails(name, reply, outcome):
    spec, rng = load_prepared_spec(name), Random(0)
    for level in range(1, len(spec.levels) + 1):
        for _ in range(25):
            case = spec.build_case(rng, level)
            verdict = asyncio.run(get_scripted_verdict(spec, case, reply))
            assert verdict.outcome == outcome, (case.text, verdict)
