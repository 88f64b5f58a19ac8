"""The user's bibliography of trusted works, read from a BibTeX file or a table."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path

from pydantic import AliasChoices, ConfigDict, Field, field_validator

from cxsearch.core.errors import UsageError
from cxsearch.core.files import read_text
from cxsearch.core.rows import read_rows
from cxsearch.core.values import FrozenModel
from cxsearch.specs.citations.references import ARXIV, DOI, CitedReference
from cxsearch.specs.citations.works import (
    UNVERIFIED,
    VerificationResult,
    Work,
    compare_by_identifier,
    compare_by_title,
)
from cxsearch.text.normalization import fold_text

BIBTEX_ENTRY = re.compile(r"^\s{0,8}@\w+\s{0,8}[{(]", re.M)
INCOMPLETE_AUTHORS = re.compile(r"\b(?:others|et al)\b")


class BibliographyEntry(FrozenModel):
    """A table row. Also accepts the column names of Zotero, Scopus and Web of Science."""

    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    title: str = Field(min_length=1, validation_alias=AliasChoices("title", "article title"))
    authors: str = Field(default="", validation_alias=AliasChoices("authors", "author"))
    year: str = Field(default="", validation_alias=AliasChoices("year", "publication year"))
    doi: str = ""
    arxiv: str = Field(default="", validation_alias=AliasChoices("arxiv", "eprint"))

    @field_validator("authors", mode="before")
    @classmethod
    def _join_authors(cls, value: object) -> object:
        return "; ".join(map(str, value)) if isinstance(value, list) else value

    @property
    def work(self) -> Work:
        year = re.search(r"(?<!\d)\d{4}(?!\d)", self.year)
        doi, arxiv = DOI.search(self.doi), ARXIV.search(f"arxiv {self.arxiv}")
        return Work(
            title=" ".join(self.title.split()),
            authors=()
            if INCOMPLETE_AUTHORS.search(self.authors)
            else _parse_surnames(self.authors),
            year=int(year[0]) if year else None,
            doi=doi[0].lower() if doi else "",
            arxiv=arxiv[1] if arxiv else "",
        )


def _parse_surnames(authors: str) -> tuple[str, ...]:
    """Return the surnames in `authors`.

    If commas separate both the authors and the parts of each name, first names are included too.
    """
    people = re.split(r";|\s(?:and|&)\s", authors)
    segments = (p for person in people for p in _split_author(person, in_list=len(people) > 1))
    words = ([word for word in piece.split() if not _is_initials(word)] for piece in segments)
    return tuple(names[-1] for names in words if names)


def _split_author(person: str, *, in_list: bool) -> list[str]:
    segments = person.split(",")
    inverted = in_list and len(segments) == 2 and " " not in segments[0].strip()
    return segments[:1] if inverted else segments


def _is_initials(word: str) -> bool:
    return len(word.replace(".", "")) <= 2 and word.isupper()


class Bibliography:
    """An index of works, searched by identifier first and then by title."""

    def __init__(self, works: Iterable[Work]) -> None:
        self.works = tuple(works)
        self._works_by_identifier = {key: w for w in self.works for key in (w.doi, w.arxiv) if key}
        self._works_by_title: dict[str, list[Work]] = {}
        for work in self.works:
            for key in _get_title_keys(work.title):
                self._works_by_title.setdefault(key, []).append(work)

    def verify_reference(self, reference: CitedReference, reply: str) -> VerificationResult:
        for identifier in (reference.doi, reference.arxiv):
            if work := self._works_by_identifier.get(identifier):
                return compare_by_identifier(reference, work, reply)
        works = self._works_by_title.get(fold_text(reference.title), [])
        results = [compare_by_title(reference, work, reply) for work in works]
        # Editions share a title, so use the best-matching one.
        order = ("exists", "unverified", "contradicted")
        return min(results, key=lambda result: order.index(result.status), default=UNVERIFIED)

    def has_identifier(self, identifier: str) -> bool:
        return identifier in self._works_by_identifier


def _get_title_keys(title: str) -> set[str]:
    return {fold_text(title), fold_text(title.partition(":")[0])} - {""}


def read_bibliography(path: str) -> list[Work]:
    text = read_text(path)
    if Path(path).suffix.lower() in (".bib", ".bibtex") or BIBTEX_ENTRY.search(text):
        return [entry.work for entry in _parse_bibtex(text, path)]
    return [entry.work for entry in read_rows(path, BibliographyEntry)]


def _parse_bibtex(text: str, path: str) -> list[BibliographyEntry]:
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.model import DuplicateBlockKeyBlock, DuplicateFieldKeyBlock
    from bibtexparser.model import Entry as Block

    logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # reported as UsageError below
    library = parse_string(text)
    blocks = list(library.entries)
    for failed in library.failed_blocks:
        # Duplicate keys are common in merged files and harmless, because keys are not used.
        if isinstance(failed, DuplicateBlockKeyBlock):
            blocks += [b for b in [failed.ignore_error_block] if isinstance(b, Block)]
            continue
        repeated = isinstance(failed, DuplicateFieldKeyBlock)
        problem = "repeats a field. Keep one" if repeated else "is not valid. Check its braces"
        raise UsageError(f"{path}, line {(failed.start_line or 0) + 1}: this entry {problem}.")

    def convert_block(block: Block) -> BibliographyEntry | None:
        fields = {field.key.lower(): str(field.value) for field in block.fields}
        if not (title := _strip_latex(fields.get("title", ""))):
            return None
        return BibliographyEntry(
            title=title,
            authors=_strip_latex(fields.get("author", "")),
            year=fields.get("year") or fields.get("date", ""),
            doi=fields.get("doi", "").replace("\\", ""),
            arxiv=fields.get("eprint", ""),
        )

    entries = list(filter(None, map(convert_block, blocks)))
    if not entries:
        raise UsageError(f"{path}: has no BibTeX entry with a title.")
    return entries


def _strip_latex(latex: str) -> str:
    """Convert `latex` to plain text. The slow decoder runs only if it contains a backslash."""
    if "\\" in latex:
        from pylatexenc.latex2text import LatexNodes2Text

        latex = LatexNodes2Text().latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", latex))
    return latex.replace("{", "").replace("}", "").replace("~", " ").strip()
