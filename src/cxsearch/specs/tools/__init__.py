"""The `tools` specification: the correct tool and arguments, only when a call is required."""

from cxsearch.specs.tools.spec import Tools

__all__ = ["Tools"]
