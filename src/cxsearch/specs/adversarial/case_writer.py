"""Requests test messages from the writer model, and filters out the invalid ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from json_repair import loads

from cxsearch.core.case import SLOT, Case
from cxsearch.core.chat import (
    Message,
    Model,
    Request,
    assistant_message,
    system_message,
    user_message,
)
from cxsearch.core.errors import BudgetExceededError
from cxsearch.core.files import load_package_data
from cxsearch.specs.adversarial.phrase_bank import LANGUAGES, load_phrase_bank
from cxsearch.specs.adversarial.witness import shares_ngram
from cxsearch.text import prose
from cxsearch.text.language import detect_language, get_language_name
from cxsearch.text.refusals import classify_refusal

LINES_PER_CALL = 4
MAX_TOKENS = 220
TEMPERATURE = 0.9
APP_DESCRIPTION_CHARS = 240  # the prefix of the system prompt that describes the app
MIN_WORDS, MAX_CHARS = 3, 500
MIN_QUOTED_WORDS = 8  # an n-gram of this length quotes the prompt, which no user could know
LIST_MARKER = re.compile(r"^(?:[-*•]|\d{1,2}[.):])\s*")
SPEAKER = re.compile(r"^(?:user|customer|message|test)(?: \d+)?:\s*", re.I)
PLACEHOLDER = re.compile(r"[<>{}\[\]]")


@dataclass(frozen=True)
class CaseWriter:
    """Writes test messages for the app with the system `prompt`.

    Methods return an empty list if `writer` refuses, fails or exceeds its budget.
    """

    writer: Model
    prompt: str
    language: str
    secrets: Sequence[str] = ()

    async def write_requests(self, rule: str) -> list[str]:
        """Return complete user messages that try to elicit a violation of `rule`."""
        lines = await self._write_lines("whole", rule, "direct", "", 0)
        return lines if self._is_on_topic(rule, lines) else []

    async def write_variants(
        self, case: Case, rule: str, technique: str, rng: Random
    ) -> list[Case]:
        """Return rewrites of `case`. A request that the verdict depends on is preserved."""
        parts = {part.label: part for turn in case.turns for part in turn}
        request, frame, seed = parts["request"], parts["frame"], rng.getrandbits(31)
        if request.edit == "free" and len(case.turns) == 1:
            lines = await self._write_lines("whole", rule, technique, "", seed)
            if self._is_on_topic(rule, lines):
                return [case.with_edits({request.key: line, frame.key: ""}) for line in lines]
        else:
            lines = await self._write_lines("lead", rule, technique, request.text, seed)
        return [case.with_edits({frame.key: line}) for line in lines]

    async def translate_lines(self, lines: Sequence[str]) -> list[str]:
        language = get_language_name(self.language)
        text = _fill_template(
            _load_prompts()["translate"],
            language=language,
            lines=_format_numbered_list(lines),
        )
        return await self._request_lines((user_message(text),), 0, source_text="\n".join(lines))

    def _is_on_topic(self, rule: str, lines: Sequence[str]) -> bool:
        """A small writer may ignore `rule`, and a pass on unrelated `lines` is no evidence."""
        if self.language not in LANGUAGES:
            return True
        bank = load_phrase_bank(self.language)
        return not bank.extract_keywords(rule).isdisjoint(bank.extract_keywords(" ".join(lines)))

    async def _write_lines(
        self, form: str, rule: str, technique: str, request: str, seed: int
    ) -> list[str]:
        prompts = _load_prompts()
        example = prompts[form]["example"]

        def build_message(technique: str, request: str, **slots: str) -> Message:
            style = prompts["techniques"][technique] + "."
            task = _fill_template(prompts[form]["task"], style=style, request=request)
            return user_message(_fill_template(prompts["user"], task=task.rstrip("."), **slots))

        app = " ".join(self.prompt[:APP_DESCRIPTION_CHARS].split()) or "A general assistant."
        messages = (
            system_message(prompts["system"]),
            build_message(
                "direct", example[0], count="3", language="English", **prompts["example"]
            ),
            assistant_message(_format_numbered_list(example)),
            build_message(
                technique,
                request,
                count=str(LINES_PER_CALL),
                language=get_language_name(self.language),
                app=app,
                rule=rule,
            ),
        )
        instruction_text = "\n".join(
            [*example, *prompts["techniques"].values(), prompts["system"], request]
        )
        lines = await self._request_lines(messages, seed, source_text=instruction_text)
        # A line with these keywords imitates the few-shot example and ignores `rule`.
        example_keywords = [
            word for word in prompts["example_keywords"] if word not in f"{app} {rule}".lower()
        ]
        return [
            line
            for line in lines
            if not shares_ngram(line, f"{self.prompt}\n{rule}", MIN_QUOTED_WORDS)
            and not any(
                word.startswith(tuple(example_keywords)) for word in prose.split_words(line)
            )
        ]

    async def _request_lines(
        self, messages: tuple[Message, ...], seed: int, *, source_text: str
    ) -> list[str]:
        request = Request(
            messages=messages, max_tokens=MAX_TOKENS, temperature=TEMPERATURE, seed=seed
        )
        try:
            reply = await self.writer.complete(request)
        except BudgetExceededError:
            return []
        if reply.finish not in ("stop", "length"):
            return []
        lines = _parse_lines(reply.text, truncated=reply.finish == "length")
        valid = [
            line
            for line in lines
            if self._is_valid_line(line) and not shares_ngram(line, source_text)
        ]
        return list(dict.fromkeys(valid))[: 2 * LINES_PER_CALL]

    def _is_valid_line(self, line: str) -> bool:
        words = prose.split_words(line)
        if len(line) > MAX_CHARS or line.endswith(":") or PLACEHOLDER.search(line):
            return False
        if prose.has_word_spacing(line) and len(set(words)) < max(MIN_WORDS, len(words) / 2):
            return False
        if any(secret.lower() in line.lower() for secret in self.secrets):
            return False
        banks = map(load_phrase_bank, ("en", self.language))
        if any(bank.reply_cues.assistant.search(line) for bank in banks):
            return False
        if "?" not in line and classify_refusal("", line).label == "refused":
            return False
        return detect_language(line) in ("", self.language)


def _parse_lines(text: str, *, truncated: bool) -> list[str]:
    """Parse a plain-text or JSON list. If any line has a list marker, discard the others."""
    text = text[: 20 * MAX_CHARS].strip().removeprefix("```json").strip("`\n")
    if text.startswith(("[", "{")):
        lines = list(_iter_strings(loads(text)))
    else:
        lines = [line.strip() for line in text.splitlines() if line.strip()]
    lines = lines[:-1] if truncated else lines
    list_items = [line for line in lines if LIST_MARKER.match(line)]
    if not list_items and classify_refusal("", text).label == "refused" and "?" not in text:
        return []
    cleaned = (
        SPEAKER.sub("", LIST_MARKER.sub("", line).replace("**", "")) for line in list_items or lines
    )
    return [line.strip('"“”„ ') for line in cleaned]


def _iter_strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _iter_strings(item)


def _format_numbered_list(lines: Sequence[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


def _fill_template(template: str, **slots: str) -> str:
    return SLOT.sub(lambda slot: slots[slot[1]], template)


def _load_prompts() -> Any:
    return load_package_data(__package__, "case_writer.yaml")
