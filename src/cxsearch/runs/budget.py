"""The budget of target calls. Calls are reserved first, so it holds at any concurrency."""

from dataclasses import dataclass

from cxsearch.core.errors import BudgetExceededError


@dataclass
class CallBudget:
    limit: int
    used: int = 0
    reserved: int = 0

    def get_remaining(self, limit: int | None = None) -> int:
        """The calls that can still be reserved, under `self.limit` or a lower `limit`."""
        return (self.limit if limit is None else limit) - self.used - self.reserved


class Reservation:
    """One trial's share of a budget: its planned calls, and then one call for each turn."""

    def __init__(self, budget: CallBudget, call_count: int) -> None:
        self._budget = budget
        self._unstarted = max(0, call_count)
        budget.reserved += self._unstarted

    def start_call(self) -> None:
        if self._unstarted:
            self._unstarted -= 1
        elif self._budget.get_remaining() > 0:
            self._budget.reserved += 1
        else:
            raise BudgetExceededError(f"All {self._budget.limit} target calls are used.")

    def finish_call(self, *, charged: bool) -> None:
        self._budget.reserved -= 1
        self._budget.used += charged

    def release_calls(self, keep: int = 0) -> None:
        """Return to the budget the calls that were not started, except `keep` of them."""
        released = max(0, self._unstarted - max(0, keep))
        self._unstarted -= released
        self._budget.reserved -= released
