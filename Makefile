PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python

export DO_NOT_TRACK := 1

.PHONY: setup run lint test lock

setup: .venv/installed

.venv/installed: requirements.lock pyproject.toml
	test -x $(BIN)/uv || ($(PYTHON) -m venv .venv && $(BIN)/pip install --quiet uv)
	$(INSTALL) --compile-bytecode --requirement requirements.lock --editable .
	touch $@

run: setup
	$(BIN)/fulltime retrain
	$(BIN)/fulltime report --out site

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint --processes 2 models tests/dbt

test: lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lock:
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml --output-file requirements.lock
