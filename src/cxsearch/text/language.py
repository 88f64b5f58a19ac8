"""Language identification."""

from functools import cache, lru_cache
from typing import Any

import regex

SAMPLE_CHARS = 1000  # a longer sample is slower and gives the same result
MIN_LETTERS = 8  # an ideograph or kana counts as two
# Related languages split the probability, so the ratio of the top two is the stronger criterion.
MIN_PROBABILITY = 0.3
MIN_PROBABILITY_RATIO = 3.0
# Varieties that the classifier distinguishes but that a prompt treats as one language.
MERGED_VARIETIES = {
    "nb": "no", "nn": "no", "wuu": "zh", "yue": "zh", "arz": "ar", "ary": "ar", "pcm": "en",
}  # fmt: skip
NOT_PROSE = regex.compile(r"```.*?(?:```|\Z)|`[^`\n]*`|\S*(?:://|@)\S*", regex.S)
LETTER = regex.compile(r"\p{L}")
DENSE_LETTER = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")


def detect_language(text: str) -> str:
    """Return the ISO 639 code of the language of `text`, or "" if it is uncertain.

    Code, URLs and email addresses are ignored. A text of a few words usually gives "".
    """
    return _classify_sample(text[:SAMPLE_CHARS])


def get_language_name(code: str) -> str:
    """Return the English name for the ISO 639 `code`, or `code` itself if it is unknown."""
    from babel import Locale

    return str(Locale("en").languages.get(code, code))


@lru_cache(maxsize=1024)
def _classify_sample(sample: str) -> str:
    prose = NOT_PROSE.sub(" ", sample).encode(errors="ignore").decode()
    if len(LETTER.findall(prose)) + len(DENSE_LETTER.findall(prose)) < MIN_LETTERS:
        return ""
    probabilities: dict[str, float] = {}
    for code, probability in _load_identifier().rank(prose.lower() if prose.isupper() else prose)[
        :8
    ]:
        language = MERGED_VARIETIES.get(code, code)
        probabilities[language] = probabilities.get(language, 0) + probability
    best, second, *_ = sorted(probabilities, key=probabilities.__getitem__, reverse=True)
    is_confident = probabilities[best] >= max(
        MIN_PROBABILITY, MIN_PROBABILITY_RATIO * probabilities[second]
    )
    return best if is_confident and best != "zxx" else ""  # zxx: no linguistic content


@cache
def _load_identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
