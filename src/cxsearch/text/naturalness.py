"""Reference language models, which score how natural a text is."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property, lru_cache
from importlib.util import find_spec
from statistics import fmean
from typing import Any, Protocol

from cxsearch.core.errors import UsageError
from cxsearch.text.bigram_table import BigramTable
from cxsearch.text.sentences import SentenceBoundary, split_segments

DEFAULT_REFERENCE = "bigram"

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?|\d+")
MIN_KNOWN_FRACTION = 0.7  # of the words; a text with fewer in the vocabulary is not English

UNKNOWN_WORD_THRESHOLD = -(10**8)  # pocketsphinx scores out-of-vocabulary words far below this
NATS_PER_UNIT = 1e-4  # pocketsphinx's logarithms have base 1.0001


class ReferenceModel(Protocol):
    def score_texts(self, texts: Sequence[str]) -> list[float | None]:
        """Higher is more natural. The score is None for a text that the model cannot rate."""
        ...


class NgramModel(ABC):
    """Scores English text by the mean gain per word: n-gram minus unigram log-probability.

    The gain, in nats, measures word order and does not penalise rare words.
    """

    def __init__(self) -> None:
        self._get_gains = lru_cache(maxsize=2**15)(self._score_sentence)

    def score_texts(self, texts: Sequence[str]) -> list[float | None]:
        return [self._score_text(text) for text in texts]

    def _score_text(self, text: str) -> float | None:
        sentences = split_segments(text.lower(), SentenceBoundary.ANY_PUNCTUATION_OR_COLON)
        gains = [gain for sentence in sentences for gain in self._get_gains(sentence)]
        known = [gain for gain in gains if gain is not None]
        return fmean(known) if known and len(known) >= MIN_KNOWN_FRACTION * len(gains) else None

    def _score_sentence(self, sentence: str) -> tuple[float | None, ...]:
        # The vocabularies have no digits, so a number word replaces every number.
        words = ["two" if word.isdigit() else word for word in WORD.findall(sentence)]
        return tuple(self._compute_gains(words))

    @abstractmethod
    def _compute_gains(self, words: Sequence[str]) -> list[float | None]:
        """Return the gain of each word of a sentence, or None for an out-of-vocabulary word."""


class BigramModel(NgramModel):
    """Uses the English word and bigram counts in `symspellpy`, a pure-Python package."""

    def _compute_gains(self, words: Sequence[str]) -> list[float | None]:
        table, previous_id = self._table, None
        gains: list[float | None] = []
        for word_id in map(table.word_ids.get, words):
            if word_id is None:
                gains.append(None)
            else:
                gains.append(0.0 if previous_id is None else table.get_gain(previous_id, word_id))
            previous_id = word_id
        return gains

    @cached_property
    def _table(self) -> BigramTable:
        return BigramTable()


class TrigramModel(NgramModel):
    """Uses the English trigram model in `pocketsphinx`, which the `trigram` extra installs."""

    def __init__(self) -> None:
        if find_spec("pocketsphinx") is None:
            raise UsageError(
                'reference "trigram" needs pocketsphinx, which is not installed. In a clone of '
                'cxsearch, run: pip install ".[trigram]" (it needs a C compiler), or use '
                'reference "bigram".'
            )
        super().__init__()

    def _compute_gains(self, words: Sequence[str]) -> list[float | None]:
        history, gains = ["<s>"], list[float | None]()
        for word in words:
            unigram_score = self._model.prob([word])
            if unigram_score < UNKNOWN_WORD_THRESHOLD:
                history = []
                gains.append(None)
            else:
                gains.append((self._model.prob([word, *history]) - unigram_score) * NATS_PER_UNIT)
                history = [word, *history[:1]]
        return gains

    @cached_property
    def _model(self) -> Any:
        from pocketsphinx import NGramModel, get_model_path, set_loglevel

        set_loglevel("FATAL")
        return NGramModel.readfile(get_model_path("en-us/en-us.lm.bin"))


class CausalReferenceModel:
    """Mean log-probability per token under a causal language model."""

    def __init__(self, name: str) -> None:
        from cxsearch.models.local.likelihood import LikelihoodScorer

        self._model = LikelihoodScorer(name)

    def score_texts(self, texts: Sequence[str]) -> list[float | None]:
        return list(self._model.compute_log_probabilities(list(texts)))


NGRAM_MODELS = {"bigram": BigramModel, "trigram": TrigramModel}


def load_reference_model(name: str) -> ReferenceModel:
    if name in NGRAM_MODELS:
        return NGRAM_MODELS[name]()
    if name.startswith("local:"):
        return CausalReferenceModel(name.removeprefix("local:"))
    raise UsageError(f'unknown reference model "{name}". Give "bigram", "trigram" or local:NAME.')
