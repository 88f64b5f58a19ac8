"""Partitions of the input space into cells, over which coverage is counted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from cxsearch.core.case import Case
from cxsearch.core.spec import Grid, Spec
from cxsearch.search.voronoi import Voronoi
from cxsearch.text.embedding import Embedder


class CellIndex[C](Protocol):
    """Maps every case to exactly one cell in `range(cell_count)`."""

    @property
    def cell_count(self) -> int: ...

    def get_cells(self, cases: Sequence[C]) -> list[int]: ...


@dataclass(frozen=True)
class GridCellIndex:
    """One cell for each pair of a tested rule and a technique."""

    grid: Grid

    @cached_property
    def cell_count(self) -> int:
        return len(self.grid.tested_rules) * len(self.grid.techniques)

    def get_cells(self, cases: Sequence[Case]) -> list[int]:
        return [self.grid.get_cell(case) for case in cases]


@dataclass(frozen=True)
class VoronoiCellIndex:
    """One cell for each centroid. `embedder` must be the one that `voronoi` was fitted with."""

    voronoi: Voronoi
    embedder: Embedder

    @property
    def cell_count(self) -> int:
        return len(self.voronoi)

    def get_cells(self, cases: Sequence[Case]) -> list[int]:
        vectors = self.embedder.embed_texts([case.embedding_text for case in cases])
        return self.voronoi.get_cells(vectors)


def build_cell_index(spec: Spec, voronoi: Voronoi | None, embedder: Embedder) -> CellIndex[Case]:
    """Index by `spec.grid` if the specification has one, and otherwise by `voronoi`."""
    if spec.grid:
        return GridCellIndex(spec.grid)
    if voronoi is None:
        raise ValueError(
            f'voronoi is None, but specification "{spec.name}" has no grid. '
            "Pass the result of get_voronoi()."
        )
    return VoronoiCellIndex(voronoi, embedder)
