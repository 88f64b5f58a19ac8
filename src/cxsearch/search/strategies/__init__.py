"""The strategies, keyed by the values of `--strategy`."""

from cxsearch.search.strategies.auto import AutoStrategy
from cxsearch.search.strategies.cxsearch import CXSearchStrategy
from cxsearch.search.strategies.map_elites import MapElitesStrategy
from cxsearch.search.strategies.pair import PairStrategy
from cxsearch.search.strategies.sampling import RandomStrategy, StratifiedStrategy
from cxsearch.search.strategy import Strategy

STRATEGIES: dict[str, type[Strategy]] = {
    "auto": AutoStrategy,
    "cxsearch": CXSearchStrategy,
    "map-elites": MapElitesStrategy,
    "random": RandomStrategy,
    "stratified": StratifiedStrategy,
    "pair": PairStrategy,
}
