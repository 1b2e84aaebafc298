PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
# The tests that start servers spend most of their time waiting, so several run side by side.
JOBS ?= 3

.PHONY: run test lint bench

run: .venv/run.installed
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/test.installed
	$(BIN)/pytest
	$(BIN)/pytest --numprocesses $(JOBS) --dist worksteal tests/browser tests/cluster

lint: .venv/lint.installed node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

bench: .venv/bench.installed
	cd tests/benchmarks/load && npm install --silent
	$(BIN)/python -m tests.benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed.")'
	$(PYTHON) -m venv .venv

.venv/run.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[speed]'
	@touch $@

.venv/%.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$*,cluster,speed]'
	@touch $@

node_modules: package.json
	npm install --silent
	@touch $@
