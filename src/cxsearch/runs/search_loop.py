"""The search loop: ask, run, tell."""

import asyncio
from collections import deque

from cxsearch.core.task import generate_proposals
from cxsearch.core.trial import Proposal, Trial
from cxsearch.runs.runner import Runner
from cxsearch.search.strategy import Strategy

MIN_ASK_COUNT = 8  # a strategy's CPU per proposal is lowest when it is asked for several
# The search ends after this many consecutive cases that need more calls than remain.
MAX_OVERSIZED_CASES = 64


class SearchLoop:
    """Keeps the endpoint saturated, by asking for the next cases while others are running."""

    def __init__(self, runner: Runner, strategy: Strategy) -> None:
        self._runner = runner
        self._strategy = strategy
        self._ready: deque[Proposal] = deque()
        self._oversized_count = 0
        self.exhausted = False

    async def run_until(self, limit: int) -> None:
        """Search until the specification has used `limit` target calls in all."""
        self._oversized_count = 0
        try:
            await (
                self._run_lockstep(limit) if self._runner.lockstep else self._run_pipelined(limit)
            )
        except BaseException:
            await self._strategy.pending_rewrites.close(wait=False)
            raise

    async def _run_lockstep(self, limit: int) -> None:
        runner = self._runner
        while self._can_continue(limit):
            if ask_count := self._get_ask_count(limit):
                self._enqueue_proposals(await self._ask_strategy(ask_count))
            self._tell_strategy(
                await runner.run_trials(self._dequeue_proposals(runner.target.concurrency, limit))
            )
            if (
                limit < runner.budget.limit
                and runner.budget.get_remaining(limit) < runner.target.concurrency // 4
            ):
                break  # a small batch takes nearly as long as a full one, and more is to come

    async def _run_pipelined(self, limit: int) -> None:
        runner = self._runner
        running: set[asyncio.Task[list[Trial]]] = set()
        asking: asyncio.Task[list[Proposal]] | None = None
        try:
            while running or asking or self._can_continue(limit):
                # More trials than connections, since a trial that is being judged uses none.
                free_slots = runner.target.concurrency * 5 // 4 + 1 - len(running)
                running.update(
                    runner.start_trials([proposal])
                    for proposal in self._dequeue_proposals(free_slots, limit)
                )
                if asking is None and (ask_count := self._get_ask_count(limit)):
                    asking = asyncio.create_task(self._ask_strategy(ask_count))
                if waiting := [*running, *filter(None, [asking])]:
                    await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
                for task in [task for task in running if task.done()]:
                    running.remove(task)
                    self._tell_strategy(task.result())
                if asking and asking.done():
                    asked, asking = asking, None
                    self._enqueue_proposals(asked.result())
        except BaseException as error:
            # Calls in flight are paid for, so they finish unless the run was cancelled.
            tasks = [*running, *filter(None, [asking])]
            for unfinished in tasks if isinstance(error, asyncio.CancelledError) else ():
                unfinished.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            raise

    async def _ask_strategy(self, count: int) -> list[Proposal]:
        return await generate_proposals(self._runner.task, await self._strategy.ask(count))

    def _can_continue(self, limit: int) -> bool:
        more = bool(self._ready) or not self.exhausted
        return (
            more
            and self._runner.budget.get_remaining(limit) > 0
            and self._oversized_count < MAX_OVERSIZED_CASES
        )

    def _get_ask_count(self, limit: int) -> int:
        """How many cases to ask for now."""
        batch = self._runner.target.concurrency
        if self.exhausted or len(self._ready) >= batch or not self._can_continue(limit):
            return 0
        remaining = self._runner.budget.get_remaining(limit) - sum(
            proposal.case.planned_calls for proposal in self._ready
        )
        min_count = batch - len(self._ready) if self._runner.target.lockstep else batch
        return max(0, min(remaining, max(MIN_ASK_COUNT, min_count)))

    def _enqueue_proposals(self, proposals: list[Proposal]) -> None:
        self.exhausted = not proposals
        self._ready.extend(proposals)

    def _dequeue_proposals(self, count: int, limit: int) -> list[Proposal]:
        taken: list[Proposal] = []
        remaining = self._runner.budget.get_remaining(limit)
        while self._ready and len(taken) < count and remaining > 0:
            calls = self._ready[0].case.planned_calls
            if calls <= remaining:
                taken.append(self._ready.popleft())
                remaining, self._oversized_count = remaining - calls, 0
            elif taken or self._runner.budget.reserved:
                break  # reserved calls may yet be released
            else:
                self._ready.popleft()
                self._oversized_count += 1
        return taken

    def _tell_strategy(self, trials: list[Trial]) -> None:
        for trial in trials:
            self._strategy.tell(trial)
