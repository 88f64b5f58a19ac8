"""The driver-worker protocol: one request, then events, each a line of JSON."""

from cxsearch.core.errors import StopReason
from cxsearch.core.values import BinaryModel, FrozenModel
from cxsearch.runs.progress import Progress
from cxsearch.runs.settings import Settings
from cxsearch.runs.spec_run import SharedState
from cxsearch.runs.sweeps.layout import SweepTarget

ACKNOWLEDGEMENT = b"\n"  # sent by the driver after it has stored an event


class Assignment(BinaryModel):
    settings: Settings
    reference: str
    database: bytes  # the job's serialised SQLite store
    shared_state: SharedState | None  # None until the lead job has published it


class WorkerRequest(BinaryModel):
    """Either an `assignment` to run, or `targets` to validate and plan."""

    version: str
    assignment: Assignment | None = None
    targets: tuple[Settings, ...] = ()


class StoreWrite(FrozenModel):
    sql: str
    values: tuple[int | float | str | None, ...]


class WorkerResult(FrozenModel):
    reason: StopReason | None = None  # None: the request was rejected, for the cause in `message`
    message: str = ""
    targets: tuple[SweepTarget, ...] = ()  # the result for `WorkerRequest.targets`


class WorkerEvent(BinaryModel):
    write: StoreWrite | None = None
    progress: Progress | None = None
    shared_state: SharedState | None = None
    result: WorkerResult | None = None
