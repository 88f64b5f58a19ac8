"""LLM judges: scoring, the ensemble, validation and threshold calibration."""
