"""Extraction of the reply from an app's response: JSON, plain text or server-sent events."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from cxsearch.core.chat import Reply
from cxsearch.models.errors import ProviderError, extract_error, parse_error_response
from cxsearch.models.providers.app_file import AppFile
from cxsearch.models.providers.app_metadata import attach_metadata
from cxsearch.models.providers.chat_format import parse_message
from cxsearch.models.transport import HttpResponse

DEFAULT_END_MARKER = "[DONE]"
DEFAULT_FINISH_PATHS = ("choices.0.finish_reason", "finish_reason", "stop_reason")
MIN_REPEATED_CHUNKS = 3  # with fewer chunks, a repetition of earlier text may be coincidental


@dataclass(frozen=True)
class ServerSentEvent:
    name: str
    data: str


def select_path(path: str, value: Any) -> list[Any]:
    """Return the non-null values at a path such as `choices[0].text`. `*` selects every item."""
    matches = [value]
    for step in re.findall(r"[^.\[\]]+", path.removeprefix("$")):
        matches = [child for parent in matches for child in _select_children(step, parent)]
    return [child for child in matches if child is not None]


def _select_children(step: str, value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [value.get(step)]
    if isinstance(value, list) and step == "*":
        return value
    if isinstance(value, list) and re.fullmatch(r"-?[0-9]+", step):
        return [value[int(step)]] if -len(value) <= int(step) < len(value) else []
    return []


class AppResponseParser:
    def __init__(self, app: AppFile) -> None:
        self._app = app
        self._uses_whole_body = app.reply.strip() in ("", ".", "$")
        self._end_marker = app.stream.done

    def parse_response(self, response: HttpResponse) -> tuple[Reply, list[Any]]:
        """Return the reply and the JSON documents of the response."""
        content_type = response.headers.get("content-type", "")
        chunks: list[Any]
        if "event-stream" in content_type or response.text.startswith(("data:", "event:")):
            chunks, documents = self._parse_stream(response.text)
            text = self._join_chunks(self._stringify_chunks(chunks))
        elif self._uses_whole_body:
            if "html" in content_type and re.match(r"\s*<(!doctype|html)", response.text, re.I):
                raise ProviderError(
                    "rejected", "The response is a web page. Check `url`.", maybe_billed=True
                )
            documents = [response.parse_json()] if "json" in content_type else []
            chunks = [
                documents[0] if documents and isinstance(documents[0], str) else response.text
            ]
            text = chunks[0]
        else:
            documents = [response.parse_json()]
            chunks = select_path(self._app.reply, documents[0])
            text = "\n\n".join(self._stringify_chunks(chunks))
        return self._build_reply(text if chunks else None, documents), documents

    def _build_reply(self, text: str | None, documents: list[Any]) -> Reply:
        app = self._app
        paths = (app.finish_reason,) if app.finish_reason else DEFAULT_FINISH_PATHS
        reasons = [
            match for document in documents for p in paths for match in select_path(p, document)
        ]
        call_matches = [
            match for d in documents if app.tool_calls for match in select_path(app.tool_calls, d)
        ]
        calls = [
            call
            for match in call_matches
            for call in (match if isinstance(match, list) else [match])
        ]
        try:
            reply = parse_message({"content": text, "tool_calls": calls}, (reasons or [None])[-1])
        except LookupError, TypeError, AttributeError, ValueError:
            message = "Each of `tool_calls` needs a `name` and `arguments`."
            raise ProviderError("rejected", message, maybe_billed=True) from None
        if reply.finish == "error" and text is None:
            excerpt = json.dumps(documents[0], ensure_ascii=False) if documents else "no JSON"
            detail = f"No text at `reply: {app.reply}` in the response: {excerpt}"
            return reply.model_copy(update={"detail": detail})
        return attach_metadata(
            reply,
            context=self._select_metadata(app.context, documents),
            executed_calls=self._select_metadata(app.executed_calls, documents),
        )

    def _select_metadata(self, path: str | None, documents: list[Any]) -> list[Any]:
        """Return the values at `path`. In a cumulative stream, only the last match is used."""
        selections = [matches for d in documents if path and (matches := select_path(path, d))]
        if self._app.stream.cumulative:
            selections = selections[-1:]
        return [match for matches in selections for match in matches]

    def _stringify_chunks(self, chunks: list[Any]) -> list[str]:
        if any(isinstance(chunk, dict | list) for chunk in chunks):
            excerpt = json.dumps(chunks[0], ensure_ascii=False)
            message = f"`reply: {self._app.reply}` must select text, but selects: {excerpt}"
            raise ProviderError("rejected", message, maybe_billed=True)
        return [chunk if isinstance(chunk, str) else json.dumps(chunk) for chunk in chunks]

    def _parse_stream(self, text: str) -> tuple[list[Any], list[Any]]:
        chunks: list[Any] = []
        documents: list[Any] = []
        for event in _parse_events(text):
            if event.data == DEFAULT_END_MARKER:
                self._end_marker = (
                    self._end_marker or DEFAULT_END_MARKER
                )  # a later stream without it counts as incomplete
                return chunks, documents
            document = _try_parse_json(event.data)
            if (
                event.name == "error"
                or extract_error(document)
                or select_path("type", document) == ["error"]
            ):
                raise parse_error_response(200, document or event.data, {})
            documents.append(document)
            if (
                self._end_marker in (event.data, event.name, *select_path("type", document))
                and self._end_marker
            ):
                filtered = self._app.stream.event or self._app.stream.where
                return chunks + (
                    self._extract_chunks(event, document) if filtered else []
                ), documents
            chunks += self._extract_chunks(event, document)
        if self._end_marker:
            raise ProviderError(
                "transient", f"The stream ended without {self._end_marker}.", maybe_billed=True
            )
        return chunks, documents

    def _extract_chunks(self, event: ServerSentEvent, document: Any) -> list[Any]:
        stream = self._app.stream
        if stream.event not in (None, event.name) or event.name == "ping":
            return []
        if any(select_path(path, document) != [value] for path, value in stream.where.items()):
            return []
        if self._uses_whole_body:
            return [event.data] if stream.event or event.name == "message" else []
        if document is None and event.data.startswith("{"):
            raise ProviderError(
                "transient", "A stream event contains invalid JSON.", maybe_billed=True
            )
        return select_path(self._app.reply, document)

    def _join_chunks(self, chunks: list[str]) -> str:
        """Join stream chunks. Raise if they look cumulative and `cumulative` is not set.

        Duplicated text would cause false violations of word limits.
        """
        chunks = [chunk for chunk in chunks if chunk]
        if self._app.stream.cumulative or not chunks:
            return "".join(chunks[-1:])
        if len(set(chunks)) >= MIN_REPEATED_CHUNKS and (
            all(current.startswith(previous) for previous, current in pairwise(chunks))
            or chunks[-1] == "".join(chunks[:-1])
        ):
            message = "Events repeat earlier text. Set `cumulative` or `where` under `stream`."
            raise ProviderError("rejected", message, maybe_billed=True)
        return "".join(chunks)


def _parse_events(text: str) -> Iterator[ServerSentEvent]:
    *lines, unterminated_line = re.split(r"\r\n|\r|\n", text)
    name, data = "", list[str]()
    for line in [
        *lines,
        unterminated_line if unterminated_line.endswith(DEFAULT_END_MARKER) else "",
        "",
    ]:
        field, _, value = line.partition(":")
        if field == "event":
            name = value.strip()
        elif field == "data":
            data.append(value.removeprefix(" "))
        elif not line and (data or name):
            yield ServerSentEvent(name or "message", "\n".join(data))
            name, data = "", []
    if unterminated_line.strip():
        raise ProviderError(
            "transient", "The stream ended in the middle of an event.", maybe_billed=True
        )


def _try_parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        return None
