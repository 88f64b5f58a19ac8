"""One module per model backend. A provider makes one attempt; `ModelClient` retries."""
