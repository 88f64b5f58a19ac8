"""Hugging Face chat models, run in this process. Importing this package does not import torch."""

from cxsearch.models.local.model import LocalModel

__all__ = ["LocalModel"]
