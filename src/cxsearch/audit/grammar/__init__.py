"""Phrase grammars that extract rules from a prompt and plan their tests."""
