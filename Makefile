PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadgroup
# Installs a Debian package where that is possible, and otherwise says what to install.
APT = { apt-get update -qq && apt-get install -y -qq $(1); } >/dev/null || { echo "Install $(1) first."; exit 1; }

export DO_NOT_TRACK := 1

.PHONY: setup run lint test test-long test-spark bench docs lock browser java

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
	$(BIN)/sqlfluff lint --processes 2 models tests/dbt/*.sql

test: lint browser
	$(PYTEST)

test-long: setup
	$(PYTEST) -m endurance

test-spark: setup java
	$(INSTALL) --constraint requirements.lock --editable '.[spark]'
	$(BIN)/pytest -m spark

bench: setup
	$(INSTALL) --constraint requirements.lock --editable '.[bench]'
	$(BIN)/python benchmarks/run.py $(SETS)

docs: setup
	$(BIN)/python docs/reference.py

lock:
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.14 --extra dev --no-header --no-annotate \
		pyproject.toml --output-file requirements.lock

browser:
	@command -v chromium >/dev/null || $(call APT,chromium)

java:
	@command -v java >/dev/null || $(call APT,openjdk-17-jre-headless)
