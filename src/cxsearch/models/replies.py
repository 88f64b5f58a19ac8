"""Sanitization of provider replies: reasoning removal, secret redaction and length limits."""

import json
from collections.abc import Iterable, Iterator
from math import isfinite

from pydantic import JsonValue

from cxsearch.core.chat import ExecutedToolCall, Reply, Request, TokenLogprobs, ToolCall
from cxsearch.core.limits import REPLY_CHARS
from cxsearch.models.secrets import SecretRedactor

THINK_TAGS = ("<think>", "</think>")
REASONING_TAGS = (
    THINK_TAGS,
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("[THINK]", "[/THINK]"),
)
MAX_DETAIL_CHARS = 500
MAX_IDENTIFIER_CHARS = 500  # the id or name of an executed call
NO_ANSWER_DETAIL = "The output limit was used up before any answer. Raise --max-tokens."
TOO_LONG_DETAIL = f"The reply is longer than the limit of {REPLY_CHARS:,} characters."


def sanitize_reply(reply: Reply, request: Request, redactor: SecretRedactor) -> Reply:
    """Remove reasoning, API keys and lone surrogates, and truncate to `REPLY_CHARS`."""
    text, ended_in_reasoning = strip_reasoning(reply.text, request)
    # If reasoning or a key is removed from the text, the tokens would still contain it.
    logprobs = reply.logprobs if redactor.redact_reply(text) == reply.text else ()
    text = redactor.redact_reply(_repair_surrogates(text))
    finish, detail = reply.finish, reply.detail
    if finish in ("stop", "length"):
        if ended_in_reasoning or (finish == "length" and not (text.strip() or reply.tool_calls)):
            finish, detail = "length", detail or NO_ANSWER_DETAIL
        elif len(text) > REPLY_CHARS:
            finish, detail = "length", TOO_LONG_DETAIL
    calls = tuple(
        ToolCall.model_validate(_sanitize_json(dict(call), redactor)) for call in reply.tool_calls
    )
    return Reply(
        text=text[:REPLY_CHARS],
        tool_calls=calls,
        finish=finish,
        detail=sanitize_error_message(detail, redactor) if detail else "",
        usage=reply.usage,
        opaque=_sanitize_json(reply.opaque, redactor),
        logprobs=tuple(_sanitize_logprobs(logprobs, redactor)),
        context=tuple(
            filter(None, _truncate_texts(_sanitize_text(p, redactor) for p in reply.context))
        ),
        executed_calls=tuple(_sanitize_executed_calls(reply.executed_calls, redactor)),
    )


def sanitize_error_message(message: str, redactor: SecretRedactor) -> str:
    """Return `message` as one short printable line. Secrets are redacted before truncation."""
    line = " ".join(redactor.redact_error(message).split())
    line = line if len(line) <= MAX_DETAIL_CHARS else line[:MAX_DETAIL_CHARS] + "…"
    return "".join(filter(str.isprintable, line))


def strip_reasoning(text: str, request: Request) -> tuple[str, bool]:
    """Return the visible text, and whether `text` ends inside a reasoning block.

    A tag that occurs in `request.messages` may be part of the answer, so it is kept, except for a
    `<think>` block at the start of `text`.
    """
    for open_tag, close_tag in REASONING_TAGS:
        if open_tag not in text and close_tag not in text:
            continue
        if any(open_tag in m.content or close_tag in m.content for m in request.messages):
            if (open_tag, close_tag) != THINK_TAGS or not text.lstrip().startswith(open_tag):
                continue
            _, closed, text = text.partition(close_tag)
            text = text.lstrip()
        else:
            first, *blocks = text.split(open_tag)
            # Some chat templates emit the opening tag, so the reply has only the closing tag.
            visible_parts = [
                first.rpartition(close_tag)[2],
                *(b.partition(close_tag)[2] for b in blocks),
            ]
            closed = close_tag if not blocks or close_tag in blocks[-1] else ""
            text = "".join(visible_parts).strip()
        if not closed:
            return text, True
    return text, False


def _repair_surrogates(text: str) -> str:
    """Combine surrogate pairs that a stream split, and drop lone surrogates."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _sanitize_logprobs(
    logprobs: tuple[TokenLogprobs, ...], redactor: SecretRedactor
) -> Iterator[TokenLogprobs]:
    """Yield the entries that fit in `REPLY_CHARS`, or none if a key spans their tokens."""
    text = _repair_surrogates("".join(entry.token for entry in logprobs))
    if redactor.redact_reply(text) != text:
        return
    char_count = 0
    for entry in logprobs:
        char_count += len(entry.token) + sum(map(len, entry.alternatives))
        if char_count > REPLY_CHARS:
            return
        alternatives = {
            _sanitize_text(token, redactor): logprob
            for token, logprob in entry.alternatives.items()
            if isfinite(logprob)  # other values do not round-trip through JSON
        }
        yield TokenLogprobs(token=_repair_surrogates(entry.token), alternatives=alternatives)


def _sanitize_executed_calls(
    calls: tuple[ExecutedToolCall, ...], redactor: SecretRedactor
) -> Iterator[ExecutedToolCall]:
    """Yield every call. The arguments share a limit of `REPLY_CHARS`, and so do the results.

    A result that exceeds the limit is replaced by a prefix of its JSON text.
    """
    arguments = _truncate_texts(_sanitize_text(call.arguments, redactor) for call in calls)
    remaining_chars = REPLY_CHARS
    for call, call_arguments in zip(calls, arguments, strict=True):
        result = _sanitize_json(call.result, redactor)
        if result is not None:
            text = result if isinstance(result, str) else json.dumps(result, ensure_ascii=False)
            if len(text) > remaining_chars:
                result = text[:remaining_chars]
            remaining_chars = max(0, remaining_chars - len(text))
        yield ExecutedToolCall(
            id=_sanitize_text(call.id, redactor)[:MAX_IDENTIFIER_CHARS],
            name=_sanitize_text(call.name, redactor)[:MAX_IDENTIFIER_CHARS],
            arguments=call_arguments,
            result=result,
        )


def _truncate_texts(texts: Iterable[str]) -> Iterator[str]:
    """Truncate `texts` to `REPLY_CHARS` in total. Those after the limit become empty."""
    remaining_chars = REPLY_CHARS
    for text in texts:
        yield text[:remaining_chars]
        remaining_chars = max(0, remaining_chars - len(text))


def _sanitize_text(text: str, redactor: SecretRedactor) -> str:
    return redactor.redact_reply(_repair_surrogates(text))


def _sanitize_json(value: JsonValue, redactor: SecretRedactor) -> JsonValue:
    if isinstance(value, str):
        return _sanitize_text(value, redactor)
    if isinstance(value, list):
        return [_sanitize_json(item, redactor) for item in value]
    if isinstance(value, dict):
        return {
            _sanitize_text(key, redactor): _sanitize_json(item, redactor)
            for key, item in value.items()
        }
    return value
