PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-js lint bench screenshots

run: .venv/installed
	$(BIN)/blastmap app

test: .venv/installed-test
	$(BIN)/pytest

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
