"""MAP-Elites as published: each cell keeps its best input, the elite, as the parent of the next."""

from collections import Counter
from collections.abc import Sequence

from cxsearch.core.case import Case
from cxsearch.core.trial import Proposal, Trial
from cxsearch.search.operators import generate_in_cell, mutate_case
from cxsearch.search.space import SearchSpace
from cxsearch.search.strategy import Strategy

REWRITE_RATE = 1 / 8  # writer calls per query; each returns several variants


class MapElitesStrategy(Strategy):
    def __init__(self, space: SearchSpace) -> None:
        super().__init__(space)
        self.elites: dict[int, Trial] = {}
        self._empty_cells = set(range(space.cell_count))
        self._visited_choices: Counter[tuple[str, int]] = Counter()

    def record_trials(self, trials: Sequence[Trial]) -> None:
        cells = self.space.get_cells([trial.case for trial in trials])
        for cell, trial in zip(cells, trials, strict=True):
            self._mark_occupied(cell)
            if cell not in self.elites or trial.verdict.phi > self.elites[cell].verdict.phi:
                self.elites[cell] = trial

    def select_rewrite_inputs(self, count: int) -> Sequence[tuple[Case, int | None]]:
        elites = list(self.elites.values())
        rewrite_count = self.draw_binomial(count, REWRITE_RATE) if elites else 0
        return [(elite.case, elite.id) for elite in self.space.rng.choices(elites, k=rewrite_count)]

    def propose_cases(self, count: int) -> list[Proposal]:
        return self.collect_unique(count, self._propose_next)

    def _propose_next(self) -> Proposal:
        space, rng = self.space, self.space.rng
        if self.elites and (rng.random() < space.settings.exploit or not self._empty_cells):
            cell, elite = rng.choice(list(self.elites.items()))
            fixed_choices = self._get_fixed_choices(cell)
            case = mutate_case(space, elite.case, mutation_rate=0.3, fixed_choices=fixed_choices)
            return self.pop_rewrite() or Proposal(case=case, operator="mutate", parent=elite.id)
        if not self._empty_cells:  # every cell is reserved by a trial in flight
            return self.generate_proposal()
        cell = min(sorted(self._empty_cells), key=lambda c: (self._count_visited(c), rng.random()))
        self._mark_occupied(cell)
        return Proposal(case=generate_in_cell(space, cell), operator="sample")

    def _mark_occupied(self, cell: int) -> None:
        self._empty_cells.discard(cell)
        self._visited_choices.update(self._get_fixed_choices(cell).items())

    def _count_visited(self, cell: int) -> int:
        """Return how many of the cell's rule and technique have been tried: 0, 1 or 2."""
        choices = self._get_fixed_choices(cell)
        return sum(choice in self._visited_choices for choice in choices.items()) if choices else 0

    def _get_fixed_choices(self, cell: int) -> dict[str, int]:
        """Return the rule and technique of a grid cell. A Voronoi cell fixes no choice."""
        grid = self.space.spec.grid
        return grid.get_fixed_choices(cell) if grid else {}
