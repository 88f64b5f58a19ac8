"""Adaptive limit on concurrent requests to one server."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

from cxsearch.models.errors import ProviderError

COOLDOWN_SECONDS = 5.0  # how long other servers are preferred after this one fails


class ConcurrencyLimiter:
    """Admits at most `window` concurrent requests, where `window <= max_concurrency`.

    The window follows additive increase, multiplicative decrease: a rate limit halves it, and each
    success widens it.
    """

    def __init__(self, max_concurrency: int) -> None:
        self.max_concurrency = max_concurrency
        self.window = float(max_concurrency)
        self._active_count = 0
        self._pending_count = 0  # active or waiting
        self._admitted_count = 0
        self._admitted_at_decrease = 0  # `_admitted_count` when the window was last halved
        self._paused_until = 0.0
        self._cooldown_until = 0.0
        self._slot_released = asyncio.Event()

    def get_load(self) -> tuple[float, int, int]:
        """Return a sort key that is lowest for the server that should get the next request."""
        unavailable_seconds = max(self._paused_until, self._cooldown_until) - monotonic()
        return max(0.0, unavailable_seconds), self._pending_count, self._admitted_count

    def pause_requests(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, monotonic() + seconds)

    @asynccontextmanager
    async def acquire_slot(self) -> AsyncIterator[None]:
        """Hold one slot. Exiting never suspends, so the caller runs before the slot is reused."""
        self._pending_count += 1
        try:
            await self._wait_for_capacity()
        except BaseException:
            self._pending_count -= 1
            raise
        self._active_count += 1
        self._admitted_count += 1
        sequence_number = self._admitted_count
        try:
            yield
            self.window = min(self.max_concurrency, self.window + 1 / self.window)
        except ProviderError as error:
            self._handle_error(error, sequence_number)
            raise
        finally:
            self._active_count -= 1
            self._pending_count -= 1
            self._slot_released.set()

    async def _wait_for_capacity(self) -> None:
        while True:
            if (pause := self._paused_until - monotonic()) > 0:
                await asyncio.sleep(pause)
            elif self._active_count < int(self.window):
                return
            else:
                self._slot_released.clear()
                await self._slot_released.wait()

    def _handle_error(self, error: ProviderError, sequence_number: int) -> None:
        if error.kind in ("rate_limited", "transient", "unreachable"):
            self._cooldown_until = monotonic() + COOLDOWN_SECONDS
        # Requests admitted before the last decrease carry no information about the new window.
        if error.kind == "rate_limited" and sequence_number > self._admitted_at_decrease:
            self.window = max(1.0, self.window / 2)
            self._admitted_at_decrease = self._admitted_count
