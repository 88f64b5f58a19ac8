"""Model references, providers, and the client that applies limits, retries and cost tracking."""
