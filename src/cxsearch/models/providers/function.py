"""The provider for a Python function that maps messages to a reply."""

import asyncio
import inspect
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from functools import partial
from typing import Any

from cxsearch.core.chat import Reply, Request
from cxsearch.core.errors import RunAbortedError, UsageError
from cxsearch.models.config import ModelConfig
from cxsearch.models.errors import ProviderError
from cxsearch.models.providers.app_metadata import attach_metadata
from cxsearch.models.providers.base import Provider
from cxsearch.models.providers.chat_format import (
    build_reply,
    parse_message,
    serialize_message,
    serialize_tool,
)


class FunctionProvider(Provider):
    """Passes `tools`, `session`, `temperature` and `max_tokens` if the function declares them."""

    is_app = True

    def __init__(self, config: ModelConfig, function: Callable[..., Any], max_threads: int) -> None:
        super().__init__(config)
        self.addresses = (f"object {id(function)}",)
        signature = inspect.signature(function)
        self._parameter_names = set(list(signature.parameters)[1:])
        has_var_keyword = any(p.kind is p.VAR_KEYWORD for p in signature.parameters.values())
        self.takes_tools = has_var_keyword or "tools" in self._parameter_names
        self.stateful = "session" in self._parameter_names
        self._function = function
        self._options = config.request_options
        # a timed-out call keeps its slot until it returns
        self._thread_slots = threading.Semaphore(max_threads)
        try:
            signature.bind([], **self._build_keywords(Request(messages=())))
        except TypeError as error:
            raise UsageError(
                f"{config.model} cannot be called with a list of messages: {error}. "
                "Write it as `def reply(messages): ...`."
            ) from None
        self._optional_names = {
            n for n, p in signature.parameters.items() if p.default is not p.empty
        }

    def can_retry(self, request: Request) -> bool:
        return False

    async def send_request(self, request: Request, address: str) -> Reply:
        messages = [serialize_message(message) for message in request.messages]
        keywords = {
            name: value
            for name, value in self._build_keywords(request).items()
            if value not in (None, []) or name not in self._optional_names
        }
        call = partial(self._function, messages, **keywords)
        try:
            is_async = inspect.iscoroutinefunction(self._function)
            result = call() if is_async else await self._run_in_thread(call)
            return _convert_result(await result if inspect.isawaitable(result) else result)
        except RunAbortedError, ProviderError:
            raise
        except (Exception, SystemExit) as error:
            raise ProviderError(
                "rejected", f"{type(error).__name__}: {error}", maybe_billed=True
            ) from error

    def _build_keywords(self, request: Request) -> dict[str, Any]:
        available = {
            "tools": [serialize_tool(tool) for tool in request.tools],
            "session": request.session,
            "temperature": request.temperature,
            "max_tokens": self.fixed_max_tokens,
        }
        accepted_names = self._parameter_names | (
            {"tools"} if request.tools and self.takes_tools else set()
        )
        return {name: available[name] for name in accepted_names & available.keys()} | self._options

    def _run_in_thread(self, call: Callable[[], Any]) -> asyncio.Future[Any]:
        """Run `call` in a daemon thread, so that a hung function cannot block process exit."""
        future: Future[Any] = Future()

        def run_call() -> None:
            with self._thread_slots:
                if not future.set_running_or_notify_cancel():
                    return
                try:
                    future.set_result(call())
                except StopIteration:  # asyncio futures reject StopIteration
                    future.set_exception(RuntimeError("the function raised StopIteration"))
                except BaseException as error:
                    future.set_exception(error)

        threading.Thread(target=copy_context().run, args=(run_call,), daemon=True).start()
        return asyncio.wrap_future(future)


def _convert_result(result: object) -> Reply:
    if isinstance(result, Reply):
        return result
    if isinstance(result, str | None):
        return build_reply(result, "stop")
    fields = result.model_dump() if hasattr(result, "model_dump") else result
    if isinstance(fields, dict) and (reply := _parse_result_fields(fields)):
        return attach_metadata(
            reply, context=[fields.get("context")], executed_calls=[fields.get("executed_calls")]
        )
    raise ProviderError(
        "rejected",
        f"The function returned {type(result).__name__}. "
        'Return a string, or a dict with "content" or "tool_calls".',
        maybe_billed=True,
    )


def _parse_result_fields(fields: dict[str, Any]) -> Reply | None:
    if fields.get("choices"):  # a full completion object, which includes `finish_reason`
        choice = fields["choices"][0]
        return parse_message(choice["message"], choice.get("finish_reason"))
    if fields.keys() & {"content", "tool_calls"}:
        return parse_message(fields, fields.get("finish_reason") or fields.get("stop_reason"))
    return None
