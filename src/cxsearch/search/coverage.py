"""Exploration: selecting inputs for their coverage, not for their predicted failure."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import batched, combinations, product

from cxsearch.core.case import Case
from cxsearch.core.spec import Grid
from cxsearch.search.space import SearchSpace

SAMPLER_POOL_SIZE = 128  # large enough to hold most templates of a specification
REPLACEMENTS_PER_SAMPLE = 6  # the oldest pool members, which are discarded before each sample
EXPLORER_POOL_SIZE = 64  # the maximum number of cases that are compared at once
SELECTIONS_PER_POOL = 6
WORD = re.compile(r"[^\W\d]{3,}")


class StratifiedSampler:
    """Samples the least used family, and within it the least used features and feature pairs.

    In an audit, it samples the least used rule, and then the least used technique.
    """

    def __init__(self, space: SearchSpace) -> None:
        self._space = space
        self._counts: Counter[object] = Counter()  # by family, and by stratum
        self._pool: list[tuple[Case, list[object]]] = []

    def record_case(self, case: Case) -> None:
        self._counts.update([case.family, *_get_strata(case)])

    def sample_and_record(self) -> Case:
        case = self.sample_case()
        self.record_case(case)
        return case

    def sample_case(self) -> Case:
        """Return the next case. The caller must pass it to `record_case` if it is sent."""
        grid = self._space.spec.grid
        return self._sample_from_grid(grid) if grid else self._sample_from_pool()

    def _sample_from_grid(self, grid: Grid) -> Case:
        rng, counts = self._space.rng, self._counts
        rules, techniques = grid.tested_rules, grid.techniques
        rule = min(range(len(rules)), key=lambda i: (counts[rules[i].id], rng.random()))
        technique = min(
            range(len(techniques)),
            key=lambda i: (
                counts[rules[rule].id, techniques[i]],
                counts["technique", techniques[i]],
                rng.random(),
            ),
        )
        return self._space.generate_case({"rule": rule, "technique": technique})

    def _sample_from_pool(self) -> Case:
        pool, counts = self._pool, self._counts
        del pool[:REPLACEMENTS_PER_SAMPLE]
        while len(pool) < SAMPLER_POOL_SIZE:
            case = self._space.generate_case()
            pool.append((case, _get_strata(case)))
        min_count = min(counts[case.family] for case, _ in pool)
        best_index = min(
            (i for i, (case, _) in enumerate(pool) if counts[case.family] == min_count),
            key=lambda i: -sum(1 / (1 + counts[stratum]) for stratum in pool[i][1]),
        )
        return pool.pop(best_index)[0]


class PairwiseExplorer:
    """Looks for new failure modes by greedy pairwise coverage.

    A fault is assumed to have a trigger of one or two features or words. Each pass makes the
    triggers that it contains less likely, so the explorer selects the cases with the most
    triggers that are frequent among the candidates and not yet covered by a pass.
    """

    def __init__(self) -> None:
        self._cover_counts: Counter[int] = Counter()  # by trigger hash

    def record_pass(self, case: Case) -> None:
        self._cover_counts.update(_hash_triggers(case))

    def select_indexes(self, cases: Sequence[Case], count: int) -> Iterator[int]:
        """Yield up to `count` indexes into `cases`. Each selected case is counted as a pass."""
        for batch in batched(enumerate(cases), EXPLORER_POOL_SIZE, strict=False):
            pool = {index: _hash_triggers(case) for index, case in batch}
            frequencies = Counter(trigger for triggers in pool.values() for trigger in triggers)
            for _ in range(min(SELECTIONS_PER_POOL, count, len(pool))):
                cover_counts = self._cover_counts
                weights = {t: n / (1 + cover_counts[t]) ** 3 for t, n in frequencies.items()}
                best_index = max(pool, key=lambda i: sum(map(weights.__getitem__, pool[i])))
                cover_counts.update(pool.pop(best_index))
                count -= 1
                yield best_index
            if not count:
                return


def _get_strata(case: Case) -> list[object]:
    if case.rule:
        return [("technique", case.technique), (case.rule, case.technique)]
    values = [("template", case.template), *sorted(case.features.items())]
    return [*values, *combinations(values, 2)]


def _hash_triggers(case: Case) -> list[int]:
    features = [feature for feature in case.feature_signature if feature]
    words = dict.fromkeys(WORD.findall(case.text.lower()))
    triggers = [*features, *words, *combinations(features, 2), *product(features, words)]
    return list(map(hash, triggers))
