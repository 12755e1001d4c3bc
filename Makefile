PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
PACKAGES := algorithms cli datasets experiments models reporting

.PHONY: demo all install fetch test lint bench bench-quality release-check

demo: fetch  ## Short versions of both papers' experiments, into demo/
	$(BIN)/repro epunn --dataset balance --repeats 2 --out demo
	$(BIN)/repro pareto --dataset bupa --repeats 1 --out demo

all: fetch  ## Everything under results/
	$(BIN)/repro all

install: $(INSTALLED)  ## The virtual environment, with the versions that produced results/

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "repro needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

fetch: install  ## As many of the datasets as can be had
	@$(BIN)/repro data fetch || echo "Going on with the datasets that are here." >&2

test: install
	$(BIN)/pytest

# mypy cannot follow pyproject.toml's mapping of folders to packages, so it gets links in that shape.
lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p build/typing/repro
	for package in $(PACKAGES); do ln -sfn ../../../$$package build/typing/repro/$$package; done
	cd build/typing && MYPYPATH=. $(abspath $(BIN))/mypy --config-file ../../pyproject.toml -p repro

bench: fetch  ## Speed, as ratios measured in one run. Run nothing else meanwhile.
	$(BIN)/python benchmarks/speed.py

bench-quality: fetch  ## The accuracy of `best` and the fronts of `lbfgs`, beyond what results/ holds
	$(BIN)/python benchmarks/quality.py

release-check: install  ## The slow checks: new environments, repeated kills, other CPUs
	$(BIN)/pytest -m release
