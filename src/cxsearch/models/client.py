"""The client around every provider: settings, limits, retries, cost and call recording."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from random import Random
from time import monotonic

from cxsearch.core.chat import ModelCall, Reply, Request, Role, Usage
from cxsearch.core.errors import BudgetExceededError, RunAbortedError, StopReason
from cxsearch.models.config import ModelConfig
from cxsearch.models.cost import CostBudget, bound_input_tokens, estimate_usage
from cxsearch.models.errors import ErrorKind, ProviderError
from cxsearch.models.limiter import ConcurrencyLimiter
from cxsearch.models.providers.base import MIN_OUTPUT_TOKENS, Provider
from cxsearch.models.replies import sanitize_error_message, sanitize_reply
from cxsearch.models.retries import RetryPolicy
from cxsearch.models.secrets import SecretRedactor

MIN_OVERFLOW_RETRY_TOKENS = 256  # `max_tokens` is not reduced below this after an overflow


@dataclass(frozen=True, kw_only=True)
class ClientContext:
    """The state that all model clients of a run share."""

    record: Callable[[ModelCall], None]
    budget: CostBudget | None
    secrets: SecretRedactor
    policy: RetryPolicy


@dataclass
class _CallState:
    """The state of one call across its attempts."""

    request: Request  # with the model's settings applied
    error_counts: Counter[ErrorKind] = field(default_factory=Counter)
    failed_attempt_cost: float = 0  # worst-case cost of possibly billed attempts, under `max_cost`
    recorded: bool = False


class ModelClient:
    """The `Model` implementation that specifications and strategies receive.

    Each call is recorded once, regardless of its number of attempts, before its concurrency slot is
    reused.
    """

    def __init__(
        self,
        provider: Provider,
        config: ModelConfig,
        role: Role,
        *,
        context: ClientContext,
        limiters: Mapping[str, ConcurrencyLimiter],
        concurrency: int,
        max_calls: int | None,
    ) -> None:
        self.name = provider.name
        self.role = role
        self.is_app = provider.is_app
        self.stateful = provider.stateful
        self.sends_system = provider.sends_system
        self.takes_tools = provider.takes_tools
        self.lockstep = provider.lockstep
        self.notes = provider.notes  # appended to when the server rejects a setting
        self.concurrency = concurrency
        self.max_calls = max_calls
        self.call_count = 0  # finished or in flight
        self._provider = provider
        self.config = config
        self._context = context
        self._limiters = limiters
        self._slots = asyncio.Semaphore(concurrency)
        self._jitter = Random()
        self._abort_error: RunAbortedError | None = None
        self._has_responded = False
        self._rate_limited_since: float | None = None
        self._consecutive_errors = 0
        self._max_call_cost: float | None = None
        self._first_call_lock = asyncio.Lock()

    async def load_resources(self) -> None:
        """Load the libraries or weights that the first call needs, without making a call."""
        await self._provider.load_resources()

    def estimate_cost(self, input_tokens: int, output_tokens: int) -> float | None:
        """Return the cost in US dollars, or None if the model has no known price."""
        usage = Usage(input_tokens=input_tokens, output_tokens=output_tokens)
        return self._provider.pricing.compute_cost(usage)

    async def complete(self, request: Request) -> Reply:
        self._raise_if_aborted()
        if self.max_calls is not None and self.call_count >= self.max_calls:
            raise BudgetExceededError(
                f"The {self.role} has reached its limit of {self.max_calls} calls."
            )
        self.call_count += 1
        state = _CallState(request)
        try:
            async with self._slots:
                state.request = self._apply_settings(request)
                return await self._execute_call(request, state)
        except RunAbortedError as abort_error:
            self._abort_error = self._abort_error or abort_error
            raise
        finally:
            if not state.recorded:
                self.call_count -= 1

    def _apply_settings(self, request: Request) -> Request:
        config = self.config
        temperature = request.temperature if config.temperature is None else config.temperature
        limit = self._provider.fixed_max_tokens or self._provider.choose_max_tokens(request)
        return request.model_copy(update={"temperature": temperature, "max_tokens": limit})

    async def _execute_call(self, request: Request, state: _CallState) -> Reply:
        try:
            reply, cost = await self._send_with_retries(state)
        except RunAbortedError as abort_error:
            if state.failed_attempt_cost:  # a resumed run must count this cost
                self._record_call(
                    request, Reply(finish="error", detail=abort_error.message), 0, state
                )
            raise
        reply = sanitize_reply(reply, request, self._context.secrets)
        self._record_call(request, reply, cost, state)
        self._count_errors(reply)
        return reply

    async def _send_with_retries(self, state: _CallState) -> tuple[Reply, float | None]:
        """Return the reply and its cost. The reply has `finish="error"` if all attempts fail."""
        while True:
            address = min(self._limiters, key=lambda url: self._limiters[url].get_load())
            try:
                return await self._run_attempt(address, state)
            except ProviderError as error:
                state.error_counts[error.kind] += 1
                delay = self._prepare_retry(error, address, state)
                if delay is None:
                    return self._handle_final_error(error, address), self.estimate_cost(0, 0)
            await asyncio.sleep(delay)

    async def _run_attempt(self, address: str, state: _CallState) -> tuple[Reply, float | None]:
        budget = self._context.budget
        if budget is None or not self.estimate_cost(1, 1):
            return await self._send_request(address, state.request)
        # A server may bill more tokens than estimated, so the first call runs alone and its cost is
        # a lower bound on later reservations.
        if self._max_call_cost is None:
            async with self._first_call_lock:
                if self._max_call_cost is None:
                    return await self._run_budgeted_attempt(budget, address, state)
        return await self._run_budgeted_attempt(budget, address, state)

    async def _run_budgeted_attempt(
        self, budget: CostBudget, address: str, state: _CallState
    ) -> tuple[Reply, float | None]:
        request = state.request
        bound = (
            self.estimate_cost(bound_input_tokens(request), request.max_tokens or MIN_OUTPUT_TOKENS)
            or 0
        )
        reserved_cost = max(bound, self._max_call_cost or 0)
        await budget.reserve_cost(reserved_cost)
        charged = 0.0
        try:
            reply, cost = await self._send_request(address, request)
            charged = cost or 0
            self._max_call_cost = max(self._max_call_cost or 0, charged)
            return reply, cost
        except ProviderError as error:
            charged = reserved_cost if error.maybe_billed else 0
            state.failed_attempt_cost += charged
            raise
        except asyncio.CancelledError:
            charged = reserved_cost
            raise
        finally:
            budget.settle_reservation(reserved_cost, charged)

    async def _send_request(self, address: str, request: Request) -> tuple[Reply, float | None]:
        timeout = self.config.timeout or self._provider.timeout
        async with self._limiters[address].acquire_slot():
            self._raise_if_aborted()
            try:
                async with asyncio.timeout(timeout) if timeout else nullcontext():
                    reply = await self._provider.send_request(request, address)
            except TimeoutError:
                message = f"No reply in {timeout:g} seconds. Raise the model's `timeout`."
                raise ProviderError("transient", message, maybe_billed=True) from None
        self._rate_limited_since = None
        if reply.usage is None:
            reply = reply.model_copy(update={"usage": estimate_usage(request, reply)})
        assert reply.usage is not None
        return reply, self._provider.pricing.compute_cost(reply.usage)

    def _prepare_retry(self, error: ProviderError, address: str, state: _CallState) -> float | None:
        """Update `state` and the limiter for a retry. Return the delay, or None for no retry."""
        policy, limit = self._context.policy, state.request.max_tokens or 0
        if (
            error.kind == "overflow"
            and limit > MIN_OVERFLOW_RETRY_TOKENS
            and not self._provider.fixed_max_tokens
        ):
            reduced_limit = max(MIN_OVERFLOW_RETRY_TOKENS, limit // 4)
            state.request = state.request.model_copy(update={"max_tokens": reduced_limit})
            return 0
        if error.kind == "rate_limited":
            self._rate_limited_since = self._rate_limited_since or monotonic()
            if (
                max(monotonic() - self._rate_limited_since, error.retry_after or 0)
                > policy.rate_limit_timeout
            ):
                raise self._build_abort_error(
                    "quota", "is still rate limited", error, "Resume the run later."
                )
        elif error.kind == "transient" and not self._provider.can_retry(state.request):
            return None
        if (
            error.retry_after
            and error.retry_after <= policy.rate_limit_timeout
            and error.kind in ("rate_limited", "transient")
        ):
            self._limiters[address].pause_requests(error.retry_after)
        return policy.compute_delay(
            error,
            state.error_counts,
            has_responded=self._has_responded,
            server_count=len(self._limiters),
            rng=self._jitter,
        )

    def _handle_final_error(self, error: ProviderError, address: str) -> Reply:
        """Convert `error` into a reply, or raise `RunAbortedError` if it affects every call."""
        provider = self._provider
        # An app that has responded before may reject one input or lose one session.
        is_call_specific = (
            provider.is_app and self._has_responded and error.status not in (401, 402, 429)
        )
        if error.kind == "unreachable":
            problem = f"cannot be reached at {address}"
            raise self._build_abort_error("unreachable", problem, error, provider.unreachable_hint)
        if not is_call_specific:
            if error.kind == "auth":
                raise self._build_abort_error("auth", "denied access", error, provider.auth_hint)
            if error.kind == "quota":
                hint = "Add credit or raise the spending limit, then resume the run."
                raise self._build_abort_error("quota", "has no quota left", error, hint)
            if error.kind == "missing":
                problem = f"was not found at {address}"
                raise self._build_abort_error(
                    "unreachable", problem, error, provider.not_found_hint
                )
        return Reply(
            finish="blocked" if error.kind == "blocked" else "error",
            detail=error.message,
            usage=Usage(estimated=error.maybe_billed),
        )

    def _build_abort_error(
        self, reason: StopReason, problem: str, error: ProviderError, hint: str
    ) -> RunAbortedError:
        detail = sanitize_error_message(error.message, self._context.secrets).rstrip(".")
        return RunAbortedError(reason, f"The {self.role} {self.name} {problem}: {detail}. {hint}")

    def _record_call(
        self, request: Request, reply: Reply, cost: float | None, state: _CallState
    ) -> None:
        if state.failed_attempt_cost:
            cost = (cost or 0) + state.failed_attempt_cost
            usage = (reply.usage or Usage()).model_copy(update={"estimated": True})
            reply = reply.model_copy(update={"usage": usage})
        state.recorded = True
        self._context.record(
            ModelCall(role=self.role, model=self.name, request=request, reply=reply, cost_usd=cost)
        )

    def _count_errors(self, reply: Reply) -> None:
        if reply.finish != "error":
            self._has_responded, self._consecutive_errors = True, 0
            return
        self._consecutive_errors += 1
        policy = self._context.policy
        max_errors = (
            policy.max_consecutive_errors if self._has_responded else policy.max_initial_errors
        )
        if self._consecutive_errors >= max_errors:
            self._abort_error = self._abort_error or RunAbortedError(
                "errors",
                f"The last {max_errors} calls to the {self.role} {self.name} all failed: "
                f"{reply.detail.rstrip('.')}. Fix the cause, then resume the run.",
            )

    def _raise_if_aborted(self) -> None:
        if self._abort_error:
            raise RunAbortedError(self._abort_error.reason, self._abort_error.message)
