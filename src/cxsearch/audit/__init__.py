"""The audit: a specification that tests an app against the rules of its system prompt."""
