"""Settings, the runner, the store and sweeps."""
