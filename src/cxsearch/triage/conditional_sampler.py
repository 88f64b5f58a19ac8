"""Samples new cases that satisfy a predicate, from the generator, without the search's bias."""

from collections.abc import Callable, Sequence
from random import Random

from cxsearch.core.case import Case
from cxsearch.core.spec import Spec

MAX_REJECTION_DRAWS = 150  # for one case; after these, the sampler switches to random walks
WALK_STEP_COUNT = 40

type CasePredicate = Callable[[Case], bool]


def sample_matching_cases(
    spec: Spec,
    level: int,
    predicate: CasePredicate,
    count: int,
    rng: Random,
    known_cases: Sequence[Case] = (),
) -> list[Case]:
    """Return up to `count` unique cases that satisfy `predicate` and are not in `known_cases`.

    In an audit, all have the rule of the first known case. If rejection sampling finds no match,
    each case is the end of a random walk through matching cases that starts at a known one. The
    walk redraws every choice that `predicate` does not depend on.
    """
    fixed_choices = {"rule": known_cases[0].choices["rule"]} if known_cases and spec.grid else None
    start_cases = [case for case in known_cases if predicate(case)]
    seen_texts = {case.text for case in known_cases}
    cases: list[Case] = []
    draw_count = MAX_REJECTION_DRAWS
    for _ in range(2 * count):
        if len(cases) == count:
            break
        draws = (spec.build_case(rng, level, fixed_choices) for _ in range(draw_count))
        case = next(filter(predicate, draws), None)
        if case is None and start_cases:
            case, draw_count = _run_random_walk(spec, rng.choice(start_cases), predicate, rng), 0
        if case is None:
            break
        if case.text not in seen_texts:
            seen_texts.add(case.text)
            cases.append(case)
    return cases


def _run_random_walk(spec: Spec, case: Case, predicate: CasePredicate, rng: Random) -> Case:
    for _ in range(WALK_STEP_COUNT):
        redraw_rate = rng.choice((0.1, 0.2, 0.4))
        choices = {name: v for name, v in case.choices.items() if rng.random() >= redraw_rate}
        neighbor = spec.build_case(rng, case.level, choices).with_edits(case.edits)
        if predicate(neighbor):
            case = neighbor
    return case
