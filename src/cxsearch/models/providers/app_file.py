"""The schema of the file that describes an HTTP chat app, and the rendering of its templates."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, Self
from urllib.parse import parse_qsl, quote

from pydantic import Field, JsonValue, field_validator, model_validator

from cxsearch.core.errors import UsageError
from cxsearch.core.files import read_yaml
from cxsearch.core.values import ConfigModel, describe_unknown, parse_model
from cxsearch.models.reference import get_origin
from cxsearch.models.secrets import CREDENTIAL_NAME, find_credentials, read_env_variable

# Matches `{{placeholder}}` and `${VARIABLE}` in one pass, so substituted text is never expanded.
SUBSTITUTION_PATTERN = re.compile(r"\{\{\s*(?P<field>[^{}]*?)\s*\}\}|\$\{(?P<variable>\w+)\}")
PLACEHOLDERS = ("message", "messages", "history", "session", "tools")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


class Endpoint(ConfigModel):
    url: str
    method: Literal["POST", "PUT", "GET"] = "POST"
    body: JsonValue = None

    @field_validator("method", mode="before")
    @classmethod
    def _normalize_method(cls, method: Any) -> Any:
        return method.upper() if isinstance(method, str) else method


class SessionStart(Endpoint):
    """The request that creates a session. Without `id`, a cookie identifies the session."""

    id: str | None = None  # JSON path of the session id in the response


class StreamConfig(ConfigModel):
    """Options for parsing server-sent events."""

    event: str | None = None  # only events with this name contain reply text
    where: dict[str, JsonValue] = Field(default_factory=dict)  # required value for each JSON path
    done: str | None = None  # the data, name or `type` of the event that ends a complete reply
    cumulative: bool = False  # each event repeats all the text so far


class AppFile(Endpoint):
    side_effects_ok: bool = False
    headers: dict[str, str] = Field(default_factory=dict)
    reply: str  # JSON path of the reply text; "." for the whole body
    finish_reason: str | None = None
    tool_calls: str | None = None
    context: str | None = None  # JSON path of the retrieved passages
    executed_calls: str | None = None  # JSON path of the tool calls that the app executed itself
    session_id: str | None = None  # JSON path, for an app that returns the id in its first reply
    session: SessionStart | None = None
    stream: StreamConfig = StreamConfig()
    blocked_statuses: tuple[int, ...] = ()  # HTTP statuses that the app's guardrail returns

    @field_validator("stream", mode="before")
    @classmethod
    def _normalize_stream(cls, stream: Any) -> Any:
        return {} if isinstance(stream, bool | None) else stream

    @model_validator(mode="after")
    def _validate_app(self) -> Self:
        if not self.side_effects_ok:
            raise ValueError(
                "tests can cause side effects, such as refunds or emails. Point `url` at a "
                "staging copy, then add `side_effects_ok: true`."
            )
        for name in self.placeholders - set(PLACEHOLDERS):
            raise ValueError(describe_unknown("placeholder", name, PLACEHOLDERS))
        if not _find_template_names([self.url, self.body], "field") & {"message", "messages"}:
            raise ValueError('no placeholder sends the user message. Put "{{message}}" in `body`.')
        session_templates = [self.session.url, self.session.body] if self.session else None
        if _find_template_names([self.headers, session_templates], "field") - {"session"}:
            raise ValueError(
                "`headers` and `session` may contain no placeholder except {{session}}."
            )
        for name, value in self.headers.items():
            if not _HEADER_NAME.fullmatch(name):
                raise ValueError(
                    "a name in `headers` contains a space or another invalid character."
                )
            if not value.isprintable():
                raise ValueError(f"header {name} contains a non-printable character. Remove it.")
        return self

    @property
    def templates(self) -> JsonValue:
        session_templates: JsonValue = (
            [self.session.url, self.session.body] if self.session else None
        )
        return [self.url, dict(self.headers), self.body, session_templates]

    @property
    def placeholders(self) -> set[str]:
        return _find_template_names(self.templates, "field")

    @property
    def credentials(self) -> list[tuple[str, str]]:
        """The (name, value) of each header, query field or body field that looks like a key."""
        endpoints: list[Endpoint] = [self, self.session] if self.session else [self]
        queries = [dict(parse_qsl(endpoint.url.partition("?")[2])) for endpoint in endpoints]
        return list(
            find_credentials([self.headers, queries, [endpoint.body for endpoint in endpoints]])
        )

    @property
    def inline_credentials(self) -> list[tuple[str, str]]:
        """The `credentials` whose value is a literal in the file, not a variable."""
        return [
            (n, text)
            for n, text in self.credentials
            if text.strip() and not SUBSTITUTION_PATTERN.search(text)
        ]


class TemplateRenderer:
    """Renders an app's templates. Substituted values are never expanded again."""

    def __init__(self, app: AppFile, path: str) -> None:
        self._variables = {
            n: read_env_variable(n) for n in _find_template_names(app.templates, "variable")
        }
        for name, value in sorted(self._variables.items()):
            if not value:
                raise UsageError(f"{path} needs the environment variable {name}. Set it.")
        for endpoint in filter(None, [app, app.session]):
            origins = {
                get_origin(self.render_url(endpoint.url, dict.fromkeys(PLACEHOLDERS, x)))
                for x in "ab"
            }
            if len(origins) > 1 or not all(origins) or "@" in self._render_host(endpoint.url):
                raise UsageError(
                    f"{path}, url: should look like https://host/path, with credentials in "
                    "`headers` and no placeholder in the host."
                )
        key_variables = _find_template_names(
            [app.headers, [text for _, text in app.credentials]], "variable"
        )
        secrets = [
            v for n, v in self._variables.items() if n in key_variables or CREDENTIAL_NAME.search(n)
        ]
        secrets += [text for _, text in app.inline_credentials]
        # A value may be "Bearer TOKEN", and a server may echo only the token.
        self.secrets = (*secrets, *(value.split()[-1] for value in secrets))

    def render_url(self, template: str, values: Mapping[str, Any]) -> str:
        return self._render_text(
            template, values, lambda text: quote(text, safe="", errors="replace")
        )

    def render_headers(
        self, templates: Mapping[str, str], values: Mapping[str, Any]
    ) -> dict[str, str]:
        rendered = {name: self._render_text(text, values, str) for name, text in templates.items()}
        return {name: value for name, value in rendered.items() if value}

    def render_body(self, template: JsonValue, values: Mapping[str, Any]) -> Any:
        """Render recursively. A string that is exactly one placeholder keeps the value's type."""
        if isinstance(template, dict):
            return {key: self.render_body(item, values) for key, item in template.items()}
        if isinstance(template, list):
            return [self.render_body(item, values) for item in template]
        if not isinstance(template, str):
            return template
        full_match = SUBSTITUTION_PATTERN.fullmatch(template)
        return (
            values[full_match["field"]]
            if full_match and full_match["field"]
            else self._render_text(template, values)
        )

    def _render_host(self, template: str) -> str:
        return (
            self.render_url(template, dict.fromkeys(PLACEHOLDERS, ""))
            .split("/")[2]
            .partition("?")[0]
        )

    def _render_text(
        self, template: str, values: Mapping[str, Any], escape: Callable[[str], str] = str
    ) -> str:
        def substitute_match(match: re.Match[str]) -> str:
            if match["variable"]:
                return self._variables[match["variable"]]
            value = values[match["field"]]
            if isinstance(value, list):
                return escape(json.dumps(value, ensure_ascii=False))
            return escape("" if value is None else str(value))

        return SUBSTITUTION_PATTERN.sub(substitute_match, template)


def load_app_file(path: str) -> AppFile:
    try:
        data = read_yaml(path)
    except UsageError as error:
        if "unhashable" in str(error):
            raise UsageError(f'{error} Put placeholders in quotes: "{{{{message}}}}".') from None
        raise
    if not isinstance(data, dict):
        raise UsageError(
            f"{path}: expected a mapping with `url`, `body`, `reply` and `side_effects_ok`."
        )
    return parse_model(AppFile, data, path)


def _find_template_names(template: object, group: str) -> set[str]:
    matches = (
        match for text in _iter_strings(template) for match in SUBSTITUTION_PATTERN.finditer(text)
    )
    return {match[group] for match in matches if match[group] is not None}


def _iter_strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _iter_strings(item)
