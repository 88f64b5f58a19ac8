"""Markdown emphasis, which models use to highlight an answer."""

import re

BOLD = re.compile(r"\*\*([^*\n]{1,60})\*\*")
_EMPHASIS = str.maketrans("", "", "*`")


def strip_emphasis(text: str) -> str:
    """Remove asterisks and backticks, so that a phrase matches across them."""
    return text.translate(_EMPHASIS)
