PYTHON ?= python3
BIN := .venv/bin
# uv supplies the interpreter named in .python-version. It is installed into .uv if not on PATH.
UV := $(or $(shell command -v uv),.uv/bin/uv)
INSTALL := "$(UV)" pip install --quiet --python $(BIN)/python --upgrade --editable

# uv installs no bytecode. Let Python cache what it imports, or every process compiles it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint test-llama test-external

demo: .venv/.local
	$(BIN)/cxsearch demo

test: .venv/.dev
	$(BIN)/pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs llama-server on PATH.
test-llama: .venv/.dev
	tests/external/prepare_gguf.sh
	$(BIN)/pytest -m external tests/external/test_llama_server.py

# Each test skips unless the program that it needs is there: see CONTRIBUTING.md.
test-external: .venv/.dev
	$(INSTALL) '.[ray]'
	$(BIN)/pytest -m external

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/python -m pip install --quiet uv

# --clear replaces an environment that was created with another Python version.
.venv/.created: .python-version | $(filter .uv/bin/uv,$(UV))
	"$(UV)" venv --quiet --clear --seed --python $(shell cat .python-version) .venv
	touch $@

.venv/.local: pyproject.toml .venv/.created
	$(INSTALL) '.[local]'
	touch $@

.venv/.dev: pyproject.toml .venv/.created
	$(INSTALL) '.[local,dev]'
	touch $@
