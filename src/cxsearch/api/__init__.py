"""The operations shared by the Python API and the CLI."""
