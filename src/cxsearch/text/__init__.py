"""Task-independent text processing: sentences, numbers, refusals, languages and embeddings."""
