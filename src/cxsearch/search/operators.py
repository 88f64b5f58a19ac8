"""Mutation, crossover and sampling. Each regenerates the case, and so its expected answer."""

from collections import Counter
from collections.abc import Mapping

from cxsearch.core.case import Case, Part
from cxsearch.core.draw import get_constituent
from cxsearch.search.space import SearchSpace
from cxsearch.text.equivalence import is_valid_replacement
from cxsearch.text.phrases import find_noun_phrases

# The probability that a mutated choice moves by 1 or 2, which gives a similar number if numeric.
LOCAL_STEP_PROBABILITY = 0.25
CANDIDATES_PER_CELL = 2  # cases generated for one under-explored Voronoi cell


def mutate_case(
    space: SearchSpace,
    parent: Case,
    *,
    mutation_rate: float = 0,
    fixed_choices: Mapping[str, int] | None = None,
) -> Case:
    """Change one choice, and redraw each other with probability `mutation_rate`.

    `fixed_choices` and the parent's accepted wordings are preserved.
    """
    rng, fixed_choices = space.rng, fixed_choices or {}
    choices = {name: v for name, v in parent.choices.items() if rng.random() >= mutation_rate}
    if mutable_names := [name for name in parent.choices if name not in fixed_choices]:
        name = rng.choice(mutable_names)
        choices.pop(name, None)
        if rng.random() < LOCAL_STEP_PROBABILITY:
            choices[name] = parent.choices[name] + rng.choice((-2, -1, 1, 2))
    return space.generate_case(choices | dict(fixed_choices)).with_edits(parent.edits)


def cross_cases(space: SearchSpace, parent: Case, donor: Case) -> Case:
    """Replace one constituent of `parent` with the one of the same label in `donor`.

    A constituent is a branch of the derivation tree or, within free text, a noun phrase.
    """
    rng = space.rng
    parent_parts, donor_parts = _get_free_parts(parent), _get_free_parts(donor)
    if parent_parts and donor_parts and rng.random() < 0.5:
        part = rng.choice(parent_parts)
        if wording := _splice_phrase(space, part, rng.choice(donor_parts)):
            return parent.with_edits({part.key: wording})
    shared = set(map(get_constituent, parent.choices)) & set(map(get_constituent, donor.choices))
    if not shared:
        return parent
    label = rng.choice(sorted(shared))
    choices = {name: v for name, v in parent.choices.items() if get_constituent(name) != label}
    choices |= {name: v for name, v in donor.choices.items() if get_constituent(name) == label}
    return space.generate_case(choices).with_edits(donor.edits | parent.edits)


def sample_underexplored(space: SearchSpace, visit_counts: Counter[int]) -> Case:
    """Generate a case aimed at one of the least visited cells."""
    cell = select_underexplored_cell(space, visit_counts)
    if space.spec.grid:
        return generate_in_cell(space, cell)
    cases = [generate_in_cell(space, cell) for _ in range(CANDIDATES_PER_CELL)]
    actual_cells = space.get_cells(cases)
    return cases[min(range(len(cases)), key=lambda i: visit_counts[actual_cells[i]])]


def select_underexplored_cell(space: SearchSpace, visit_counts: Counter[int]) -> int:
    """Return the least visited of 16 random cells, at a cost independent of the cell count."""
    cells = (space.rng.randrange(space.cell_count) for _ in range(16))
    return min(cells, key=visit_counts.__getitem__)


def generate_in_cell(space: SearchSpace, cell: int) -> Case:
    """Generate a case in `cell`. For a Voronoi cell, membership is likely but not guaranteed."""
    if grid := space.spec.grid:
        return space.generate_case(grid.get_fixed_choices(cell))
    assert space.voronoi is not None
    exemplar = space.voronoi.exemplars[cell]
    return space.generate_case({n: v for n, v in exemplar.items() if space.rng.random() >= 0.1})


def _get_free_parts(case: Case) -> list[Part]:
    return [part for part in case.parts if part.edit == "free" and not part.filler]


def _splice_phrase(space: SearchSpace, part: Part, donor: Part) -> str | None:
    if None in space.reference.score_texts([part.text, donor.text]):
        return None  # the noun phrase chunker supports English only
    text, donor_text = part.current_wording, donor.current_wording
    pairs = [
        (old, new)
        for old in find_noun_phrases(text)
        for new in find_noun_phrases(donor_text)
        if old.label == new.label
    ]
    if not pairs:
        return None
    old, new = space.rng.choice(pairs)
    wording = text[: old.start] + donor_text[new.start : new.end] + text[old.end :]
    return wording if is_valid_replacement(part, wording) else None
