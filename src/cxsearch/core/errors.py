"""User-facing errors. Each message names the cause and the fix."""

from typing import Literal

StopReason = Literal[
    "budget",  # the call budget was used up
    "exhausted",  # no new inputs could be generated
    "max_cost",
    "interrupted",
    "auth",
    "quota",
    "unreachable",
    "errors",  # the endpoint returns only errors
    "storage",
]
COMPLETED_REASONS: tuple[StopReason, ...] = ("budget", "exhausted")


class CxsearchError(Exception):
    """Base of every error that is reported without a traceback."""


class UsageError(CxsearchError):
    """An invalid argument or input file: exit code 2."""


class RunAbortedError(CxsearchError):
    """The run cannot continue now. Its results so far are stored, and it can be resumed."""

    def __init__(self, reason: StopReason, message: str) -> None:
        super().__init__(reason, message)
        self.reason: StopReason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message


class BudgetExceededError(CxsearchError):
    """A role or a phase has used up its call budget. The run continues without it."""
