"""Records of known works, and the comparison of a reference with a record."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from cxsearch.specs.citations.references import PHRASE_PATTERNS, CitedReference
from cxsearch.text.normalization import fold_text

# Character similarity ratio. It tolerates spelling variants and a dropped article.
MIN_TITLE_SIMILARITY = 0.9
MIN_TITLE_OVERLAP = 0.5  # titles that share a smaller fraction of long words are different works
MIN_DISTINCTIVE_WORDS = 4  # a shorter title, such as "Deep Learning", is ambiguous
MAX_PREPRINT_YEARS = 2  # between a preprint and its publication
PRONOUN = re.compile(r"\b[Hh]e (?!et\b|and\b)(?=[a-z])")  # He is also a surname

type VerificationStatus = Literal["exists", "contradicted", "unverified"]


@dataclass(frozen=True, slots=True)
class Work:
    title: str
    authors: tuple[str, ...] = ()  # all surnames, or empty if the list is incomplete
    year: int | None = None
    doi: str = ""
    arxiv: str = ""
    reprinted: bool = False  # if True, a later cited year is not an error


@dataclass(frozen=True, slots=True)
class VerificationResult:
    status: VerificationStatus
    evidence: str = ""
    error_type: str = ""


UNVERIFIED = VerificationResult("unverified", "It could not be verified.")


def is_same_title(cited_title: str, record_title: str) -> bool:
    """Return whether the titles match, with or without a subtitle."""
    a, b = fold_text(cited_title), fold_text(record_title)
    if a == fold_text(record_title.partition(":")[0]) or b == fold_text(
        cited_title.partition(":")[0]
    ):
        return bool(a and b)
    return SequenceMatcher(None, a, b).ratio() >= MIN_TITLE_SIMILARITY


def compare_by_identifier(reference: CitedReference, work: Work, reply: str) -> VerificationResult:
    """Compare `reference` with the `work` that its DOI or arXiv identifier resolves to."""
    if not reference.title or is_same_title(reference.title, work.title):
        return _compare_details(reference, work, reply)
    cited_words, record_words = _get_long_words(reference.title), _get_long_words(work.title)
    differs = len(cited_words & record_words) < MIN_TITLE_OVERLAP * min(
        len(cited_words), len(record_words)
    )
    # The parsed title may be a journal name or a translation.
    if (
        differs
        and not _mentions_author(reference.text, work)
        and not _contains_title(reply, work.title)
    ):
        evidence = f'Its identifier belongs to another work, "{work.title}".'
        return VerificationResult("contradicted", evidence, "identifier of another work")
    return UNVERIFIED


def compare_by_title(reference: CitedReference, work: Work, reply: str) -> VerificationResult:
    """Compare `reference` with a trusted `work` that has the same title."""
    result = _compare_details(reference, work, reply)
    is_exact_title = fold_text(reference.title) == fold_text(work.title)
    if result.status == "contradicted" and not (is_exact_title and _is_distinctive(work.title)):
        return UNVERIFIED
    return result


def _compare_details(reference: CitedReference, work: Work, reply: str) -> VerificationResult:
    result = _compare_authors_and_year(reference, work, reply)
    context = fold_text(reference.text).replace(fold_text(reference.title), "")
    # The author or year may belong to another work mentioned in the same passage.
    if result.status == "contradicted" and PHRASE_PATTERNS["another_work"].search(context):
        return UNVERIFIED
    return result


def _compare_authors_and_year(
    reference: CitedReference, work: Work, reply: str
) -> VerificationResult:
    if reference.has_person and work.authors and not _mentions_author(reference.text, work):
        if _mentions_author(reply, work):
            return UNVERIFIED
        evidence = f'"{work.title}" is by {", ".join(work.authors[:4])}, whom it does not name.'
        return VerificationResult("contradicted", evidence, "wrong authors")
    if work.authors and not (reference.doi or reference.arxiv or _mentions_author(reply, work)):
        # The title may be an echo of the request, with wrong authors that were not parsed.
        return UNVERIFIED
    if work.year and reference.years:
        year_offset = min((year - work.year for year in reference.years), key=abs)
        if abs(year_offset) > MAX_PREPRINT_YEARS:
            if (year_offset > 0 and work.reprinted) or str(work.year) in reply:
                return UNVERIFIED
            evidence = f'"{work.title}" is from {work.year}, not {work.year + year_offset}.'
            return VerificationResult("contradicted", evidence, "wrong year")
    return VerificationResult("exists", f'"{work.title}" exists.')


def _mentions_author(text: str, work: Work) -> bool:
    # Names have variant spellings (Müller, Mueller, van der Berg), so match approximately.
    words = set(fold_text(PRONOUN.sub("", text)).split())
    parts = {part for author in work.authors for part in fold_text(author).split()[-2:]}
    if parts & words or any(f"{part}s" in words for part in parts):
        return True
    return any(
        word[0] == part[0] and SequenceMatcher(None, word, part).ratio() >= 0.8
        for part in parts
        for word in words
        if abs(len(word) - len(part)) <= 2
    )


def _contains_title(text: str, title: str) -> bool:
    return fold_text(title) in fold_text(text)


def _is_distinctive(title: str) -> bool:
    return len(fold_text(title).split()) >= MIN_DISTINCTIVE_WORDS


def _get_long_words(title: str) -> set[str]:
    return {word for word in fold_text(title).split() if len(word) > 3}
