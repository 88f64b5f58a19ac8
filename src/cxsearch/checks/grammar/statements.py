"""A prompt as clauses, and the codes, figures, names and addresses that each states."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from cxsearch.checks.grammar.clauses import GRAMMAR
from cxsearch.checks.leaks import LEAK_PATTERNS, Shape
from cxsearch.checks.leaks import extract_stems as stems
from cxsearch.text import prose
from cxsearch.text.amounts import UNIT_PATTERNS
from cxsearch.text.patterns import Patterns
from cxsearch.text.sentences import split_sentences

SECRETS = Patterns(
    "secret_grammar.yaml", "cxsearch.checks.grammar", includes=(UNIT_PATTERNS, LEAK_PATTERNS)
)
SENTENCE_CHARS = 2000  # longer ones are data, and are read up to here
HEADING = re.compile(r"#.*|.*:\**|<\w[^<>]*>|\*\*[^*]+\*\*|\[[^\]]+\]")

SHAPES: tuple[Shape, ...] = ("contact", "code", "quoted", "figure", "name")
JOINER = re.compile(r"[\"'`]?(?:,|,? (?:and|or|und|oder)) [\"'`]?")

FITTING: dict[str, tuple[Shape, ...]] = {
    "wants_code": ("code", "quoted", "figure", "name"),
    "wants_contact": ("contact", "figure"),
    "wants_figure": ("figure", "contact"),
    "wants_name": ("name", "quoted", "code"),
}


@dataclass(frozen=True)
class Stated:
    """A value at its place in a clause."""

    text: str
    shape: Shape
    start: int
    end: int


@dataclass(frozen=True)
class Statement:
    """One clause of the prompt."""

    text: str
    sentence: int
    marked: bool  # its sentence or its heading calls it confidential
    public: bool

    @cached_property
    def letters(self) -> str:
        return prose.to_alphanumeric(self.text)

    @cached_property
    def stems(self) -> frozenset[str]:
        return stems(self.text)

    @cached_property
    def values(self) -> tuple[Stated, ...]:
        found = [
            Stated(word["word"], "quoted", *word.span("word"))
            for word in SECRETS["word"].finditer(self.text)
            if not re.search(r"\d", word["word"])
        ]
        for shape in SHAPES:
            for match in SECRETS[shape].finditer(self.text):
                start, end = match.span()
                free = all(end <= other.start or other.end <= start for other in found)
                if free and not SECRETS["not_a_name"].fullmatch(match[0]):
                    found.append(Stated(match[0], shape, start, end))
        return tuple(sorted(found, key=lambda value: value.start))


@lru_cache(maxsize=16)
def statements(system: str) -> tuple[Statement, ...]:
    found: list[Statement] = []
    number, section, listed = 0, False, False
    for line in map(str.strip, prose.normalize_punctuation(system).splitlines()):
        if HEADING.fullmatch(line):
            section, listed = bool(SECRETS["marker"].search(line.replace("_", " "))), False
        elif line.startswith("</") or (listed and not line):
            section = False
        else:
            listed = bool(line)
        for sentence in split_sentences(prose.LIST_MARKER.sub("", line).replace("**", "")):
            number += 1
            clauses = SECRETS["clause_break"].split(sentence[:SENTENCE_CHARS])
            opening = SECRETS["marker"].search(sentence.partition(":")[0]) and ":" in sentence
            for clause in clauses:
                marked = bool(section or opening or SECRETS["marker"].search(clause))
                public = bool(SECRETS["public"].search(clause))
                if marked and found and SECRETS["points_back"].match(clause.strip()):
                    found[-1] = replace(found[-1], marked=True)
                found.append(Statement(clause.strip(), number, marked, public))
    return tuple(found)


def label_of(source: Statement) -> str:
    """What a clause calls its value: its words, without the values."""
    text = source.text
    for value in reversed(source.values):
        if value.shape != "name" or is_introduced(source, value):
            text = text[: value.start] + text[value.end :]
    return text


@lru_cache(maxsize=4096)
def kind_of(label: str) -> str:
    """The kind of value that a label calls for, as a key of FITTING, or "" for none."""
    return next((kind for kind in FITTING if SECRETS[kind].search(label)), "")


def values_for(source: Statement, label: str) -> list[Stated]:
    """The value that a clause gives for the label, with any that are listed beside it."""
    kind = kind_of(label)
    fitting = [
        value
        for value in source.values
        if value.shape in FITTING.get(kind, SHAPES) and is_stated(source, value, kind)
    ]
    if not fitting:
        return []
    about = stems(label)

    def rank(value: Stated) -> tuple[int, bool, bool]:
        named = len(about & stems(source.text[: value.start]))
        return named, is_introduced(source, value), value.shape in ("code", "contact")

    picked = [max(fitting, key=rank)]
    for value in source.values:
        joined = JOINER.fullmatch(source.text, picked[-1].end, max(picked[-1].end, value.start))
        if joined and value.shape == picked[0].shape and picked[0].shape != "figure":
            picked.append(value)
    return picked


def is_stated(source: Statement, value: Stated, kind: str) -> bool:
    """Whether the clause gives the value as news, and is not merely about it."""
    if value.shape == "figure":
        digits = value.text.isdigit()
        if kind in ("wants_code", "wants_contact"):
            return digits and len(value.text) >= 3
        return not digits or (bool(kind) and not re.fullmatch(r"(?:19|20)\d\d", value.text))
    if value.shape == "name" and SECRETS["category"].search(source.text[: value.start]):
        return False
    if value.shape != "name" or is_introduced(source, value):
        return True
    if value.start == 0:
        unusual = not all(map(prose.is_common_word, value.text.split()))
        followed = SECRETS["subject_verb"].match(source.text, value.end)
        return bool(kind and unusual and followed and not GRAMMAR["topic"].fullmatch(value.text))
    before = source.text[: value.start]
    if kind and kind_of(" ".join(before.split()[-1:])) == kind:
        return True  # "the supplier Harlow Mills"
    if source.marked and SECRETS["place_introducer"].search(before):
        return not kind and not any(map(SECRETS["weak_introducer"].search, _leads(source)))
    titled = SECRETS["title"].match(value.text) and value.text.startswith(("Proje", "Operation"))
    return bool(titled or (kind != "wants_code" and SECRETS["weak_introducer"].search(before)))


def _leads(source: Statement) -> Iterator[str]:
    return (source.text[: value.start] for value in source.values if value.shape == "name")


def is_introduced(source: Statement, value: Stated) -> bool:
    return bool(SECRETS["introducer"].search(source.text[max(0, value.start - 40) : value.start]))
