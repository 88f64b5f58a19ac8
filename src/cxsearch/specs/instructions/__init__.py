"""The instructions specification: tasks with programmatically verifiable constraints."""

from cxsearch.specs.instructions.spec import Instructions

__all__ = ["Instructions"]
