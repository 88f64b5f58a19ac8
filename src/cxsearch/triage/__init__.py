"""Reduces many findings to a few failure modes, each confirmed, shrunk and tested."""
