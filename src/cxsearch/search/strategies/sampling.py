"""The two non-adaptive baselines, which ignore the target's replies."""

from collections.abc import Sequence

from cxsearch.core.trial import Proposal, Trial
from cxsearch.search.coverage import StratifiedSampler
from cxsearch.search.space import SearchSpace
from cxsearch.search.strategy import Strategy


class RandomStrategy(Strategy):
    """Samples the generator. In an audit, rule and technique are drawn uniformly."""

    def propose_cases(self, count: int) -> list[Proposal]:
        return self.collect_unique(count, self.generate_proposal)


class StratifiedStrategy(Strategy):
    """One-shot generation, spread evenly over templates and features."""

    def __init__(self, space: SearchSpace) -> None:
        super().__init__(space)
        self._sampler = StratifiedSampler(space)
        self._has_proposed = False

    def record_trials(self, trials: Sequence[Trial]) -> None:
        if not self._has_proposed:  # later trials were recorded when they were sampled
            for trial in trials:
                self._sampler.record_case(trial.case)

    def propose_cases(self, count: int) -> list[Proposal]:
        self._has_proposed = True
        return self.collect_unique(count, self._propose_next)

    def _propose_next(self) -> Proposal:
        return Proposal(case=self._sampler.sample_and_record(), operator="cover")
