"""The `paraphrase` specification: equivalent prompts must get the same answer."""

from cxsearch.specs.paraphrase.spec import Paraphrase

__all__ = ["Paraphrase"]
