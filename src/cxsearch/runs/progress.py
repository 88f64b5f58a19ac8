"""Progress events of a run, and the listener interface that receives them."""

from dataclasses import dataclass

from cxsearch.runs.plan import Plan


@dataclass(frozen=True)
class Progress:
    spec: str
    activity: str
    calls: int
    budget: int
    failures: int
    cells: int


class ProgressListener:
    """The default listener: ignores all events and denies access. The CLI subclasses it."""

    def on_plan(self, plan: Plan) -> None:
        """Called before the first model call."""

    def on_progress(self, progress: Progress) -> None:
        """Called after each trial, and when the activity changes."""

    def allow_access(self, resources: tuple[str, ...]) -> bool:
        """Whether an untrusted run may contact or load `resources` (URLs and files)."""
        return False
