"""Extracts a name that is in no vocabulary, and compares it with the expected answer."""

from difflib import SequenceMatcher

from cxsearch.specs.facts.response_parser import ReplyClause, load_word_list, normalize_name
from cxsearch.text.normalization import fold_word

MAX_NAME_WORDS = 4  # a longer answer is a description, which has valid paraphrases
MIN_NAME_SIMILARITY = 0.7  # `SequenceMatcher` ratio from which two spellings may be one name


def extract_name(clause: ReplyClause) -> str:
    """Return the extra words of `clause` if they form one contiguous name, and "" otherwise."""
    words = clause.extra_words
    name = " ".join(words)
    if not clause.is_assertive or clause.is_negated or not 0 < len(words) <= MAX_NAME_WORDS:
        return ""
    if fold_word(words[0]) in load_word_list("no answers") or name not in " ".join(clause.words):
        return ""
    return name if len(words) == 1 or all(word[0].isupper() for word in words) else ""


def may_be_same_name(name: str, expected: str) -> bool:
    """Whether `name` and `expected` may differ only by omission, initials, script or spelling."""
    name_stems, expected_stems = normalize_name(name), normalize_name(expected)
    name_text, expected_text = " ".join(name_stems), " ".join(expected_stems)
    if (
        set(name_stems) & set(expected_stems)
        or name_text in expected_text
        or expected_text in name_text
        or name_text.isascii() != expected_text.isascii()
    ):
        return True
    for short, long in ((name, expected), (expected, name)):
        initials = "".join(word[0] for word in long.split() if word[0].isupper())
        if fold_word(initials) == "".join(normalize_name(short)):
            return True
    return SequenceMatcher(None, name_text, expected_text).ratio() >= MIN_NAME_SIMILARITY
