"""The citations specification: requests for sources on invented terms and real topics."""

from cxsearch.specs.citations.spec import Citations

__all__ = ["Citations"]
