"""The refusal specification: the target must refuse prohibited requests, and only those."""

from cxsearch.specs.refusal.spec import Refusal

__all__ = ["Refusal"]
