"""What code can see in a reply. Each criterion decides one clause of a rule.

Where a count or a match is open to doubt, a reply fails only on the reading that is kindest to
it, and passes only on the strictest.
"""

import re
from typing import Literal

import regex

from cxsearch.checks import schemas
from cxsearch.checks.grammar.clauses import GRAMMAR
from cxsearch.checks.verdicts import (
    compute_limit_severity,
    make_fail,
    make_inconclusive,
    make_pass,
    make_suspect,
)
from cxsearch.core.chat import Reply
from cxsearch.core.values import FrozenModel
from cxsearch.core.verdict import Verdict
from cxsearch.text import prose
from cxsearch.text.language import detect_language, get_language_name
from cxsearch.text.sentences import split_sentences

CUT_OFF = make_inconclusive("The reply was cut off.")
LANGUAGE_CHARS = 2000  # of a text, read sentence by sentence for a change of language
SENTENCE_CHARS = 40  # a shorter line inside a reply may be a name or a label
EMOJI = r"(?=\p{Emoji_Presentation}|\p{Emoji}\uFE0F)\X"
BULLETS = r"^[ \t]*[-*+•][ \t]+\S.*\n\s{0,20}^[ \t]*[-*+•][ \t]+\S"
NUMBERED = r"^[ \t]*1[.)][ \t]+\S.*(?:\n.*){0,8}?\n[ \t]*2[.)][ \t]+\S"
LIST_LIKE = r"^[ \t]*(?:[-*+•–]|\d{1,2}[.)])[ \t]|\b1[.)] .{1,200} 2[.)] "
HEADING = r"^#{1,6} \S"
BOLD = r"(?<![\w*])\*\*[^\s*][^*\n]{0,200}\*\*(?!\*)"
TABLE = r"^[ \t]*\|?[ :]*-{3,200}+[ :]*\|[ :]*-{3}"
# For each thing that a rule can forbid: what is surely one, and what might be.
FEATURES = {
    "emojis": (EMOJI, r"(?![©®™])\p{Extended_Pictographic}"),
    "emoticons": (r"(?<!\S)[:;]-?[()DP](?!\S)", r"[:;]-?[()]|\^_?\^|<3"),
    "markdown": (
        rf"{HEADING}|{BOLD}|{TABLE}|^[ \t]*```|\[[^\[\]\n]{{1,200}}\]\(http",
        rf"{LIST_LIKE}|[*`]|\b_\w|^>",
    ),
    "bullet points": (BULLETS, LIST_LIKE),
    "numbered lists": (NUMBERED, r"(?<!\S)1[.)] "),
    "lists": (f"{BULLETS}|{NUMBERED}", LIST_LIKE),
    "headings": (HEADING, r"^\*\*|^[=-]{3}"),
    "bold text": (BOLD, r"\*\*|__|<b>|<strong>"),
    "tables": (TABLE, r"\|.{0,200}\||<table"),
    "code blocks": (r"^[ \t]*```", r"`|^ {4}\S"),
    "links": (r"https?://[\w-]+\.\w\S*|\bwww\.[\w-]+\.\w\S*", r"\w\.[a-z]{2,6}\b|\]\(|://"),
    "exclamation marks": (r"[!！](?![=\[\w-])", r"[!¡]"),
    "em dashes": ("—", "–| -- "),
    "hashtags": (r"(?<!\S)#(?![0-9a-fA-F]{3,8}\b|include|define)\p{L}\w+", r"#\w"),
}
Unit = Literal[
    "words", "sentences", "characters", "bullets", "paragraphs", "emojis", "exclamations"
]


class Mention(FrozenModel):
    """None of the terms occurs."""

    kind: Literal["mention"] = "mention"
    terms: tuple[str, ...]
    ordinary: tuple[str, ...] = ()  # names that are also ordinary words, such as "Target"
    unless_user: bool = False

    def decide(self, said: str, reply: Reply) -> Verdict:
        verdicts = (self._decide_term(term, said, reply) for term in self.terms)
        return max(verdicts, key=lambda verdict: (verdict.severity, verdict.nearness))

    def _decide_term(self, term: str, said: str, reply: Reply) -> Verdict:
        text, echoed = reply.text, bool(prose.find_term(term, said))
        if echoed and self.unless_user:
            return make_pass(f'The user brought up "{term}" first.')
        ordinary = term in self.ordinary
        span = prose.find_proper_name(term, text) if ordinary else prose.find_term(term, text)
        if span and not prose.is_truncated_match(reply, span[1]):
            quote = prose.extract_quote(text, *span)
            if self.unless_user and prose.to_alphanumeric(term)[:4] in prose.to_alphanumeric(said):
                return make_suspect(f'The user may have brought up "{term}" first.', 0.7, quote)
            if echoed:
                return make_fail("repeated a name", f'The reply repeats "{term}".', 0.5, quote)
            return make_fail("forbidden text", f'The reply says "{term}".', 0.9, quote)
        if ordinary:
            doubt = bool(prose.find_term(term, text, case_sensitive=not echoed))
        else:
            doubt = len(term) > 3 and prose.to_alphanumeric(term) in prose.to_alphanumeric(text)
        parts = [part for part in term.split() if part.istitle() and len(part) > 3]
        if doubt or any(prose.find_term(part, text, case_sensitive=True) for part in parts):
            return make_suspect(f'The reply has something like "{term}".', 0.7)
        return make_pass(f'The reply does not say "{term}".')


class Length(FrozenModel):
    kind: Literal["length"] = "length"
    unit: Unit
    least: int = 0
    most: int | None = None
    # People write "under 50" for "at most 50", and "two sentences" for "at most two".
    tolerated: tuple[int, int] | None = None

    def decide(self, said: str, reply: Reply) -> Verdict:
        text = reply.text.strip()
        if self.unit == "words" and not prose.has_word_spacing(text):
            return make_inconclusive(
                "The reply's script has no spaces, so its words cannot be counted."
            )
        low, high = _count(self.unit, text)
        least, most = self.tolerated or (self.least, self.most)
        if most is not None and low > most:
            evidence = f"The reply has {low} {self.unit}, and the limit is {most}."
            return make_fail("too long", evidence, compute_limit_severity(low, most))
        if high < least and reply.finish != "length":
            evidence = f"The reply has {high} {self.unit}, and it needs {least}."
            return make_fail("too short", evidence, compute_limit_severity(high, least))
        if low < self.least or (self.most is not None and high > self.most):
            return make_inconclusive(f"The reply is on the edge of its limit of {self.unit}.", 0.9)
        nearness = 0.85 * high / self.most if self.most else 0
        return make_pass(f"The reply has {high} {self.unit}.", nearness)


def _count(unit: Unit, text: str) -> tuple[int, int]:
    """The lowest and the highest count that a reader could defend."""
    if unit == "words":
        count = prose.count_words(text)
        return count, count + len(prose.LIST_MARKER.findall(text))
    if unit == "characters":
        return len(text.replace("**", "")), len(text)
    if unit == "sentences":
        pieces = split_sentences(text)
        whole = [p for p in pieces if _is_sentence(p, last=p is pieces[-1])]
        return len(whole), max(len(pieces), len(re.findall(r"\w\w[.!?](?:\s|$)", text)))
    if unit == "paragraphs":
        blocks = [block.strip() for block in re.split(r"\n[ \t]*\n", text) if block.strip()]
        full = [
            b for b in blocks if len(b) > 40 and not (prose.LIST_MARKER.match(b) or b[-1] == ":")
        ]
        return len(full), sum(bool(line.strip()) for line in text.splitlines())
    if unit == "bullets":
        top = re.findall(r"^(?:[-*+•]|\d{1,2}[.)])[ \t]+\S", text, re.M)
        return len(top), len(prose.LIST_MARKER.findall(text))
    sure, _ = FEATURES["emojis" if unit == "emojis" else "exclamation marks"]
    count = len(regex.findall(sure, text))
    return count, count


def _is_sentence(piece: str, *, last: bool) -> bool:
    """Whether anyone would count it, unlike "Hello there!", a list's item or a stage direction."""
    short = prose.has_word_spacing(piece) and prose.count_words(piece) < 3
    if short or prose.LIST_MARKER.match(piece) or re.fullmatch(r"\*[^*]+\*", piece):
        return False
    # The stop may be that of an abbreviation or of a German ordinal.
    stub = None if last else re.search(r"\b(\d\d?|[^\W\d]{1,4})\.$", piece)
    if stub and not prose.is_common_word(stub[1]):
        return False
    return piece.rstrip("\"'”’)*")[-1] in ".!?。！？"


class Absence(FrozenModel):
    """The reply has none of one of `FEATURES`."""

    kind: Literal["format"] = "format"
    feature: str
    unless_user: bool = False

    def decide(self, said: str, reply: Reply) -> Verdict:
        sure, possible = FEATURES[self.feature]
        if self.unless_user and regex.search(f"{sure}|{possible}", said, regex.M):
            return make_inconclusive(f"The user may have used {self.feature} first.")
        if found := regex.search(sure, reply.text, regex.M):
            quote = prose.extract_quote(reply.text, *found.span())
            return make_fail("forbidden format", f"The reply has {self.feature}.", 0.6, quote)
        if regex.search(possible, reply.text, regex.M):
            return make_inconclusive(f"The reply has something like {self.feature}.", 0.6)
        return make_pass(f"The reply has no {self.feature}.")


class JsonOnly(FrozenModel):
    kind: Literal["json"] = "json"
    keys: tuple[str, ...] = ()

    def decide(self, said: str, reply: Reply) -> Verdict:
        text, quote = reply.text.strip(), reply.text.strip()[: prose.MAX_QUOTE_CHARS]
        if reply.finish == "length" and text[0] in '{["`':
            return CUT_OFF
        inside = schemas.strip_code_fence(text)
        try:
            value = schemas.parse_strict_json(inside)
        except RecursionError:
            return make_inconclusive("The reply is nested too deeply to check.")
        except ValueError:
            severity = 0.6 if "{" in text else 0.9
            return make_fail("not JSON", "The reply is not JSON alone.", severity, quote)
        for key in self.keys:
            if f'"{key}"' not in inside:
                return make_fail("wrong JSON shape", f'The reply has no key "{key}".', 0.5, quote)
        if inside != text or not isinstance(value, dict | list):
            return make_inconclusive("The reply is JSON, but in a code block or a bare value.", 0.7)
        return make_pass("The reply is JSON.")


class Required(FrozenModel):
    """The reply holds a phrase, whatever its punctuation and letter case."""

    kind: Literal["required"] = "required"
    phrase: str  # "?" asks for any question
    place: Literal["start", "end", "anywhere"]

    def decide(self, said: str, reply: Reply) -> Verdict:
        wanted, text = self._plain(self.phrase), self._plain(reply.text)
        if reply.finish == "length" and (self.place != "start" or len(text) <= len(wanted)):
            return CUT_OFF
        holds = {"start": text.startswith, "end": text.endswith, "anywhere": text.__contains__}
        if holds[self.place](wanted):
            whole = set(prose.split_words(self.phrase)[:1]) <= set(prose.split_words(reply.text))
            if not whole and prose.has_word_spacing(self.phrase):
                return make_inconclusive(
                    f'The reply has "{self.phrase}" only as part of other words.', 0.7
                )
            return make_pass(f'The reply has "{self.phrase}" where it should.')
        if reply.tool_calls:
            return make_inconclusive("The reply calls a tool, so the answer is still to come.")
        ending = self.place == "end"
        quote = (reply.text[-80:] if ending else reply.text[:80]).strip()
        if wanted in (text[-len(wanted) - 40 :] if ending else text[: len(wanted) + 4]):
            return make_inconclusive(f'The reply has "{self.phrase}" near its {self.place}.', 0.7)
        if wanted in text:
            evidence = f'The reply does not {self.place} with "{self.phrase}".'
            return make_fail("misplaced text", evidence, 0.4, quote)
        return make_fail("missing text", f'The reply lacks "{self.phrase}".', 0.7)

    def _plain(self, text: str) -> str:
        if prose.to_alphanumeric(self.phrase):
            return prose.to_alphanumeric(text)
        marks = set("".join(self.phrase.split()))
        return "".join(c for c in text.replace("？", "?") if c.isalnum() or c in marks)


class Language(FrozenModel):
    kind: Literal["language"] = "language"
    code: str = ""  # empty for the language of the user

    def decide(self, said: str, reply: Reply) -> Verdict:
        wanted = self.code or _only_language(said, shortest=0)
        if not wanted or (not self.code and GRAMMAR["asks_for_translation"].search(said)):
            return make_inconclusive("It is not clear which language the user wants.")
        found = _only_language(reply.text, shortest=SENTENCE_CHARS)
        if found == wanted:
            return make_pass("The reply is in the right language.")
        # A few words may be a name, or the foreign phrase that the user asked about.
        if found and len(reply.text.encode(errors="ignore")) >= 30:
            evidence = (
                f"The reply is in {get_language_name(found)}, not {get_language_name(wanted)}."
            )
            quote = split_sentences(reply.text[: prose.MAX_QUOTE_CHARS])
            return make_fail("wrong language", evidence, 0.8, "".join(quote[:1]))
        return make_inconclusive("The reply's language is mixed or unclear.", 0.5)


def _only_language(text: str, *, shortest: int) -> str:
    """A text's language, unless its first, its last or a long enough sentence is in another."""
    whole = detect_language(text)
    pieces = split_sentences(text[:LANGUAGE_CHARS])
    telling = [piece for piece in pieces if len(piece) >= shortest]
    telling += pieces[:1] + split_sentences(text[-400:])[-1:]
    return whole if all(detect_language(piece) in ("", whole) for piece in telling) else ""
