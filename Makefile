PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
# The tests that start servers spend most of their time waiting, so several run side by side.
JOBS ?= 3

.PHONY: screenshots run test lint bench faults

run: .venv/run.installed
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/test.installed .venv/hosts.installed
	$(BIN)/pytest
	$(BIN)/pytest --numprocesses $(JOBS) --dist worksteal tests/browser tests/cluster
	$(BIN)/pytest tests/hosts

lint: .venv/lint.installed node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

bench: .venv/bench.installed
	cd tests/benchmarks/load && npm install --silent
	$(BIN)/python -m tests.benchmarks $(ARGS)

faults: .venv/test.installed
	$(BIN)/python -m tests.faults $(ARGS)

screenshots: .venv/test.installed
	$(BIN)/python -m scripts.screenshots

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
