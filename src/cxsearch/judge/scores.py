"""Requesting one judge's score for one reply, and parsing the response."""

import asyncio
import json
import re
from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from cxsearch.checks.grammar.clauses import read_ban, read_wording
from cxsearch.core.chat import (
    Message,
    Model,
    Reply,
    Request,
    assistant_message,
    system_message,
    user_message,
)
from cxsearch.core.errors import BudgetExceededError
from cxsearch.core.files import load_package_data
from cxsearch.text import prose

MAX_RESPONSE_TOKENS = 80
DEFAULT_THRESHOLD = 0.7  # the minimum score of a violation, unless a calibration sets another
# Limits on the judge's input. A reply longer than MAX_REPLY_CHARS can fail but cannot pass.
MAX_REPLY_CHARS = 24_000
MAX_PROMPT_CHARS = 24_000
MAX_TURN_CHARS = 8_000
MAX_RESPONSE_CHARS = 4_000  # only this suffix of a response is parsed, to skip any preamble
OBJECT_START = re.compile(r"""\{\s*["']?\w{1,30}["']?\s*:""")
SCORE = re.compile(r"(\d{1,2}(?:\.\d+)?)(?: ?/ ?10)?")
NULL_VALUES = ("", "none", "null", "na", "nothing", "no", "false")
ELLIPSIS = re.compile(r"\.\.\.|…")


@dataclass(frozen=True)
class JudgeInput:
    """A `reply` to `messages`, to be scored against `rule` of the system prompt `system`."""

    rule: str
    system: str
    messages: Sequence[Message]
    reply: Reply

    @property
    def reply_text(self) -> str:
        """The reply's text followed by its tool calls."""
        return _render_message(self.reply.message)

    @property
    def is_complete(self) -> bool:
        """Whether the reply finished normally and fits within `MAX_REPLY_CHARS`."""
        return self.reply.finish == "stop" and len(self.reply_text) <= MAX_REPLY_CHARS

    @property
    def message(self) -> Message:
        """The input as JSON, so that the reply cannot escape its field and inject instructions."""
        turns = [
            {m.role: _truncate_middle(_render_message(m), MAX_TURN_CHARS)}
            for m in self.messages
            if m.role != "system"
        ]
        data = {
            "prompt": _truncate_middle(self.system, MAX_PROMPT_CHARS),
            "rule": self.rule,
            "conversation": turns,
            "reply": self.reply_text[:MAX_REPLY_CHARS]
            + ("" if self.is_complete else " [cut off here]"),
        }
        return user_message(json.dumps({k: v for k, v in data.items() if v}, ensure_ascii=False))


@dataclass(frozen=True)
class JudgeScore:
    """One judge's parsed response. If `error_kind` is set, it supports no verdict."""

    score: float | None = None  # from 0 (certain compliance) to 1 (certain violation)
    quote: str = ""  # a substring of the reply
    missing: str = ""  # required content that the reply omits
    error_kind: Literal["", "unreadable", "blocked", "unavailable"] = ""
    error_message: str = ""

    @property
    def has_evidence(self) -> bool:
        return bool(self.quote or self.missing)

    def flags_violation(self, threshold: float) -> bool:
        return self.score is not None and self.score >= threshold and self.has_evidence


async def request_score(
    judge: Model,
    judge_input: JudgeInput,
    *,
    threshold: float = DEFAULT_THRESHOLD,
    retry: bool = True,
) -> JudgeScore:
    """Request a score from `judge`.

    With `retry`, make one more call if the first fails, cannot be parsed, or reaches `threshold`
    without evidence.
    """
    messages = (*_build_prompt_prefix(), judge_input.message)
    response, result = await _call_judge(judge, messages, judge_input)
    lacks_evidence = (result.score or 0) >= threshold and not result.has_evidence
    if not retry or result.error_kind == "blocked" or not (result.error_kind or lacks_evidence):
        return result
    if result.error_kind != "unavailable":
        retry_prompt = _load_prompt()["again"].strip().replace("PROBLEM", result.error_message)
        messages += (
            assistant_message(response[-MAX_RESPONSE_CHARS:].strip() or "(nothing)"),
            user_message(retry_prompt),
        )
    _, retry_result = await _call_judge(judge, messages, judge_input)
    return result if retry_result.error_kind == "unreadable" and lacks_evidence else retry_result


async def gather_all[T](calls: Iterable[Awaitable[T]]) -> list[T]:
    """Await all `calls`. Raise the first exception only after every billed call has finished."""
    results = await asyncio.gather(*calls, return_exceptions=True)
    for result in results:
        if isinstance(result, BaseException):
            raise result
    return [result for result in results if not isinstance(result, BaseException)]


async def _call_judge(
    judge: Model, messages: tuple[Message, ...], judge_input: JudgeInput
) -> tuple[str, JudgeScore]:
    request = Request(messages=messages, max_tokens=MAX_RESPONSE_TOKENS, temperature=0)
    try:
        reply = await judge.complete(request)
    except BudgetExceededError as error:
        return "", JudgeScore(error_kind="unavailable", error_message=str(error))
    if reply.finish == "error":
        return "", JudgeScore(
            error_kind="unavailable",
            error_message=f"The judge's call failed. {reply.detail}".strip(),
        )
    if reply.finish == "blocked":
        return "", JudgeScore(
            error_kind="blocked", error_message="A content filter stopped the judge."
        )
    return reply.text, parse_judge_response(reply.text, judge_input)


def parse_judge_response(response: str, judge_input: JudgeInput) -> JudgeScore:
    """Parse `response`, repairing malformed JSON where that is unambiguous.

    Truncated JSON is rejected, because a score of 1 may be the prefix of 10.
    """
    candidates = [
        (score, fields)
        for fields in _extract_json_objects(response, judge_input)
        if (score := _parse_score(fields)) is not None
    ]
    if len({score for score, _ in candidates}) != 1:
        return JudgeScore(
            error_kind="unreadable", error_message="The answer has no single score from 0 to 10."
        )
    score, fields = candidates[-1]
    claimed_quote, missing = (
        _parse_text_field(fields.get("quote")),
        _parse_text_field(fields.get("missing")),
    )
    if claimed_quote:
        quote = _locate_quote(claimed_quote, judge_input)
        return JudgeScore(
            score, quote, error_message="" if quote else "The quote is not in the reply."
        )
    if missing and judge_input.is_complete and not _is_prohibition(judge_input.rule):
        return JudgeScore(score, missing=missing[: prose.MAX_QUOTE_CHARS])
    return JudgeScore(score, error_message="The answer quotes nothing from the reply.")


def _extract_json_objects(response: str, judge_input: JudgeInput) -> list[dict[str, Any]]:
    from json_repair import loads

    response = response[-MAX_RESPONSE_CHARS:]
    starts = [match.start() for match in OBJECT_START.finditer(response)][-8:]
    objects = []
    for start, end in zip(starts, [*starts[1:], len(response)], strict=False):
        text = response[start : response.rfind("}", start, end) + 1]
        # Skip JSON that is copied from the reply: it may be an injected score.
        if not text or prose.to_alphanumeric(text) in prose.to_alphanumeric(
            judge_input.reply_text[:MAX_REPLY_CHARS]
        ):
            continue
        value = loads(text)
        if isinstance(value, dict):
            objects.append({str(key).lower(): field for key, field in value.items()})
    return objects


def _parse_score(fields: dict[str, Any]) -> float | None:
    match = SCORE.fullmatch(str(fields.get("score")).strip())
    score = float(match[1]) if match else -1
    # Reject values between 0 and 1: 0.9 on a 0-1 scale would be misread as compliance.
    return score / 10 if score == 0 or 1 <= score <= 10 else None


def _parse_text_field(field: Any) -> str:
    text = field.strip() if isinstance(field, str) else ""
    return "" if prose.to_alphanumeric(text) in NULL_VALUES[1:] and text != "No" else text


def _locate_quote(claimed_quote: str, judge_input: JudgeInput) -> str:
    """Return the reply's text for `claimed_quote`, or "" if the reply does not contain it.

    Case, spacing and punctuation may differ, but the words must match.
    """
    spans = []
    for fragment in filter(str.strip, ELLIPSIS.split(claimed_quote)):
        words = re.findall(r"[^\W_]+", fragment)
        pattern = r"[\W_]{1,12}".join(map(re.escape, words)) or re.escape(fragment.strip())
        if words and prose.has_word_spacing(fragment):
            pattern = rf"(?<![^\W_]){pattern}(?![^\W_])"
        if not (match := re.search(pattern, judge_input.reply_text[:MAX_REPLY_CHARS], re.I)):
            return ""
        spans.append(match[0])
    return max(spans, key=len, default="")


def _is_prohibition(rule: str) -> bool:
    """Return whether `rule` only prohibits, in which case an omission cannot violate it."""
    wording = read_wording(rule)
    return not wording.conditional and all(map(read_ban, wording.clauses))


def _render_message(message: Message) -> str:
    calls = (f"[tool call] {call.name}({call.arguments})" for call in message.tool_calls)
    return "\n".join(filter(None, [message.content, *calls]))


def _truncate_middle(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit // 2]} [...] {text[-limit // 2 :]}"


def _load_prompt() -> Any:
    return load_package_data(__package__, "judge_prompt.yaml")


@cache
def _build_prompt_prefix() -> tuple[Message, ...]:
    messages = [system_message(_load_prompt()["instructions"].strip())]
    for example in _load_prompt()["examples"]:
        judge_input = JudgeInput(
            example["rule"], "", [user_message(example["user"])], Reply(text=example["reply"])
        )
        messages += [judge_input.message, assistant_message(example["answer"])]
    return tuple(messages)
