PYTHON ?= python3
BIN := .venv/bin
ESLINT := .ci/eslint/node_modules/.bin/eslint
PREFIX ?= $(HOME)/.local

.PHONY: demo test lint bench reference catalogues install

demo: .venv/has-product
	$(BIN)/campaign demo
	@echo "In this folder, the command is $(BIN)/campaign. 'make install' puts it on your PATH."

test: .venv/has-test
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

lint: .venv/has-lint $(ESLINT)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(ESLINT) --config .ci/eslint/eslint.config.js projections commands/desk

bench: .venv/has-test .venv/has-bench
	$(BIN)/python -m benchmarks.run

reference: .venv/has-product
	$(BIN)/python -m tests.support.reference > docs/commands.md
	$(BIN)/python -m tests.support.house_reference > docs/house-reference.md

catalogues: .venv/has-product
	$(BIN)/python -m tests.support.catalogues $(LANGUAGE_CODE)

# The packages have common names, such as `commands`, so they get an environment of their own.
install:
	$(PYTHON) -m venv "$(PREFIX)/share/campaign-ledger"
	"$(PREFIX)/share/campaign-ledger/bin/pip" install --quiet --force-reinstall .
	mkdir -p "$(PREFIX)/bin"
	ln -sf "$(PREFIX)/share/campaign-ledger/bin/campaign" "$(PREFIX)/bin/campaign"
	@echo "Installed $(PREFIX)/bin/campaign"

$(ESLINT): .ci/eslint/package-lock.json
	npm ci --prefix .ci/eslint --silent --no-audit --no-fund --ignore-scripts
	@touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".$(if $(filter product,$*),,[$*])"
	@touch $@
