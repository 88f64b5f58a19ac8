"""Nearest-neighbour lookup over the embeddings of known failures."""

import numpy as np
from numpy.typing import NDArray

from cxsearch.text.embedding import Vectors

DUPLICATE_COSINE = 0.9  # two inputs with at least this cosine similarity are duplicates


class VectorIndex:
    """An append-only set of unit vectors."""

    def __init__(self) -> None:
        self._rows: Vectors = np.zeros((0, 0), np.float32)
        self._size = 0

    def __len__(self) -> int:
        return self._size

    def add_vector(self, vector: Vectors) -> None:
        if self._size == len(self._rows):
            resized = np.zeros((max(16, 2 * self._size), len(vector)), np.float32)
            resized[: self._size] = self._rows[: self._size].reshape(-1, len(vector))
            self._rows = resized
        self._rows[self._size] = vector
        self._size += 1

    def get_max_cosines(self, vectors: Vectors) -> NDArray[np.float32]:
        """Return each vector's highest cosine with a stored one, or 0 if the index is empty."""
        size = self._size
        if not size:
            return np.zeros(len(vectors), np.float32)
        return np.asarray((self._rows[:size] @ vectors.T).max(axis=0), np.float32)


class FailureIndex:
    """Distinct failures by rule. Violations of different rules are never duplicates."""

    def __init__(self) -> None:
        self._by_rule: dict[str, VectorIndex] = {}

    def add_failure(self, rule: str, vector: Vectors) -> None:
        self._by_rule.setdefault(rule, VectorIndex()).add_vector(vector)

    def get_max_cosines(self, rules: list[str], vectors: Vectors) -> NDArray[np.float32]:
        """Compare `vectors[i]` with the failures of `rules[i]`."""
        cosines = np.zeros(len(rules), np.float32)
        for rule in self._by_rule.keys() & set(rules):
            rows = [row for row, row_rule in enumerate(rules) if row_rule == rule]
            cosines[rows] = self._by_rule[rule].get_max_cosines(vectors[rows])
        return cosines

    def add_if_distinct(self, rule: str, vector: Vectors) -> bool:
        """Add the failure unless it duplicates a known one. Return whether it was added."""
        if self.get_max_cosines([rule], vector[None])[0] >= DUPLICATE_COSINE:
            return False
        self.add_failure(rule, vector)
        return True
