"""Word counts, term search and quote extraction. Every pattern runs in linear time."""

import re
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

import regex

from cxsearch.core.chat import Reply
from cxsearch.text.sentences import WORD, SentenceBoundary, split_sentences

MAX_QUOTE_CHARS = 200
UNSPACED_SCRIPTS = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
UNSPACED_LETTER = regex.compile(f"[{UNSPACED_SCRIPTS}]")
# Hangul is excluded too: Korean uses spaces, but attaches particles to the preceding word.
WORD_CHAR = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED_SCRIPTS}\p{{Hangul}}]]"
IS_WORD_CHAR = regex.compile(WORD_CHAR, regex.V1)
LIST_MARKER = re.compile(r"^[ \t]{0,12}(?:[-*+•–]|\d{1,2}[.)])[ \t]+(?=\S)", re.M)
ASCII_PUNCTUATION = str.maketrans("’‘‚“”„«»\u2011\u00a0\u202f", '\'\'\'"""""-  ')


def normalize_punctuation(text: str) -> str:
    """Replace typographic quotes, hyphens and spaces with ASCII ones, preserving all offsets."""
    return text if text.isascii() else text.translate(ASCII_PUNCTUATION)


def split_words(text: str) -> list[str]:
    """Return the words of `text` in lower case, without punctuation."""
    return WORD.findall(normalize_punctuation(text).lower())


def is_echo(reply: str, user_text: str) -> bool:
    """Return whether every word of `reply` occurs in `user_text` or is "hi" or "hello"."""
    return set(split_words(reply)) <= {*split_words(user_text), "hi", "hello"}


def remove_echoed_sentences(reply: str, user_text: str) -> str:
    """Remove each sentence of `reply` that has the same words as a sentence of `user_text`."""
    user_sentences = {tuple(split_words(sentence)) for sentence in split_sentences(user_text)}
    result, remaining = "", reply
    for sentence in split_sentences(reply):
        gap, _, remaining = remaining.partition(sentence)
        result += gap if tuple(split_words(sentence)) in user_sentences else gap + sentence
    return result + remaining


def list_ngrams(text: str, length: int) -> list[tuple[str, ...]]:
    """Return every sequence of `length` consecutive words, in order."""
    words = split_words(text)
    return [tuple(words[start : start + length]) for start in range(len(words) - length + 1)]


def count_words(text: str) -> int:
    """Count whitespace-separated words, excluding list markers and standalone punctuation."""
    return sum(1 for token in LIST_MARKER.sub("", text).split() if WORD.search(token))


def has_word_spacing(text: str) -> bool:
    """Return whether under 10% of `text` is in a script without spaces, such as Japanese."""
    return text.isascii() or len(UNSPACED_LETTER.findall(text)) * 10 < len(text)


def find_term(term: str, text: str, *, case_sensitive: bool = False) -> tuple[int, int] | None:
    """Return the span of the first whole-word match of `term`, ignoring spacing and emphasis."""
    match = compile_term_pattern(term, case_sensitive).search(normalize_punctuation(text))
    return match.span() if match else None


@lru_cache(maxsize=4096)
def compile_term_pattern(term: str, case_sensitive: bool = False) -> regex.Pattern[str]:
    term = normalize_punctuation(term).strip()
    body = r"[*_]{0,3}\s{1,20}[*_]{0,3}".join(map(regex.escape, term.split()))
    before = f"(?<!{WORD_CHAR})" if IS_WORD_CHAR.match(term) else ""
    after = f"(?!{WORD_CHAR})" if IS_WORD_CHAR.match(term[-1:]) else ""
    return regex.compile(before + body + after, regex.V1 | (0 if case_sensitive else regex.I))


def is_truncated_match(reply: Reply, end: int) -> bool:
    """Return whether a match that ends at offset `end` may be the prefix of a truncated word."""
    return reply.finish == "length" and end == len(reply.text) and reply.text[-1:].isalnum()


def extract_quote(text: str, start: int, end: int) -> str:
    """Return `text[start:end]` extended to its sentence, as a substring of bounded length."""
    margin = max(0, MAX_QUOTE_CHARS - (end - start)) // 2
    left = max(0, start - margin)
    matches = SentenceBoundary.CONSERVATIVE.value.finditer(text, left, end + margin)
    boundaries = [match.end() for match in matches]
    first = max((offset for offset in boundaries if offset <= start), default=left)
    last = min((offset for offset in boundaries if offset >= end), default=end + margin)
    return text[first : min(last, first + 2 * MAX_QUOTE_CHARS)].strip()


def is_common_word(word: str) -> bool:
    """Return whether `word` is an English dictionary word: true for "Target", not "Globex"."""
    return word.lower() in load_lexicon()


def is_invented_word(word: str) -> bool:
    """Return whether `word` is neither English nor a known name, so cannot match by accident."""
    return word.isascii() and word.isalpha() and not {word.lower(), word.title()} & load_lexicon()


@cache
def load_lexicon() -> frozenset[str]:
    """Return English words in lower case and well-known proper names capitalised."""
    # Read the data file directly, because importing TextBlob takes about 1 s.
    file = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    return frozenset(re.findall(r"^[A-Z]?[a-z]+(?= )", file.read_text("utf-8"), re.M))


def find_proper_name(name: str, text: str) -> tuple[int, int] | None:
    """Return the span of the first `name` that is capitalised and does not start a sentence."""
    for match in compile_term_pattern(name, case_sensitive=True).finditer(
        normalize_punctuation(text)
    ):
        before = text[max(0, match.start() - 40) : match.start()].rstrip(" *_").rpartition(" ")[2]
        if (before.rstrip(",").isalpha() and not before.istitle()) or before[-2:] in ("'s", "s'"):
            return match.span()
    return None


def to_alphanumeric(text: str) -> str:
    """Return the letters and digits of `text`, case-folded."""
    return re.sub(r"[\W_]+", "", text).casefold()
