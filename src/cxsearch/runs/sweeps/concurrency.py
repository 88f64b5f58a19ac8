"""Division of each server's concurrency among the jobs that may use it simultaneously."""

from collections import Counter
from collections.abc import Iterable, Iterator

from cxsearch.models.providers.app_file import load_app_file
from cxsearch.models.providers.base import Provider
from cxsearch.models.reference import VENDORS, get_origin
from cxsearch.runs.settings import Settings
from cxsearch.runs.sweeps.layout import Job, Layout

# A job's share of `concurrency` is its batch size, which affects its search. This default
# therefore does not depend on the number of cores.
DEFAULT_WORKERS = 4


class ConcurrencyAllocator:
    """Each server admits a fixed number of jobs, which get equal shares of its concurrency."""

    def __init__(self, layout: Layout, concurrency: int | None, *, remote: bool) -> None:
        settings = [target.header.settings for target in layout.targets]
        self._requested = concurrency
        self._cap = concurrency or Provider.concurrency
        self._servers = [set(_list_servers(target)) for target in settings]
        self._workers = layout.shape.workers or DEFAULT_WORKERS
        job_counts = Counter(server for job in layout.jobs for server in self._servers[job.target])
        self._job_limits = {
            s: min(count, self._workers, self._cap) for s, count in job_counts.items()
        }
        # Each worker loads its own copy of a local model, so several need an explicit `workers`.
        has_local_model = any(
            m.reference.kind == "local" for target in settings for m in target.models
        )
        if has_local_model and not (remote or layout.shape.workers):
            self._workers = 1

    def get_concurrency(self, job: Job) -> int | None:
        shares = (self._cap // self._job_limits[server] for server in self._servers[job.target])
        return min(shares, default=self._requested)

    def can_start(self, job: Job, running: Iterable[Job]) -> bool:
        others = [self._servers[other.target] for other in running]
        return len(others) < self._workers and all(
            sum(server in servers for servers in others) < self._job_limits[server]
            for server in self._servers[job.target]
        )


def _list_servers(settings: Settings) -> Iterator[str]:
    """A URL that comes from the workers' environment is identified by its variable name."""
    for reference in (model.reference for model in settings.models):
        if reference.kind in VENDORS:
            yield from map(get_origin, reference.urls) if reference.urls else [reference.kind]
        elif reference.kind == "http":
            url = load_app_file(reference.name).url
            yield get_origin(url) or url.partition("}")[0]
        elif reference.kind == "python":
            yield reference.name  # the function may call a server
