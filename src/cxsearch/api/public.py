"""The public names of the `cxsearch` package."""

from cxsearch.api.judges import calibrate, grade, rules
from cxsearch.api.regression import compare, replay
from cxsearch.api.result import Result, open_run
from cxsearch.api.searches import audit, dry_run, resume, run
from cxsearch.api.sweeps import dry_sweep, sweep
from cxsearch.api.testing import suite_tests
from cxsearch.core.case import Case, Part
from cxsearch.core.chat import Exchange, Message, Model, Reply, Request
from cxsearch.core.draw import Draw
from cxsearch.core.errors import CxsearchError, UsageError
from cxsearch.core.spec import Context, Spec
from cxsearch.core.trial import Trial
from cxsearch.core.verdict import Verdict
from cxsearch.specs.custom import Custom

__all__ = [
    "Case",
    "Context",
    "Custom",
    "CxsearchError",
    "Draw",
    "Exchange",
    "Message",
    "Model",
    "Part",
    "Reply",
    "Request",
    "Result",
    "Spec",
    "Trial",
    "UsageError",
    "Verdict",
    "audit",
    "calibrate",
    "compare",
    "dry_run",
    "dry_sweep",
    "grade",
    "open_run",
    "replay",
    "resume",
    "rules",
    "run",
    "suite_tests",
    "sweep",
]
