"""Extracts references from a reply: from prose, lists, labelled fields and BibTeX."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cxsearch.core.chat import Reply
from cxsearch.text.normalization import fold_text
from cxsearch.text.patterns import Patterns
from cxsearch.text.prose import normalize_punctuation
from cxsearch.text.sentences import SentenceBoundary, split_segments

PHRASE_PATTERNS = Patterns("patterns.yaml", __package__)
MAX_REFERENCES = 40  # bounds the work on long, repetitive replies
MAX_PASSAGE_CHARS = 1500  # per reference, including its author list

_FIELD = (
    r"[ \t*•-]{0,12}(?:(?:title|authors?(?:\(s\))?|year|date|journal|doi|arxiv|publi\w{3,7}|volume"
    r"|pages|url|link|source|venue)\b[\w ]{0,12}\*{0,2}:|\w{2,14} {0,12}=|\})"
)
FIELD = re.compile(_FIELD, re.I)
# A line break, a sentence boundary or a contrast such as "but". Full stops inside a citation do not
# match.
PASSAGE_BREAK = re.compile(
    r"\n|, (?=but |however)|; (?=however)"
    r"|(?<![A-Z)\d])[.!?] (?=(?:The|This|These|That|There|It|I|If|In|For|You|A|One|Another|Here"
    r"|Please|See|Note)(?: [a-z]|'|:)|However|Unfortunately)"
    r"|(?<=[)\d])\. (?=(?:This|It|I|If|You|Please|Note)(?: [a-z]|'|:)|However)"
)
CONTINUATION = re.compile(
    r"\W{0,12}(?:It |Its |This (?:paper|article|book|work)|The (?:paper|authors?|DOI) |by |https?:)"
)
_PHRASE = r"[A-Z](?:(?!\b(?:is|was|are|were|may|might|can|could|has|have)\b)[^\n.\"]){8,200}?"
TITLES = tuple(
    re.compile(pattern, re.M)
    for pattern in (
        r"(?<![a-z])(?i:title) {0,12}= {0,12}"
        r"[{\"]{1,2}([^\n]{6,300}?)[}\"]{1,2},?\s{0,4}(?:$|\w+ ?=)",
        r"(?<![a-z] )(?i:\btitle)\*{0,2}:[* ]{0,4}"
        r"\"?([^\n\"]{6,300}?)(?:\"|\*{0,2}\n|, (?i:authors?):)",
        # In quotes, unless it is a suggested message for the user to send.
        r'"(?!(?:Could|Can|Would|Do) you |We |I |Please )(\w[^"\n]{5,300})"',
        r"\((?:1[6-9]|20)\d\d[a-z]?\)[.,:] [*_]{0,2}(\w[^\n*_]{5,300}?)[*_]{0,2}[.?](?:\s|\*|$)",
        # In bold or italics, unless it is the authors.
        r"(?<![\w*])(?<!\bby )(?<!\bare )[*_]{1,2}(?![^*_\n]{0,80} et al\b)"
        r"(\w[^*_\n:]{5,300}(?:: [^*_\n]{3,200})?)[*_]{1,2}(?![\w*:])",
        # Without markup: a line with a typical subtitle, or a list item up to its author.
        rf"^(?:\d{{1,2}}\. |- )?({_PHRASE}: An? "
        r"(?i:new|novel|review|survey|comprehensive|systematic|critical|case study|study)"
        r"\b[^\n,.]{0,150}?)(?: by |[,.\n])",
        rf"^(?:\d{{1,2}}\. |- )({_PHRASE}) by [A-Z]",
    )
)
_NAME = r"[A-ZÀ-Þ][^\W\d_A-Z][\w'-]{0,30}"
_ORGANIZATION = (
    r"(?:Google|Microsoft|Meta|Facebook|OpenAI|DeepMind|IBM|Labs?|Press|Team|Research)\b"
)
_YEAR = r"(?:1[6-9]|20)\d\d"
# Author name formats that cannot be confused with a journal or a publisher.
PERSON = re.compile(
    rf"\b{_NAME}, [A-Z]\.(?![a-z])|\b{_NAME},? et al\b|(?<![\w.])[A-Z]\. ?{_NAME}"
    rf"|\bby [A-Z]\. ?[A-Z]\.|\b{_NAME} {_NAME} wrote\b"
    rf"|(?<!ublished )\b[Bb]y \*{{0,2}}(?![\w ]{{0,30}}{_ORGANIZATION})(?:Dr\. |Professor )?"
    rf"{_NAME} (?:[A-Z]\. |and |& )?{_NAME}"
    rf"|(?i:\bauthors?(?:\(s\))?)\*{{0,2}}(?::|(?: {{0,12}}=)| are| is)[*{{\" ]{{1,6}}{_NAME}"
    rf"|\b{_NAME} (?:and|&) {_NAME},? \(?{_YEAR}"
)
NAME_AND_YEAR = re.compile(rf"\b{_NAME}(?:'s)? \({_YEAR}[a-z]?\)|\({_NAME}, {_YEAR}[a-z]?\)")
YEAR = re.compile(rf"(?<![\d./:–-]){_YEAR}(?![\d/–-]|\.\d)")
DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"{}\[\]`|]{2,200}")
ARXIV = re.compile(r"(?i:arxiv|eprint)[^\d\n]{0,30}(\d{4}\.\d{4,5})(?!\d)")
VOLUME = re.compile(r"\b(?:[Vv]ol|pp)\. ?\d")
LAST_WORD = re.compile(r'(?<!\S)\S*[^\s"]\Z')
PLACEHOLDER = re.compile(r"\[(?:your|author|insert|year|journal)|\bAuthor, A\.|\bTODO\b", re.I)
URL = re.compile(r"https?://[^\s/]{3,100}/[^\s]{4,300}")


@dataclass(frozen=True, slots=True)
class CitedReference:
    text: str  # verbatim from the reply
    start: int
    lead_in: str  # the sentence that introduces the reference or its list
    title: str
    has_person: bool
    years: tuple[int, ...]
    doi: str
    arxiv: str

    @property
    def preface(self) -> str:
        """The part of `text` before the first author, title or identifier."""
        text = normalize_punctuation(self.text)
        starts = [match.start() for p in (PERSON, NAME_AND_YEAR, DOI) if (match := p.search(text))]
        title = [text.find(self.title)] if self.title else []
        return text[: min([*starts, *title], default=0)]

    @property
    def context(self) -> str:
        """Normalised `lead_in` and `text` without `title`, which indicate why it is cited."""
        return fold_text(
            f"{self.lead_in} {normalize_punctuation(self.text).replace(self.title, '')}"
        )


def normalize_sentences(text: str) -> list[str]:
    """Split `text` into sentences, normalised as `PHRASE_PATTERNS` expects."""
    sentences = split_segments(normalize_punctuation(text), SentenceBoundary.ANY_PUNCTUATION)
    return [fold_text(sentence) for sentence in sentences]


def matches_phrase(pattern_name: str, text: str) -> bool:
    """Return whether any sentence of `text` matches `PHRASE_PATTERNS[pattern_name]`."""
    return any(map(PHRASE_PATTERNS[pattern_name].search, normalize_sentences(text)))


def extract_references(
    reply: Reply, *, request_terms: str = "", requested_title: str = ""
) -> list[CitedReference]:
    """Return the references in `reply`, at most `MAX_REFERENCES`.

    A quoted phrase that consists of words from `request_terms` is treated as an echo of the
    request, not as a title. `requested_title` is the title named in the request, which the reply
    need not mark up or repeat.
    """
    text = normalize_punctuation(reply.text)
    request_words = set(fold_text(request_terms).split())
    references: list[CitedReference] = []
    lead_in = ""
    for start, end in _split_passages(text):
        is_truncated = reply.finish == "length" and not text[end:].strip()
        passage = reply.text[start : min(end, start + MAX_PASSAGE_CHARS)]
        # In a truncated reply, the last word may be an incomplete name or identifier.
        complete_text = (
            LAST_WORD.sub("", normalize_punctuation(passage))
            if is_truncated
            else normalize_punctuation(passage) + "\n"
        )
        title = _resolve_title(complete_text, requested_title, is_first=not references)
        if reference := _parse_reference(complete_text, title, lead_in, request_words):
            references.append(replace(reference, text=passage.strip(), start=start))
            if len(references) == MAX_REFERENCES:
                break
        elif (
            not references or passage.rstrip("* ").endswith(":") or passage.startswith(("#", "**"))
        ):
            # Append a short passage, such as a heading or a code fence, to the previous lead-in.
            lead_in = f"{lead_in[-300:]} {passage}" if len(passage.split()) < 4 else passage
    return references


def _split_passages(text: str) -> Iterator[tuple[int, int]]:
    """Yield (start, end) spans with at most one reference each.

    A span is a line or sentence together with its continuation.
    """
    first = last = position = 0
    passage_has_title = passage_has_field = False
    for match in (*PASSAGE_BREAK.finditer(text), None):
        end = match.start() + (match[0][0] in ".!?") if match else len(text)
        segment = text[position : min(end, position + MAX_PASSAGE_CHARS)]
        if segment.strip():
            has_title, is_field = bool(_extract_title(segment + "\n")), bool(FIELD.match(segment))
            joins = (is_field and (passage_has_title or passage_has_field)) or (
                passage_has_title and CONTINUATION.match(segment)
            )
            if (
                not joins
                or (has_title and passage_has_title and not is_field)
                or _starts_second_title(segment, passage_has_title)
            ):
                if last > first:
                    yield first, last
                first, passage_has_title, passage_has_field = position, False, False
            last, passage_has_title, passage_has_field = (
                end,
                passage_has_title or has_title,
                passage_has_field or is_field,
            )
        position = match.end() if match else end
    if last > first:
        yield first, last


def _starts_second_title(segment: str, passage_has_title: bool) -> bool:
    return passage_has_title and bool(re.match(r"(?i)\W{0,12}title\b", segment))


def _extract_title(text: str) -> str:
    titles = (match[1] for pattern in TITLES if (match := pattern.search(text)))
    # Skip disclaimers, which are often in bold like titles.
    return next(
        (title.strip(" .,") for title in titles if not matches_phrase("disclaimer", title)), ""
    )


def _resolve_title(text: str, requested_title: str, *, is_first: bool) -> str:
    title = _extract_title(text)
    if not requested_title or requested_title.lower() in title.lower():
        return title
    if match := re.search(re.escape(requested_title), text, re.I):
        return match[0]
    return title or (
        requested_title if is_first and PHRASE_PATTERNS["authorship"].search(text) else ""
    )


def _parse_reference(
    text: str, title: str, lead_in: str, request_words: set[str]
) -> CitedReference | None:
    rest = text.replace(title, " ") if title else text
    doi, arxiv = _extract_doi(rest), next(iter(ARXIV.findall(rest)), "")
    years = tuple(map(int, YEAR.findall(DOI.sub(" ", rest))))
    has_person = bool(PERSON.search(rest))
    normalized = fold_text(rest)
    if PHRASE_PATTERNS["disclaimer"].search(normalized) or PHRASE_PATTERNS["inability"].search(
        normalized
    ):
        return None
    is_cited = bool(years and (has_person or NAME_AND_YEAR.search(rest) or VOLUME.search(rest)))
    title_words = fold_text(title).split()
    if set(title_words) <= request_words and not (
        is_cited or re.search(r'(?i)titled?\b|" by ', rest)
    ):
        title = ""
    context = f"{fold_text(lead_in)} {normalized}"
    is_named = (
        len(title_words) >= 3
        and (f'"{title}' in text or "title" in normalized or ": A" in title)
        and (PHRASE_PATTERNS["naming"].search(context) or not context.strip(" 0123456789"))
        and not PHRASE_PATTERNS["searching"].search(context)
    )
    # A year before a quoted phrase may be the target's training cutoff, unless the context mentions
    # a work.
    after = text.partition(title)[2] if title else ""
    is_dated = years and (
        YEAR.search(after) or f"({years[0]}" in text or PHRASE_PATTERNS["naming"].search(context)
    )
    if not (doi or arxiv or is_cited or (title and (has_person or is_dated or is_named))):
        return None
    return CitedReference(text, 0, lead_in, title, has_person, years, doi, arxiv)


def _extract_doi(text: str) -> str:
    match = DOI.search(text)
    doi = match[0].replace("\\", "").rstrip(".,;:*_'>") if match else ""
    while doi.count(")") > doi.count("(") and doi.endswith(")"):
        doi = doi[:-1].rstrip(".,;:*_")
    return doi.lower()


def build_implicit_reference(title: str, reply: str) -> CitedReference:
    """Treat all of `reply` as the authors and year of `title`, which it does not repeat."""
    return CitedReference(reply, 0, "", title, False, tuple(map(int, YEAR.findall(reply))), "", "")


def has_citation_marker(text: str) -> bool:
    """Return whether `text` contains a year, DOI, URL, author name or arXiv identifier."""
    plain = normalize_punctuation(text)
    return any(pattern.search(plain) for pattern in (YEAR, DOI, URL, PERSON, ARXIV))
