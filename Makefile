BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: setup example test lint bench docs

setup: .venv/installed
	@tools/install-programs.sh

.venv/installed: pyproject.toml constraints.txt
	tools/make-venv.sh
	touch $@

example: setup
	$(BIN)/rhizoflow run

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	tools/lint-js.sh
	$(BIN)/snakefmt --check Snakefile rules resources/project/Snakefile
	$(BIN)/snakemake --lint

# The tests start hundreds of processes, which must not each compile the package anew.
test: lint
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

# `make bench NAMES="pssm train"` runs only those rows.
bench: setup
	$(BIN)/python -m benchmarks $(NAMES)

docs: setup
	$(BIN)/python tools/config_docs.py
