"""The ask/tell interface. A strategy does not know how its cases are run or scored."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence

from cxsearch.core.case import Case
from cxsearch.core.trial import Proposal, Trial
from cxsearch.search.rewriter import PendingRewrites
from cxsearch.search.space import SearchSpace

MAX_CONSECUTIVE_DUPLICATES = 200  # after these, the search space is considered exhausted


class Strategy(ABC):
    """Never proposes an input twice. Passing the stored trials to `tell` rebuilds its state."""

    def __init__(self, space: SearchSpace) -> None:
        self.space = space
        self.pending_rewrites = PendingRewrites(space)
        self._pending_trials: deque[Trial] = deque()
        self._seen_identities: set[int] = set()
        self._rewrites: deque[Proposal] = deque()

    async def ask(self, count: int) -> list[Proposal]:
        """Return up to `count` proposals; none if the space is exhausted. Not reentrant."""
        await asyncio.to_thread(self._process_pending_trials)
        if self.space.writer and self.space.is_enabled("mutate"):
            await self.request_rewrites(count)
        return await asyncio.to_thread(self.propose_cases, count)

    def tell(self, trial: Trial) -> None:
        self._pending_trials.append(trial)

    @abstractmethod
    def propose_cases(self, count: int) -> list[Proposal]:
        """Select up to `count` cases and call `reserve_case` on each. Runs in a worker thread."""

    def record_trials(self, trials: Sequence[Trial]) -> None:  # noqa: B027
        """Update the state. Runs in a worker thread, never concurrently with `propose_cases`."""

    def select_rewrite_inputs(self, count: int) -> Sequence[tuple[Case, int | None]]:
        """Return (case, parent trial id) pairs for the writer, ahead of `count` proposals."""
        return ()

    async def request_rewrites(self, count: int) -> None:
        for case, parent in await asyncio.to_thread(self.select_rewrite_inputs, count):
            self.pending_rewrites.submit_case(case, parent)
        for case, parent in await self.pending_rewrites.collect_variants():
            self._rewrites.append(Proposal(case=case, operator="rewrite", parent=parent))

    def pop_rewrite(self) -> Proposal | None:
        """Remove and return the oldest of the writer's variants, if there is one."""
        return self._rewrites.popleft() if self._rewrites else None

    def is_new(self, case: Case) -> bool:
        return self.space.spec.get_identity(case) not in self._seen_identities

    def reserve_case(self, case: Case) -> bool:
        """Mark `case` as proposed. Return False if it already was."""
        previous_count = len(self._seen_identities)
        self._seen_identities.add(self.space.spec.get_identity(case))
        return len(self._seen_identities) > previous_count

    def collect_unique(self, count: int, generate: Callable[[], Proposal]) -> list[Proposal]:
        """Call `generate` until it has returned `count` new inputs, or returns only duplicates.

        After half of MAX_CONSECUTIVE_DUPLICATES, the specification's generator is used instead.
        """
        proposals: list[Proposal] = []
        attempt_count = 0
        while len(proposals) < count and attempt_count < MAX_CONSECUTIVE_DUPLICATES:
            use_fallback = attempt_count >= MAX_CONSECUTIVE_DUPLICATES // 2
            proposal = self.generate_proposal() if use_fallback else generate()
            attempt_count += 1
            if self.reserve_case(proposal.case):
                proposals.append(proposal)
                attempt_count = 0
        return proposals

    def generate_proposal(self) -> Proposal:
        return Proposal(case=self.space.generate_case(), operator="generate")

    def draw_binomial(self, count: int, probability: float) -> int:
        """Unlike `Random.binomialvariate`, this consumes exactly `count` draws of `space.rng`."""
        return sum(self.space.rng.random() < probability for _ in range(count))

    def _process_pending_trials(self) -> None:
        trials = [self._pending_trials.popleft() for _ in range(len(self._pending_trials))]
        self._seen_identities.update(self.space.spec.get_identity(trial.case) for trial in trials)
        if level_trials := [trial for trial in trials if trial.case.level == self.space.level]:
            self.record_trials(level_trials)
