"""CXSearch as published: mutate, cross and sample in rotation, over a scored population."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle

from cxsearch.core.case import Case
from cxsearch.core.trial import Proposal, Trial
from cxsearch.search.operators import cross_cases, mutate_case, sample_underexplored
from cxsearch.search.population import Population
from cxsearch.search.settings import Component
from cxsearch.search.space import SearchSpace
from cxsearch.search.strategy import Strategy

MIN_POPULATION_SIZE = 32  # members that are sampled before any mutation or crossover
REWRITE_RATE = 1 / 12  # writer calls per query; at two variants each, half of the mutations
OPERATORS: tuple[Component, ...] = ("mutate", "cross", "sample")


class CXSearchStrategy(Strategy):
    def __init__(self, space: SearchSpace) -> None:
        super().__init__(space)
        self._population = Population(space)
        self._visit_counts: Counter[int] = Counter()
        self._operators = cycle([name for name in OPERATORS if space.is_enabled(name)] or [None])

    def record_trials(self, trials: Sequence[Trial]) -> None:
        self._population.add_trials(trials)
        self._visit_counts.update(self.space.get_cells([trial.case for trial in trials]))

    def select_rewrite_inputs(self, count: int) -> Sequence[tuple[Case, int | None]]:
        if len(self._population.members) < MIN_POPULATION_SIZE:
            return ()
        rewrite_count = self.draw_binomial(count, REWRITE_RATE)
        parents = [self._population.select_parent() for _ in range(rewrite_count)]
        return [(parent.case, parent.id) for parent in parents]

    def propose_cases(self, count: int) -> list[Proposal]:
        return self.collect_unique(count, self._propose_next)

    def _propose_next(self) -> Proposal:
        space, population = self.space, self._population
        is_initialized = len(population.members) >= MIN_POPULATION_SIZE
        operator = next(self._operators) if is_initialized else "sample"
        if operator is None or not space.is_enabled(operator):
            return self.generate_proposal()
        if operator == "sample":
            return Proposal(case=sample_underexplored(space, self._visit_counts), operator=operator)
        parent = population.select_parent()
        if operator == "cross":
            case = cross_cases(space, parent.case, population.select_parent().case)
        elif rewrite := self.pop_rewrite():
            return rewrite
        else:
            case = mutate_case(space, parent.case, mutation_rate=0.15)
        return Proposal(case=case, operator=operator, parent=parent.id)
