"""Summaries, the HTML report, exports and comparisons, computed only from the run store."""
