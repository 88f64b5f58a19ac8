"""Phrase grammars that derive checks from the wording of a rule."""
