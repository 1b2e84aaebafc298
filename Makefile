PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
JOBS ?= 2
# The slowest Chromium tests run with the other browsers, to keep `make test` under six minutes.
SLOW := accessibility comforts connections leaving_a_round lobby_names old_browsers operators replay
SLOW := $(patsubst %,tests/browser/test_%.py,$(SLOW) family_game previewing second_worker standalone time)

.PHONY: messages rivals run test test-cluster test-hosts test-browsers test-databases lint bench faults screenshots

run: .venv/run.installed
	$(BIN)/python manage.py serve $(ARGS)

# The tests start many Python processes, which should not each compile the app again.
test test-cluster test-hosts test-browsers test-databases: export PYTHONDONTWRITEBYTECODE =
test: .venv/test.installed $(if $(shell command -v npm),node_modules)
	$(BIN)/pytest --numprocesses $(JOBS) --dist loadfile
	$(BIN)/pytest --numprocesses $(JOBS) --dist loadgroup tests/browser $(SLOW:%=--ignore %)

test-cluster: .venv/test.installed
	$(BIN)/pytest --numprocesses $(JOBS) --dist loadgroup tests/cluster

test-hosts: .venv/test.installed .venv/hosts.installed $(if $(shell command -v npm),node_modules)
	$(BIN)/pytest --numprocesses $(JOBS) --dist loadgroup tests/hosts tests/host_pages

test-browsers: .venv/test.installed .venv/browsers.installed $(if $(shell command -v npm),node_modules)
	$(BIN)/pytest --numprocesses $(JOBS) --dist loadgroup $(SLOW)
	$(BIN)/pytest --numprocesses $(JOBS) --dist loadgroup tests/other_browsers

test-databases: .venv/test.installed .venv/mysql.installed
	$(BIN)/pytest --numprocesses $(JOBS) --dist loadfile -p tests.databases.on_mariadb
	$(BIN)/pytest --numprocesses $(JOBS) --dist loadfile tests/databases

lint: .venv/lint.installed node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

bench: .venv/bench.installed
	cd tests/benchmarks/load && npm install --silent
	$(BIN)/python -m tests.benchmarks $(ARGS)

rivals: .venv/rivals.installed

faults: .venv/test.installed
	$(BIN)/python -m tests.faults $(ARGS)

messages: .venv/run.installed
	$(BIN)/python -m scripts.messages

screenshots: .venv/test.installed
	$(BIN)/python -m scripts.screenshots

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed.")'
	$(PYTHON) -m venv .venv

.venv/run.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[speed]'
	@touch $@

.venv/%.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$*,cluster,speed,uvicorn]'
	@touch $@

node_modules: package.json
	npm install --silent
	@touch $@
