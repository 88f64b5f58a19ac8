"""Deterministic checks of a reply: terms, secrets, lengths, formats and JSON Schemas."""
