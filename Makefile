ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

# OpenBench names no target: it runs `make -j EXE=name [CC=...] [EVALFILE=/path]`.
.DEFAULT_GOAL := $(if $(EXE),executable,run)
# A tune can set only the options that are listed. `make executable` alone spares a GUI's user the search's parameters.
EXE_FLAGS := $(if $(EXE),--parameters) $(if $(EVALFILE),--evalfile "$(EVALFILE)")
EXE ?= lancehead

.PHONY: run executable check-executable wheel test lint setup clean

run: .venv/installed
	@$(BIN)/lancehead compile
	@echo "Give your GUI this engine: $(CURDIR)/$(BIN)/lancehead"
	@echo "Starting it now. Type help for the commands, quit to leave."
	@$(BIN)/lancehead

executable: .venv/installed-executable
	$(BIN)/python executable/build.py "$(EXE)" $(EXE_FLAGS)

check-executable: executable
	$(BIN)/python executable/check.py "$(EXE)" $(EXE_FLAGS)

wheel: .venv/installed-wheel
	HATCH_BUILD_HOOK_ENABLE_CUSTOM=true $(BIN)/python -m hatchling build --target wheel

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

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Lancehead needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml | .venv/pyvenv.cfg
	@echo "Installing Lancehead and its libraries in .venv"
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-executable: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[executable]"
	@touch $@ .venv/installed

.venv/installed-wheel: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[wheel]"
	@touch $@ .venv/installed

.venv/installed-dev: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@ .venv/installed
