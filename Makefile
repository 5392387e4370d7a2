PYTHON ?= $(shell python3.15 -c '' 2>/dev/null && echo python3.15 || echo python3)
CORES ?= all
BIN := .venv/bin
CHECK_VERSION := -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null
PYTEST_OPTIONS := --numprocesses 2 --dist loadfile --no-loadscope-reorder -rs

.PHONY: run test test-long test-all bench lint format model checker

run: .venv/installed
	@$(BIN)/implied run --cores $(CORES) $(ARGS)

test: lint
	$(BIN)/pytest $(PYTEST_OPTIONS) -m "not long"

test-long: .venv/installed
	$(BIN)/pytest $(PYTEST_OPTIONS) -m long

test-all: lint
	$(BIN)/pytest $(PYTEST_OPTIONS) --durations 20

bench: .venv/installed
	$(BIN)/python -m benchmarks.speed $(ARGS)

# Rebuild the model that ships: make model TNE_TRAIN=train.jsonl.gz [QASEM=dev.jsonl]
QASEM ?= qasem
model: .venv/installed
	@test -n "$(TNE_TRAIN)" || { echo "Set TNE_TRAIN to TNE's training file (docs/model.md)."; exit 1; }
	$(BIN)/snakemake --cores $(CORES) train $(ARGS) --config corpus=none "dataset=$(QASEM)" \
		"train_on=[folds, rte1-3, '$(TNE_TRAIN)']" results=$(CURDIR)/results/shipped
	$(BIN)/python -m implied.models.storage.shipping results/shipped/model

# Rebuild the checker that ships. An interrupted run resumes from its checkpoint.
checker: .venv/installed
	$(BIN)/implied run --cores $(CORES) rebuild_checker $(ARGS)
	cp results/rebuilt_checker/model.json results/rebuilt_checker/*.safetensors implied/data/model/

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

format: .venv/installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIN)/snakefmt Snakefile workflow

.venv/installed: envs/implied.yaml pyproject.toml
	@$(BIN)/python $(CHECK_VERSION) || $(PYTHON) $(CHECK_VERSION) || { \
		echo "implied needs Python 3.15 or later, which $(PYTHON) is not." \
		"Install it, or run make with PYTHON=/path/to/python3.15." >&2; exit 1; }
	@$(BIN)/python $(CHECK_VERSION) || $(PYTHON) -m venv --clear .venv
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(BIN)/python -m ensurepip
	sed -n 's/^ *- \(.*==.*\)/\1/p' envs/implied.yaml > .venv/constraints.txt
	$(BIN)/python -m pip install --quiet --constraint .venv/constraints.txt --editable '.[dev]'
	touch $@
