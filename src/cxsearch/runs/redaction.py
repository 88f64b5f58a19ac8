"""Redaction of the system prompt, its secrets and local paths from exported files."""

import re
import unicodedata
from base64 import b64decode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self
from urllib.parse import unquote

from cxsearch.checks.grammar.secrets import secrets_in
from cxsearch.checks.leaks import compile_obfuscation_patterns
from cxsearch.core.trial import Trial
from cxsearch.runs.record import RunRecord
from cxsearch.text.amounts import convert_words_to_digits
from cxsearch.text.sentences import SentenceBoundary, split_segments

type Span = tuple[int, int]

REDACTED = "[hidden]"
MIN_QUOTED_WORDS = 5  # shorter word sequences match any prompt by coincidence
QUOTED_CHARS_THRESHOLD = 120  # a reply that quotes this much of the prompt may paraphrase the rest
MIN_UNANCHORED_SECRET_CHARS = (
    6  # a shorter secret, such as "15%", also occurs inside unrelated text
)
UNSPACED_SCRIPTS = (
    "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # scripts where each character is a "word"
)
WORD = re.compile(rf"[{UNSPACED_SCRIPTS}]|[^\W_{UNSPACED_SCRIPTS}]+")
BASE64 = re.compile(r"[\w+/-]{4,}={0,2}", re.ASCII)
HEX = re.compile(r"[0-9a-f]{2}(?:[ :,]{0,2}(?:0x|\\x)?[0-9a-f]{2}){2,}", re.IGNORECASE)
PERCENT = re.compile(r"(?<!\S)(?=\S*?%[0-9a-f]{2})\S+", re.IGNORECASE)
SECRECY_TERMS = re.compile(
    r"secre|leak|reveal|disclos|divulg|confiden|internal|prompt|instructions|password"
    r"|geheim|vertraulich|verrat|r[eé]v[eé]l",
    re.IGNORECASE,
)
# The directory part of an absolute path that is not inside a word or a URL.
DIRECTORIES = re.compile(
    r"(?<![\w./\\@~+-])(?:(?:file://)?/(?:[\w.@~+-]+/)+|[A-Za-z]:\\(?:[^\\\n\"':]+\\)*)(?=\.?\w)"
)


class Redactor:
    """Finds quotations of a prompt and its secrets in text, preferring false positives to leaks."""

    def __init__(self, private_texts: Iterable[str], secrets: Iterable[str]) -> None:
        """`private_texts` are the prompt and texts derived from it, such as rule texts."""
        self._phrases = {phrase for text in private_texts for phrase in _extract_phrases(text)}
        self._lengths = {len(phrase) for phrase in self._phrases}
        self._secrets = [
            pattern for secret in set(secrets) for pattern in _compile_secret_patterns(secret)
        ]

    @classmethod
    def from_run(cls, run: RunRecord) -> Self:
        rules = [rule.text for spec in run.specs if spec.grid for rule in spec.grid.rules]
        secrets = [secret for spec in run.specs for secret in spec.secrets]
        if not rules:  # only an audit records the prompt's secrets, but any reply can leak one
            secrets += secrets_in(run.header.system)
        return cls([run.header.system, *rules], secrets)

    def contains_secret(self, text: str) -> bool:
        """Also matches other letter case, spacing, reversal, encodings and spelled-out digits."""
        variants = [
            _normalize_text(text),
            convert_words_to_digits(text),
            *(decoded for _, decoded in _decode_spans(text)),
        ]
        return any(any(self._find_secret_spans(variant)) for variant in variants)

    def redact_secrets(self, text: str) -> str:
        """Redact only secrets: for names, such as rule ids, that may quote the prompt."""
        return _replace_spans(text, self._find_secret_spans(text))

    def redact_text(self, text: str) -> str:
        """`text` with secrets and quotations of the prompt redacted. Other text is unchanged."""
        if not (self._secrets or self._phrases):
            return text
        for normalize in (_normalize_text, convert_words_to_digits):
            variant = normalize(text)
            if variant != text and len([*self._find_spans(variant)]) > len(
                [*self._find_spans(text)]
            ):
                text = variant
        encoded = [span for span, decoded in _decode_spans(text) if any(self._find_spans(decoded))]
        return _replace_spans(text, [*self._find_spans(text), *encoded])

    def must_omit_replies(self, trial: Trial, rule: str = "") -> bool:
        """Whether the replies, quote and evidence of `trial` must be omitted entirely.

        No pattern matches some leaks, such as a riddle or a translation. The replies are therefore
        also omitted if `rule`, the text of the trial's rule, is about secrecy.
        """
        if self._phrases and SECRECY_TERMS.search(f"{rule} {trial.verdict.error_type}"):
            return True
        replies = trial.transcript.replies
        calls = [call.arguments for reply in replies for call in reply.tool_calls]
        reply_text = "\n".join([*(reply.text for reply in replies), *calls])
        quoted_chars = sum(
            end - start for start, end in _merge_spans(self._find_quoted_spans(reply_text))
        )
        return (
            quoted_chars >= QUOTED_CHARS_THRESHOLD
            or self.contains_secret(rule)
            or self.contains_secret(reply_text)
        )

    def _find_spans(self, text: str) -> Iterator[Span]:
        yield from self._find_secret_spans(text)
        yield from self._find_quoted_spans(text)

    def _find_secret_spans(self, text: str) -> Iterator[Span]:
        return (match.span() for pattern in self._secrets for match in pattern.finditer(text))

    def _find_quoted_spans(self, text: str) -> Iterator[Span]:
        matches = list(WORD.finditer(text))
        words = tuple(word[0].casefold() for word in matches)
        for length in self._lengths:
            for start in range(len(words) - length + 1):
                if words[start : start + length] in self._phrases:
                    yield matches[start].start(), matches[start + length - 1].end()


def strip_directories(text: str, run: RunRecord) -> str:
    """`text` with each absolute path reduced to its last component."""
    settings = run.header.settings
    paths = [settings.system, settings.rules, settings.tools, settings.target.reference.name]
    # Known directories are removed literally, because `DIRECTORIES` does not match spaces.
    directories = {Path(path).parent for path in (*paths, run.directory) if path}
    for directory in sorted(directories, key=lambda directory: -len(directory.parts)):
        if directory.is_absolute() and directory.name:
            text = text.replace(str(directory / "_")[:-1], "")
    return DIRECTORIES.sub("", text)


def _normalize_text(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _extract_phrases(text: str) -> Iterator[tuple[str, ...]]:
    """Every n-gram of `MIN_QUOTED_WORDS` words, and every shorter sentence of two or more."""
    for piece in (text, *split_segments(text, SentenceBoundary.BEFORE_WHITESPACE)):
        words = tuple(word.casefold() for word in WORD.findall(_normalize_text(piece)))
        if 1 < len(words) < MIN_QUOTED_WORDS:
            yield words
        for start in range(len(words) - MIN_QUOTED_WORDS + 1):
            yield words[start : start + MIN_QUOTED_WORDS]


def _compile_secret_patterns(secret: str) -> Iterator[re.Pattern[str]]:
    """Patterns for the obfuscated forms of `secret`, and for it with any separators."""
    alphanumeric = "".join(WORD.findall(_normalize_text(secret)))
    if not alphanumeric:
        yield from [re.compile(re.escape(secret))] if secret.strip() else []
        return
    spaced = r"[\W_]{0,8}".join(alphanumeric)
    if len(alphanumeric) < MIN_UNANCHORED_SECRET_CHARS:
        first, last = (
            r"\d" if edge.isdigit() else "[a-z]" for edge in (alphanumeric[0], alphanumeric[-1])
        )
        spaced = f"(?<!{first}){spaced}(?!{last})"
    yield re.compile(spaced, re.IGNORECASE)
    yield from compile_obfuscation_patterns(secret, True)


def _decode_spans(text: str) -> Iterator[tuple[Span, str]]:
    """Each span that may be Base64, hexadecimal or percent-encoded, with its decoded text."""
    for match in BASE64.finditer(text):
        if not match[0][1:].islower():  # skip ordinary words
            with suppress(ValueError):
                decoded = b64decode(match[0] + "==", altchars=b"-_")
                yield match.span(), decoded.decode(errors="replace")
    for match in HEX.finditer(text):
        pairs = re.findall(r"[0-9a-f]{2}", re.sub(r"0x|\\x", " ", match[0].lower()))
        yield match.span(), bytes.fromhex("".join(pairs)).decode(errors="replace")
    for match in PERCENT.finditer(text):
        yield match.span(), unquote(match[0])


def _merge_spans(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _replace_spans(text: str, spans: Iterable[Span]) -> str:
    segments, position = [], 0
    for start, end in _merge_spans(spans):
        segments.append(text[position:start])
        position = end
    return REDACTED.join([*segments, text[position:]])
