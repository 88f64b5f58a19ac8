"""The retry policy for all providers."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from cxsearch.models.errors import ErrorKind, ProviderError


@dataclass(frozen=True, kw_only=True)
class RetryPolicy:
    transient_attempts: int = 4  # per call, for server errors, timeouts and malformed responses
    rate_limit_attempts: int = 30  # rate limits are temporary, and are not billed
    connect_attempts: int = 2  # a server that has never responded is probably not running
    reconnect_attempts: int = 8  # one that has responded may be restarting: about 30 seconds
    initial_backoff: float = 0.25
    max_backoff: float = 16
    rate_limit_timeout: float = (
        120  # seconds of continuous rate limiting; also the maximum Retry-After
    )
    max_initial_errors: int = 12  # consecutive failed calls that abort a run with no success yet
    max_consecutive_errors: int = 30  # the same limit after the first success

    def compute_delay(
        self,
        error: ProviderError,
        error_counts: Counter[ErrorKind],
        *,
        has_responded: bool,
        server_count: int,
        rng: Random,
    ) -> float | None:
        """Return the seconds until the next attempt, or None if the call must not be retried.

        `error_counts` includes `error`.
        """
        connection_attempts = self.reconnect_attempts if has_responded else self.connect_attempts
        max_attempts: dict[ErrorKind, int] = {
            "transient": self.transient_attempts,
            "rate_limited": self.rate_limit_attempts,
            "unreachable": connection_attempts * server_count,
        }
        count = error_counts[error.kind]
        if (
            count >= max_attempts.get(error.kind, 0)
            or (error.retry_after or 0) > self.rate_limit_timeout
        ):
            return None
        if count < server_count:
            return 0.0
        backoff = min(self.max_backoff, self.initial_backoff * 2.0 ** (count // server_count - 1))
        # Jitter prevents calls that failed together from retrying together.
        return error.retry_after or backoff * rng.uniform(0.75, 1)
