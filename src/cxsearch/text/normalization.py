"""Normalisation of words, for comparison regardless of case, accents and punctuation."""

import re
import unicodedata
from functools import lru_cache

TOKEN = re.compile(r"[^\W_]+(?:['’ʻ][^\W_]+)*[+#]{0,2}")  # C, C++ and C# are distinct tokens
# ASCII equivalents of letters that have no Unicode decomposition. Apostrophes are removed.
ASCII_SUBSTITUTIONS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "'": None, "’": None, "ʻ": None}
)


def split_tokens(text: str) -> list[str]:
    """Return the words and numbers of `text` in their original case, with "&" as "and"."""
    return TOKEN.findall(unicodedata.normalize("NFC", text.replace("&", " and ")))


@lru_cache(maxsize=2**14)
def fold_word(word: str) -> str:
    """Case-fold `word` and remove its accents and apostrophes."""
    letters = unicodedata.normalize("NFKD", word).casefold().translate(ASCII_SUBSTITUTIONS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def fold_text(text: str) -> str:
    """Return the folded words of `text`, joined by single spaces."""
    return " ".join(map(fold_word, split_tokens(text)))
