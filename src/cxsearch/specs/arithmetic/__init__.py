"""The `arithmetic` specification: expressions and word problems with computed answers."""

from cxsearch.specs.arithmetic.spec import Arithmetic

__all__ = ["Arithmetic"]
