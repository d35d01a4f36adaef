PYTHON ?= python3
NEWEST_PYTHON ?= python3.14
BIN := .venv/bin
UV := $(BIN)/uv --quiet
# Each file stays with one worker, so that its server and browser are started once.
PYTEST := -m pytest --numprocesses logical --maxprocesses 4 --dist loadfile

.PHONY: run test test-newest test-oldest test-js lint bench screenshots

run: .venv/installed
	$(BIN)/blastmap app

test: .venv/installed-test
	$(BIN)/python $(PYTEST)

test-newest: .venv/installed-versions
	$(UV) venv --clear --python $(NEWEST_PYTHON) .venv/newest
	$(UV) pip install --python .venv/newest --compile-bytecode --editable ".[test]"
	.venv/newest/bin/python $(PYTEST) --ignore tests/browser

# Only what blastmap itself needs is held to its floor, and not the tools that test it.
test-oldest: .venv/installed-versions
	$(UV) venv --clear --python $(BIN)/python .venv/oldest
	$(UV) pip compile --python .venv/oldest --resolution lowest-direct --no-deps pyproject.toml -o .venv/oldest/floors.txt
	$(UV) pip install --python .venv/oldest --compile-bytecode --constraint .venv/oldest/floors.txt --editable ".[test]"
	.venv/oldest/bin/python $(PYTEST) --ignore tests/browser

test-js:
	npm test --silent

lint: .venv/installed-lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/installed-bench benchmarks/node_modules
	$(BIN)/python -m benchmarks

screenshots: .venv/installed-test
	$(BIN)/python -m scripts.screenshots
	$(BIN)/python -m scripts.animation

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

# Turf is one baseline. Without Node.js its row is left out.
benchmarks/node_modules:
	-npm install --silent --no-save --no-package-lock --prefix benchmarks @turf/circle@7
