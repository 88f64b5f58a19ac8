"""Sentence splitting. A `SentenceBoundary` selects which punctuation ends a sentence."""

import re
from enum import Enum

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")


class SentenceBoundary(Enum):
    """Each value is a pattern whose matches end a sentence."""

    # Punctuation that is not followed by a lower-case word, or a newline. A full stop is ignored
    # after an initial, a common abbreviation, a list number or another full stop.
    CONSERVATIVE = re.compile(
        r"(?<!\b[A-Za-z])(?<!\b(?:Mr|Ms|Dr|St|No|Nr|vs|ca|Co|Mt|Jr))"
        r"(?<!\b(?:Mrs|Inc|Ltd|etc|bzw|ggf|Ave))(?<!\bProf)(?<!\bapprox)"
        r"(?<!^\d)(?<!^\d\d)(?<!\.)\.[\"'”’)*]{0,3}(?=\s+[^\sa-z])"
        r"|[!?][\"'”’)*]{0,3}(?=\s+[^\sa-z])|[。！？]|\n",
        re.M,
    )
    # Punctuation before whitespace, whatever the case of the next word, or a newline. Only "St",
    # "vs", "U.S", "U.K" and a one-digit list number are treated as abbreviations.
    CASE_INSENSITIVE = re.compile(
        r"(?<!\bSt)(?<!\bvs)(?<!\bU\.[SK])(?<!^\d)[.!?][\"'”’*)]{0,3}(?=\s|$)|\n", re.M
    )
    # Punctuation before whitespace, an asterisk or a double quote, or a newline. A decimal point
    # does not match, but the full stop of an abbreviation does.
    EXCEPT_DECIMAL_POINTS = re.compile(r"[.!?](?=[\s*\"]|$)|\n")
    # Every full stop, exclamation mark, question mark and newline.
    ANY_PUNCTUATION = re.compile(r"[.!?\n]")
    # The same, and every colon.
    ANY_PUNCTUATION_OR_COLON = re.compile(r"[.!?:\n]")
    # Whitespace after any sentence punctuation, or a newline.
    BEFORE_WHITESPACE = re.compile(r"\n|(?<=[.!?。])\s")
    # A run of punctuation or an ellipsis before whitespace. A newline alone does not match.
    PUNCTUATION_RUN = re.compile(r"(?<![.!?…])[.!?…]++[\"'”’)*]*+(?=\s|$)")
    # Whitespace after punctuation that follows two lower-case letters or closing parentheses, or a
    # newline. This excludes "e.g.", acronyms and version numbers.
    AFTER_LOWER_CASE = re.compile(r"(?<=[a-z)]{2}[.!?])\s|\n")
    # A whole sentence or line with its trailing whitespace, so that the segments concatenate to
    # the original text.
    LOSSLESS = re.compile(r"\S.*?(?:[.?!。？！]+(?=\s|$)|$)\s*", re.M)


def find_sentence_spans(
    text: str, boundary: SentenceBoundary = SentenceBoundary.CONSERVATIVE
) -> list[tuple[int, int]]:
    """Return the (start, end) offsets of the segments between the matches of `boundary`.

    A segment includes the match that ends it, unless that match is only whitespace. The last
    segment is the text after the last match, so there is one more segment than there are matches.
    Segments are not stripped and may be empty.
    """
    spans, start = [], 0
    for match in boundary.value.finditer(text):
        spans.append((start, match.start() if match[0].isspace() else match.end()))
        start = match.end()
    return [*spans, (start, len(text))]


def split_segments(text: str, boundary: SentenceBoundary) -> list[str]:
    """Return the text of each span of `find_sentence_spans`."""
    return [text[start:end] for start, end in find_sentence_spans(text, boundary)]


def split_sentences(text: str) -> list[str]:
    """Return the sentences and lines that contain a word, as stripped substrings of `text`."""
    segments = split_segments(text, SentenceBoundary.CONSERVATIVE)
    return [segment.strip() for segment in segments if WORD.search(segment)]
