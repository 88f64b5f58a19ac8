"""The `facts` specification: closed-book questions from library data or a user's file."""

from cxsearch.specs.facts.spec import Facts

__all__ = ["Facts"]
