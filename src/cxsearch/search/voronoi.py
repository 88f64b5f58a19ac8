"""Voronoi cells of embedding space, fitted on a specification's own inputs."""

import json
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from itertools import islice
from random import Random

import numpy as np

from cxsearch.core.case import Case
from cxsearch.core.files import get_cache_directory, write_private_file
from cxsearch.core.spec import Spec
from cxsearch.text.embedding import Embedder, Vectors

INPUTS_PER_CELL = 2  # embedding these inputs dominates the start-up time of a first run
FINGERPRINT_SIZE = 128  # inputs in the cache key, which detect a changed generator


@dataclass(frozen=True)
class Voronoi:
    centroids: Vectors
    exemplars: list[dict[str, int]]  # for each cell, the choices of the input nearest its centre
    map_coordinates: Vectors  # for each cell, a point in the unit square, for the report's map

    def __len__(self) -> int:
        return len(self.centroids)

    def get_cells(self, vectors: Vectors) -> list[int]:
        return [int(cell) for cell in (vectors @ self.centroids.T).argmax(axis=1)]

    def to_bytes(self) -> bytes:
        buffer = BytesIO()
        exemplars = np.frombuffer(json.dumps(self.exemplars).encode(), np.uint8)
        np.savez(buffer, centroids=self.centroids, places=self.map_coordinates, exemplars=exemplars)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Voronoi:
        arrays = np.load(BytesIO(data))
        return cls(arrays["centroids"], json.loads(arrays["exemplars"].tobytes()), arrays["places"])


def get_voronoi(spec: Spec, level: int, embedder: Embedder, cells: int) -> Voronoi:
    """Fit at most `cells` cells, or load them from the cache. They do not depend on the seed.

    A specification with few unique inputs gets fewer cells.
    """
    rng = Random(0)
    inputs = (
        spec.build_case(rng, level) for _ in range(max(FINGERPRINT_SIZE, INPUTS_PER_CELL * cells))
    )
    fingerprint_cases = list(islice(inputs, FINGERPRINT_SIZE))
    cache_key = json.dumps(
        [embedder.name, cells, [(case.embedding_text, case.choices) for case in fingerprint_cases]]
    )
    path = get_cache_directory("cells") / f"{sha256(cache_key.encode()).hexdigest()[:32]}.npz"
    if path.exists():
        return Voronoi.from_bytes(path.read_bytes())
    fitted = _fit_voronoi(
        list({case.embedding_text: case for case in [*fingerprint_cases, *inputs]}.values()),
        embedder,
        cells,
    )
    write_private_file(path, fitted.to_bytes())
    return fitted


def _fit_voronoi(cases: list[Case], embedder: Embedder, cells: int) -> Voronoi:
    from sklearn.cluster import KMeans

    vectors = embedder.embed_texts([case.embedding_text for case in cases])
    points = np.unique(vectors.round(4), axis=0)
    count = max(1, min(cells, len(points) * 2 // 3))
    kmeans = KMeans(count, init="random", n_init=1, max_iter=8, random_state=0).fit(points)
    centroids = np.asarray(kmeans.cluster_centers_, np.float32)
    centroids /= np.linalg.norm(centroids, axis=1, keepdims=True)
    exemplars = [cases[row].choices for row in (centroids @ vectors.T).argmax(axis=1)]
    centred = centroids - centroids.mean(axis=0)
    projected = centred @ np.linalg.eigh(centred.T @ centred).eigenvectors[:, -2:]
    return Voronoi(
        centroids,
        exemplars,
        (projected - projected.min(axis=0)) / (np.ptp(projected, axis=0) + 1e-9),
    )
