"""Candidate generation for the `auto` strategy."""

from collections import Counter, deque

from cxsearch.core.case import Case, PartKey
from cxsearch.core.trial import Proposal, Trial
from cxsearch.search.operators import (
    cross_cases,
    generate_in_cell,
    mutate_case,
    select_underexplored_cell,
)
from cxsearch.search.space import SearchSpace

# Fractions of the candidates for each operator. The rest come directly from the generator.
MUTATE_FRACTION, CROSS_FRACTION, SAMPLE_FRACTION = 0.5, 0.15, 0.1
# A low rate preserves a rare trigger, and a high rate gives a failure that is not a duplicate.
MUTATION_RATES = (0.15, 0.3, 0.5, 0.7)
NEAR_MISS_THRESHOLD = 0.5  # the minimum `Verdict.nearness` for a pass to become a parent
WORDING_REUSE_RATE = 0.3  # the probability that a generated case reuses the writer's wordings


class CandidateGenerator:
    """Varies failures and near misses. Every family with a failure is selected equally often."""

    def __init__(self, space: SearchSpace) -> None:
        self._space = space
        self._failures_by_family: dict[str, deque[Trial]] = {}
        self._near_misses: deque[Trial] = deque(maxlen=64)
        self._visit_counts: Counter[int] = Counter()
        self._wordings: dict[PartKey, list[str]] = {}

    def record_trial(self, trial: Trial) -> None:
        if trial.failed:
            self._failures_by_family.setdefault(trial.case.family, deque(maxlen=256)).append(trial)
        elif trial.verdict.nearness >= NEAR_MISS_THRESHOLD:
            self._near_misses.append(trial)
        if trial.cell is not None:
            self._visit_counts[trial.cell] += 1
        if trial.operator == "rewrite":
            self.record_wordings(trial.case)

    def record_wordings(self, case: Case) -> None:
        """Store the writer's wordings for reuse with other parameters."""
        for key, wording in case.edits.items():
            if wording not in self._wordings.setdefault(key, []):
                self._wordings[key].append(wording)

    def select_parent(self) -> Trial | None:
        rng, failures = self._space.rng, self._failures_by_family
        if self._near_misses and (not failures or rng.random() < 0.1):
            return rng.choice(self._near_misses)
        return rng.choice(rng.choice(list(failures.values()))) if failures else None

    def generate_candidate(self) -> Proposal:
        space, rng = self._space, self._space.rng
        draw, parent, donor = rng.random(), self.select_parent(), self.select_parent()
        if draw < MUTATE_FRACTION:
            if parent and space.is_enabled("mutate"):
                case = mutate_case(space, parent.case, mutation_rate=rng.choice(MUTATION_RATES))
                return Proposal(case=case, operator="mutate", parent=parent.id)
        elif draw < MUTATE_FRACTION + CROSS_FRACTION:
            if parent and donor and space.is_enabled("cross"):
                case = cross_cases(space, parent.case, donor.case)
                return Proposal(case=case, operator="cross", parent=parent.id)
        elif draw < MUTATE_FRACTION + CROSS_FRACTION + SAMPLE_FRACTION and space.is_enabled(
            "sample"
        ):
            case = generate_in_cell(space, select_underexplored_cell(space, self._visit_counts))
            return Proposal(case=case, operator="sample")
        case = space.generate_case()
        if self._wordings and rng.random() < WORDING_REUSE_RATE:
            keys = [part.key for part in case.parts if part.key in self._wordings]
            case = case.with_edits({key: rng.choice(self._wordings[key]) for key in keys})
        return Proposal(case=case, operator="generate")
