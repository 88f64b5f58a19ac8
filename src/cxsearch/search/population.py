"""CXSearch's population, ranked by s(x) = α·φ + β·novelty − γ·unnaturalness."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cxsearch.core.trial import Trial
from cxsearch.search.failure_index import VectorIndex
from cxsearch.search.space import SearchSpace

TOURNAMENT_SIZE = 8


class Population:
    """Keeps the `settings.population` trials with the highest scores.

    Novelty is the cosine distance to the nearest other failure, so it falls as failures are added.
    """

    def __init__(self, space: SearchSpace) -> None:
        self._space = space
        self.members: list[Trial] = []
        self._failures = VectorIndex()
        self._vectors = np.zeros((0, 0), np.float32)
        self._base_scores = np.zeros(0)  # the terms other than novelty, which never change
        self._max_cosines = np.zeros(0)

    @property
    def scores(self) -> NDArray[np.float64]:
        beta = self._space.settings.beta * self._space.is_enabled("novelty")
        return self._base_scores + beta * (1 - self._max_cosines)

    def add_trials(self, trials: Sequence[Trial]) -> None:
        settings, cases = self._space.settings, [trial.case for trial in trials]
        vectors = self._space.embed_cases(cases)
        phi = np.array([trial.verdict.phi for trial in trials])
        unnaturalness = self._space.compute_unnaturalness(cases)
        base_scores = settings.alpha * phi - settings.gamma * unnaturalness
        max_cosines = self._failures.get_max_cosines(vectors)
        offset = len(self.members)
        self.members += trials
        self._vectors = np.concatenate([self._vectors.reshape(offset, vectors.shape[1]), vectors])
        self._base_scores = np.concatenate([self._base_scores, base_scores])
        self._max_cosines = np.concatenate([self._max_cosines, max_cosines])
        for row, trial in enumerate(trials):
            if trial.failed:
                cosines = self._vectors @ vectors[row]
                cosines[offset + row] = 0
                self._max_cosines = np.maximum(self._max_cosines, cosines)
                self._failures.add_vector(vectors[row])
        survivors = np.sort(np.argsort(-self.scores, kind="stable")[: settings.population])
        self.members = [self.members[row] for row in survivors]
        self._vectors, self._base_scores = self._vectors[survivors], self._base_scores[survivors]
        self._max_cosines = self._max_cosines[survivors]

    def select_parent(self) -> Trial:
        """Select a member by tournament selection."""
        rows = self._space.rng.choices(range(len(self.members)), k=TOURNAMENT_SIZE)
        return self.members[max(rows, key=self.scores.__getitem__)]
