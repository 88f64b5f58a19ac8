"""The specification, settings and models that every strategy works with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import NDArray

from cxsearch.core.case import Case
from cxsearch.core.chat import Model
from cxsearch.core.spec import Spec
from cxsearch.search.cell_index import CellIndex, build_cell_index
from cxsearch.search.settings import Component, SearchSettings
from cxsearch.search.voronoi import Voronoi
from cxsearch.text.embedding import Embedder, Vectors
from cxsearch.text.naturalness import ReferenceModel

BASELINE_SAMPLE_SIZE = 200  # generated inputs against which naturalness scores are ranked


@dataclass(frozen=True, kw_only=True)
class SearchSpace:
    spec: Spec
    level: int
    budget: int
    settings: SearchSettings
    rng: Random
    embedder: Embedder
    reference: ReferenceModel
    voronoi: Voronoi | None  # None for an audit, whose cells come from `spec.grid`
    writer: Model | None = None
    lockstep: bool = False  # if true, results must not depend on timing

    @cached_property
    def cell_index(self) -> CellIndex[Case]:
        return build_cell_index(self.spec, self.voronoi, self.embedder)

    @property
    def cell_count(self) -> int:
        return self.cell_index.cell_count

    def get_cells(self, cases: Sequence[Case]) -> list[int]:
        return self.cell_index.get_cells(cases)

    def is_enabled(self, component: Component) -> bool:
        return component not in self.settings.without

    def generate_case(self, fixed_choices: Mapping[str, int] | None = None) -> Case:
        return self.spec.build_case(self.rng, self.level, fixed_choices)

    def embed_cases(self, cases: Sequence[Case]) -> Vectors:
        return self.embedder.embed_texts([case.embedding_text for case in cases])

    def compute_unnaturalness(self, cases: Sequence[Case]) -> NDArray[np.float64]:
        """For each case, the fraction of generated inputs that score as more natural.

        It is 0 for a case that the reference model cannot score.
        """
        if not (cases and self.is_enabled("naturalness") and len(self._baseline_scores)):
            return np.zeros(len(cases))
        scores = self.reference.score_texts([case.text for case in cases])
        values = [np.inf if score is None else score for score in scores]
        return 1 - np.searchsorted(self._baseline_scores, values) / len(self._baseline_scores)

    @cached_property
    def _baseline_scores(self) -> NDArray[np.float64]:
        """Sorted scores of generated inputs; empty unless more than half can be scored."""
        rng = Random(0)
        texts = [self.spec.build_case(rng, self.level).text for _ in range(BASELINE_SAMPLE_SIZE)]
        scores = [score for score in self.reference.score_texts(texts) if score is not None]
        return np.sort(scores) if 2 * len(scores) > BASELINE_SAMPLE_SIZE else np.zeros(0)
