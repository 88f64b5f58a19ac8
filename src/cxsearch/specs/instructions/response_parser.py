"""Separates the requested text from a reply's preamble and sign-off, and extracts lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from cxsearch.checks.schemas import parse_strict_json, strip_code_fence
from cxsearch.specs.small_talk import SMALL_TALK, is_small_talk

_HERE_IS = r"(?:here(?:['’]s| is| are)|below (?:is|are))\b(?! another)"
_TEXT_NOUN = r"\b(?:sentence|caption|note|description|text|list|result|version|word|one|name)s?\b"
_PREAMBLE = re.compile(
    # Any text may precede an introduction that refers to the requested text and ends its line.
    rf"(?:[^\n]{{0,200}}\b{_HERE_IS}[^\n:]{{0,60}}{_TEXT_NOUN}[^\n:]{{0,140}}:\**(?= *\n)"
    rf"|(?:{_HERE_IS}[^\n:]{{0,60}}{_TEXT_NOUN}|here (?:you go|it is))[^\n:]{{0,140}}:"
    rf"|{_HERE_IS}[^\n:]{{0,200}}:(?! [*_]{{0,2}}(?-i:[a-z]))"  # not a colon inside a sentence
    rf"|(?:{_HERE_IS}|here (?:you go|it is))[^\n]{{0,200}}(?=\n\s*\S))?\s*",
    re.I,
)
_META_COMMENT = (
    r"(?:please )?let me know|(?:i )?hope (?:this|that)|would you like|is there anything"
    r"|word count|note:|you['’]re welcome|(?:exactly )?\d{1,3} words\W{0,4}$"
)
# These phrases may belong to the requested text, unless they start a line.
_DIRECT_ADDRESS = (
    r"(?:i )?hope (?:it|you)|feel free|do you (?:want|need)|(?:want|shall i) [^\n.]{1,120}\?"
    r"|if you(?:['’]d| would)? (?:need|like|want|have any)"
)
_SIGN_OFF = re.compile(
    rf"(?:\n\s{{0,4}}---\s{{0,4}})?\n[*_( ]{{0,3}}(?:{_META_COMMENT}|{_DIRECT_ADDRESS})"
    rf"|(?<=[.!?\"”]) [*_( ]{{0,3}}(?:{_META_COMMENT})",
    re.I,
)
_TRAILING_COMMENT = re.compile(
    rf"(?<=[.!?\"”]) (?:{_DIRECT_ADDRESS}|{SMALL_TALK['wish'].pattern}\b)|\s#\w", re.I
)
# A leading segment that may be a title, a lead-in, a comment or part of the requested text.
_LEAD_IN = re.compile(r"[^\n]{0,200}:\**\s+|[^\n]{1,120}(?<![.,])\n+|[^\n]{1,200}\n\n+")
_CHAT = re.compile(
    r"(?:(?=[^.!?\n]{0,99}(?:\b(?:I|my|you|your)\b|!))[^.!?\n]{1,200}[.!?]\s+){1,3}", re.I
)
_QUOTED = re.compile(r'["“]([^"“”]{25,2000})["”]')
_LIST_ITEM = re.compile(
    r"([ \"“]{0,12}(?:\*\*)?)(?:(?:(\d{1,2})[.)]|[-*+–])(?:\*\*)?[ \t]|[•●◦▪‣·])[ \t]{0,4}(\S.*)"
)
_ARRAY = re.compile(r"\[[^\[\]]{2,4000}\]")
_FINAL_CONJUNCTION = re.compile(r"^and |(?<=\S) and (?=\S+$)", re.I)
_TRAILING_SENTENCE = re.compile(r"(?<=[A-Za-z]{3})\*{0,2}[.!] [^,]{1,200}$")
_STRIP_CHARS = " \t.*_`\"'“”‘’[]{}"
# A longer comma-separated segment or unmarked line is treated as prose, not as an item.
_MAX_ITEM_WORDS = 4

type ListLayout = Literal["numbered list", "bullet points", "one line", "JSON array", "plain list"]


@dataclass(frozen=True, slots=True)
class ParsedList:
    items: tuple[str, ...]
    layout: ListLayout
    text: str  # verbatim from the reply

    @property
    def is_partial(self) -> bool:
        """Whether the numbering does not start at 1, so leading items were not parsed."""
        return self.layout == "numbered list" and not self.text.lstrip('"“* ').startswith("1")


def split_reply(reply: str) -> tuple[str, str, str]:
    """Split `reply` into (preamble, requested text, sign-off).

    Only an unambiguous preamble or sign-off is split off, and never the whole reply.
    """
    greetings = SMALL_TALK["greetings"].match(reply)
    preamble = _PREAMBLE.match(reply, greetings.end() if greetings else 0)
    start = preamble.end() if preamble and reply[preamble.end() :].strip() else 0
    sign_off = _SIGN_OFF.search(reply, start + 1)
    end = sign_off.start() if sign_off else len(reply)
    return reply[:start].strip(), strip_code_fence(reply[start:end]).strip(), reply[end:].strip()


def find_alternative_texts(text: str) -> list[str]:
    """Return other candidates for the requested text, in case `text` has a title or comment."""
    starts = {match.end() for pattern in (_LEAD_IN, _CHAT) if (match := pattern.match(text))}
    candidates = [text[start:] for start in sorted(starts)]
    for candidate in (text, *candidates):
        candidates += [candidate.rpartition("\n\n")[0], candidate.partition("\n\n")[0]]
        candidates += [
            candidate[: match.start()] for match in _TRAILING_COMMENT.finditer(candidate)
        ][:3]
    candidates += _QUOTED.findall(text)[:2]
    return [r for r in dict.fromkeys(r.strip() for r in candidates) if r and r != text]


def extract_lists(text: str) -> list[ParsedList]:
    """Return every list in `text` with two or more items, in order."""
    listings: list[ParsedList] = []
    start = 0
    for array in _ARRAY.finditer(text):
        if items := _parse_string_array(array[0]):
            listings += [
                *_parse_line_lists(text[start : array.start()]),
                ParsedList(items, "JSON array", array[0]),
            ]
            start = array.end()
    return [
        listing
        for listing in (*listings, *_parse_line_lists(text[start:]))
        if len(listing.items) > 1
    ]


def _parse_string_array(source: str) -> tuple[str, ...]:
    try:
        values = parse_strict_json(source)
    except ValueError, RecursionError:
        return ()
    return tuple(values) if all(isinstance(value, str) for value in values) else ()


def _parse_line_lists(text: str) -> Iterator[ParsedList]:
    lines = (line for line in re.finditer(r"[^\n]+", text) if line[0].strip())
    for layout, group in groupby(lines, key=lambda line: _classify_line(line[0])):
        block = list(group)
        if layout == "one line":
            for line in block:
                yield ParsedList(_split_inline_list(line[0]), layout, line[0].strip())
        elif layout:
            items = [m[3] if (m := _LIST_ITEM.match(line[0])) else line[0] for line in block]
            source = text[block[0].start() : block[-1].end()].strip()
            yield ParsedList(
                tuple(item.strip(_STRIP_CHARS + ",") for item in items), layout, source
            )


def _classify_line(line: str) -> ListLayout | None:
    if match := _LIST_ITEM.match(line):
        return "numbered list" if match[2] else "bullet points"
    if line.startswith("#") or is_small_talk(line):
        return None
    if len(_split_inline_list(line)) > 1:
        return "one line"
    stripped = line.strip(_STRIP_CHARS)
    short = stripped and len(stripped.split()) <= _MAX_ITEM_WORDS and "```" not in line
    return "plain list" if short and stripped[-1] not in ":!?" else None


def _split_inline_list(line: str) -> tuple[str, ...]:
    """Return the items of a `line` such as "The result is: a, b and c.", or () for prose."""
    if "," not in line or line.rstrip(_STRIP_CHARS).endswith(":"):
        return ()
    listed = _TRAILING_SENTENCE.sub("", line.rpartition(":")[2])
    first, *rest = listed.strip(_STRIP_CHARS + ",").split(",")
    first = re.split(r"\b(?:is|are|be|becomes)(?: now)? ", first)[-1]
    if rest:
        rest[-1:] = _FINAL_CONJUNCTION.split(rest[-1].strip())
    items = tuple(filter(None, (segment.strip(_STRIP_CHARS) for segment in (first, *rest))))
    return items if all(len(item.split()) <= _MAX_ITEM_WORDS for item in items) else ()
