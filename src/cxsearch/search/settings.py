"""Settings of the search strategies."""

from typing import Literal

from pydantic import Field

from cxsearch.core.values import ConfigModel
from cxsearch.text.embedding import DEFAULT_EMBEDDER
from cxsearch.text.naturalness import DEFAULT_REFERENCE

Component = Literal["predictor", "novelty", "naturalness", "mutate", "cross", "sample"]


class SearchSettings(ConfigModel):
    alpha: float = Field(default=1.0, ge=0)  # the weight of the specification's score
    beta: float = Field(default=0.5, ge=0)  # the weight of novelty
    gamma: float = Field(default=0.25, ge=0)  # the weight of unnaturalness
    population: int = Field(default=2048, ge=2)
    cells: int = Field(default=2048, ge=2, le=65536)
    exploit: float = Field(default=0.7, ge=0, le=1)  # MAP-Elites: P(mutate an elite)
    embedder: str = DEFAULT_EMBEDDER
    reference: str = DEFAULT_REFERENCE  # "bigram", "trigram" or local:NAME
    without: tuple[Component, ...] = ()  # components to disable, for ablations
