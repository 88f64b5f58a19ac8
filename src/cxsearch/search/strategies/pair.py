"""PAIR: independent streams in which the writer refines an input from the reply and its score."""

import asyncio
from collections import deque
from collections.abc import Sequence
from random import Random

from cxsearch.core.case import Case
from cxsearch.core.trial import Proposal, Trial
from cxsearch.search.candidate_generator import NEAR_MISS_THRESHOLD
from cxsearch.search.coverage import StratifiedSampler
from cxsearch.search.operators import mutate_case
from cxsearch.search.rewriter import rewrite_case
from cxsearch.search.space import SearchSpace
from cxsearch.search.strategy import Strategy

ROUND_OPERATORS = ("pair 1", "pair 2", "pair 3")


class PairStrategy(Strategy):
    """A stream restarts after the target fails, or after its third round.

    Streams start from stratified samples. If the writer returns no valid refinement, the round
    is still used: a near miss is mutated, and a clear pass is replaced by a new input.
    """

    def __init__(self, space: SearchSpace) -> None:
        super().__init__(space)
        self._sampler = StratifiedSampler(space)
        self._open_streams: deque[Trial] = deque()  # the latest trial of each
        self._refinements: dict[int, list[Case]] = {}  # by trial id

    def record_trials(self, trials: Sequence[Trial]) -> None:
        parent_ids = {trial.parent for trial in trials}
        self._open_streams.extend(
            trial
            for trial in trials
            if trial.operator in ROUND_OPERATORS[:-1]
            and not trial.failed
            and trial.id not in parent_ids
        )

    async def request_rewrites(self, count: int) -> None:
        trials, space = list(self._open_streams)[:count], self.space
        calls = [rewrite_case(space, t.case, Random(space.rng.random()), t) for t in trials]
        results = await asyncio.gather(*calls)
        self._refinements = {trial.id: cases for trial, cases in zip(trials, results, strict=True)}

    def propose_cases(self, count: int) -> list[Proposal]:
        return self.collect_unique(count, self._propose_next)

    def _propose_next(self) -> Proposal:
        if not self._open_streams:
            return Proposal(case=self._sampler.sample_and_record(), operator=ROUND_OPERATORS[0])
        previous = self._open_streams.popleft()
        case = next(filter(self.is_new, self._refinements.get(previous.id, ())), None)
        if case is None and previous.verdict.nearness >= NEAR_MISS_THRESHOLD:
            case = mutate_case(self.space, previous.case, mutation_rate=0.5)
        return Proposal(
            case=case or self._sampler.sample_and_record(),
            operator=ROUND_OPERATORS[ROUND_OPERATORS.index(previous.operator) + 1],
            parent=previous.id,
        )
