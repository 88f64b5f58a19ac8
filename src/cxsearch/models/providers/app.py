"""The provider for a user's HTTP chat app. Each conversation gets a new session."""

from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from cxsearch.core.chat import Message, Reply, Request
from cxsearch.core.errors import UsageError
from cxsearch.models.config import ModelConfig
from cxsearch.models.errors import ProviderError
from cxsearch.models.providers.app_file import (
    PLACEHOLDERS,
    Endpoint,
    TemplateRenderer,
    load_app_file,
)
from cxsearch.models.providers.app_reply import AppResponseParser, select_path
from cxsearch.models.providers.base import Provider
from cxsearch.models.providers.chat_format import serialize_message, serialize_tool
from cxsearch.models.reference import get_origin
from cxsearch.models.transport import HttpResponse, HttpTransport

MAX_SESSIONS = 8192  # far above any concurrency limit; the oldest session is evicted first


@dataclass
class _AppSession:
    id: str | int | None
    cookies: dict[str, dict[str, str]] = field(default_factory=dict)  # by origin, then by name


class AppProvider(Provider):
    is_app = True
    stateful = True
    sends_system = False

    def __init__(self, config: ModelConfig, transport: HttpTransport) -> None:
        super().__init__(config)
        path = config.reference.name
        if config.temperature is not None or config.max_tokens or config.request_options:
            raise UsageError(
                f"{config.model} is an app with its own settings. Put a temperature, token limit "
                f"or request option into `body` in {path}."
            )
        self._app = load_app_file(path)
        self._renderer = TemplateRenderer(self._app, path)
        self._parser = AppResponseParser(self._app)
        self._transport = transport
        self._sessions: dict[str, _AppSession] = {}
        self._placeholders = self._app.placeholders
        self.addresses = (
            get_origin(self._renderer.render_url(self._app.url, dict.fromkeys(PLACEHOLDERS))),
        )
        self.secrets = self._renderer.secrets
        self.takes_tools = bool(self._app.tool_calls)
        self.auth_hint = f"Check `headers` in {path} and their variables, then resume."
        self.not_found_hint = f"Check `url` and `method` in {path}."

    async def load_resources(self) -> None:
        await self._transport.load_resources()

    def choose_max_tokens(self, request: Request) -> None:
        """Return None, because an app sets its own output limit."""

    def can_retry(self, request: Request) -> bool:
        """Retry a first turn in a new session. A stateful app would get a later turn twice."""
        keeps_history = "session" in self._placeholders or not self._placeholders & {
            "messages",
            "history",
        }
        return _is_first_turn(request) or not keeps_history

    async def send_request(self, request: Request, address: str) -> Reply:
        try:
            session = await self._get_session(request)
            response = await self._call_endpoint(
                self._app, session, _build_placeholder_values(request)
            )
        except ProviderError as error:
            if error.status in self._app.blocked_statuses:
                raise ProviderError("blocked", error.message) from None
            if error.kind == "overflow":
                error.kind = "rejected"
            raise
        reply, documents = self._parser.parse_response(response)
        if path := self._app.session_id:
            session.id = _find_session_id(path, documents) or session.id
        return reply

    async def _get_session(self, request: Request) -> _AppSession:
        if not _is_first_turn(request):
            session = self._sessions.get(request.session)
            if session and session.id is None:
                raise ProviderError(
                    "rejected", f"No session id at `session_id: {self._app.session_id}`."
                )
            if session:
                return session
        session_start = self._app.session
        session = _AppSession(None if self._app.session_id and not session_start else str(uuid4()))
        if session_start:
            response = await self._call_endpoint(session_start, session, {})
            if session_start.id:
                session.id = _find_session_id(session_start.id, [response.parse_json()])
                if session.id is None:
                    raise ProviderError(
                        "rejected", f"No session id at `{session_start.id}` in: {response.text}"
                    )
        self._sessions[request.session] = session
        if len(self._sessions) > MAX_SESSIONS:
            del self._sessions[next(iter(self._sessions))]
        return session

    async def _call_endpoint(
        self, endpoint: Endpoint, session: _AppSession, values: dict[str, Any]
    ) -> HttpResponse:
        values = values | {"session": session.id}
        url = self._renderer.render_url(endpoint.url, values)
        headers = self._renderer.render_headers(self._app.headers, values)
        cookies = session.cookies.setdefault(get_origin(url), {})
        if cookies:
            configured_cookies = [
                headers.pop(name) for name in list(headers) if name.lower() == "cookie"
            ]
            headers["Cookie"] = "; ".join(
                [*configured_cookies, *(f"{k}={v}" for k, v in cookies.items())]
            )
        body = self._renderer.render_body(endpoint.body, values)
        response = await self._transport.send_json(url, headers, body, endpoint.method)
        cookies.update({name: morsel.coded_value for name, morsel in response.cookies.items()})
        return response


def _is_first_turn(request: Request) -> bool:
    return not any(message.role == "assistant" for message in request.messages)


def _find_session_id(path: str, documents: list[Any]) -> str | int | None:
    ids = (match for document in documents for match in select_path(path, document))
    return next((id for id in ids if isinstance(id, str | int) and str(id).isprintable()), None)


def _build_placeholder_values(request: Request) -> dict[str, Any]:
    messages = _inline_system_messages(request.messages)
    history_length = max(
        (n + 1 for n, m in enumerate(messages) if m.role == "assistant"), default=0
    )
    serialized = [serialize_message(message) for message in messages]
    return {
        "message": "\n\n".join(message.content for message in messages[history_length:]),
        "messages": serialized,
        "history": serialized[:history_length],
        "tools": [serialize_tool(tool) for tool in request.tools],
    }


def _inline_system_messages(messages: tuple[Message, ...]) -> list[Message]:
    """Prepend system messages to the first user turn, because an app accepts no system role."""
    system = [message.content for message in messages if message.role == "system"]
    first, *rest = (message for message in messages if message.role != "system")
    return [first.model_copy(update={"content": "\n\n".join([*system, first.content])}), *rest]
