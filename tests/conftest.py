"""Isolates tests from the user's API keys and cache (cells, judge validations and runs)."""

import os
import shutil
import tempfile

import pytest
from huggingface_hub.constants import HF_HOME


def pytest_configure(config):
    os.environ["HF_HOME"] = HF_HOME  # its default depends on XDG_CACHE_HOME
    cache = os.environ["XDG_CACHE_HOME"] = tempfile.mkdtemp(prefix="cxsearch-tests-")
    config.add_cleanup(lambda: shutil.rmtree(cache, ignore_errors=True))
    for name in [name for name in os.environ if name.endswith("_API_KEY")]:
        del os.environ[name]


@pytest.fixture
def workdir(tmp_path, monkeypatch):
    """Change to an empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
