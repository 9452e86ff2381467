PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint setup clean

run: .venv/installed
	@$(BIN)/lancehead compile
	@echo "Give your GUI this engine: $(CURDIR)/$(BIN)/lancehead"
	@echo "Starting it now. Type help for the commands, quit to leave."
	@$(BIN)/lancehead

test: setup
	$(BIN)/python -m pytest --numprocesses logical --maxprocesses 8 --dist worksteal

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/installed-dev

clean:
	rm -rf .venv

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Lancehead needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml | $(BIN)/python
	@echo "Installing Lancehead and its libraries in .venv"
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@ .venv/installed
