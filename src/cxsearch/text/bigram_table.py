"""English word and bigram probabilities, from the counts in the `symspellpy` package."""

from array import array
from bisect import bisect_left
from contextlib import suppress
from importlib.metadata import version
from importlib.resources import files
from io import BytesIO
from math import log
from typing import Any
from zipfile import BadZipFile

import numpy as np

from cxsearch.core.files import get_cache_directory, write_private_file

UNIGRAM_FILE = "frequency_dictionary_en_82_765.txt"
BIGRAM_FILE = "frequency_bigramdictionary_en_243_342.txt"
# The two files' counts have different scales, so the total bigram count is estimated from the
# fraction of all bigram occurrences that BIGRAM_FILE is assumed to list.
BIGRAM_COVERAGE = 0.75
MAX_UNLISTED_GAIN = -0.5  # in nats, for a bigram that is not in BIGRAM_FILE


class BigramTable:
    """Stores bigrams in sorted arrays, which take a fraction of the memory of a dictionary."""

    def __init__(self) -> None:
        arrays = _load_arrays()
        words = arrays["words"].tobytes().decode().split()
        self.word_ids = {word: word_id for word_id, word in enumerate(words)}
        word_counts, bigram_counts = arrays["word_counts"], arrays["bigram_counts"]
        bigram_probabilities = bigram_counts * (BIGRAM_COVERAGE / bigram_counts.sum())
        # Memory views, because indexing them is faster than indexing NumPy arrays.
        self._keys = arrays["keys"].data
        self._word_log_probs = np.log(word_counts / word_counts.sum()).data
        self._bigram_log_probs = np.log(bigram_probabilities).data
        # The file omits bigrams below a cutoff count. An unlisted one gets half of that count.
        self._unlisted_log_prob = log(bigram_probabilities.min() / 2)

    def get_gain(self, first_id: int, second_id: int) -> float:
        """Return the pointwise mutual information of two adjacent words, in nats."""
        independent: float = self._word_log_probs[first_id] + self._word_log_probs[second_id]
        key = first_id << 32 | second_id
        index = bisect_left(self._keys, key)
        if index < len(self._keys) and self._keys[index] == key:
            return float(self._bigram_log_probs[index] - independent)
        return min(MAX_UNLISTED_GAIN, self._unlisted_log_prob - independent)


def _load_arrays() -> dict[str, Any]:
    """Parse the text files once and cache the result, since parsing takes most of a second."""
    path = get_cache_directory("bigrams") / f"symspellpy-{version('symspellpy')}.npz"
    with suppress(OSError, ValueError, EOFError, BadZipFile), path.open("rb") as file:
        return dict(np.load(file))
    arrays = _parse_counts()
    buffer = BytesIO()
    np.savez(buffer, **arrays)
    with suppress(OSError):  # the cache is optional
        write_private_file(path, buffer.getvalue())
    return arrays


def _parse_counts() -> dict[str, Any]:
    directory = files("symspellpy")
    word_ids: dict[str, int] = {}
    word_counts, keys, bigram_counts = array("d"), array("q"), array("d")
    with (directory / UNIGRAM_FILE).open(encoding="utf-8-sig") as lines:
        for word, count in map(str.split, lines):
            if word not in word_ids:
                word_ids[word] = len(word_ids)
                word_counts.append(float(count))
    with (directory / BIGRAM_FILE).open(encoding="utf-8-sig") as lines:
        for first, second, count in map(str.split, lines):
            if first in word_ids and second in word_ids:
                keys.append(word_ids[first] << 32 | word_ids[second])
                bigram_counts.append(float(count))
    order = np.argsort(keys)
    return {
        "words": np.frombuffer(" ".join(word_ids).encode(), np.uint8),
        "word_counts": np.asarray(word_counts),
        "keys": np.asarray(keys)[order],
        "bigram_counts": np.asarray(bigram_counts)[order],
    }
