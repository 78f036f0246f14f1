# Each target does its own set-up, starting from Python 3.11 or later. See docs/development.md.

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
LOCK := requirements.lock
# Set-up talks on stderr, so that `eval "$$(make -s services)"` works the first time too.
INSTALL := >&2 $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python \
	--constraint $(LOCK) --build-constraints $(LOCK)
RUN := $(VENV)/.installed-run
DEV := $(VENV)/.installed-dev
OLDEST := .services/oldest
PYTEST := pytest --numprocesses auto --maxprocesses 4 --dist loadfile -rs

.PHONY: demo test test-oldest lint chaos services services-stop bench quality paper soak schemas lock

demo: $(RUN)
	@$(BIN)/newstag demo

test: lint
	$(BIN)/$(PYTEST)

lint: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests, on the oldest versions that pyproject.toml allows.
test-oldest: $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(OLDEST)
	$(BIN)/uv pip compile --quiet --all-extras --resolution lowest-direct --python $(BIN)/python \
		pyproject.toml > $(OLDEST).lock
	$(BIN)/uv pip install --quiet --python $(OLDEST) --requirement $(OLDEST).lock --editable . --group dev
	$(OLDEST)/bin/$(PYTEST) --ignore tests/deploy --ignore tests/schemas

chaos: $(DEV)
	$(BIN)/pytest -m chaos

services: $(DEV)
	@$(BIN)/python -m tests.support.services start

services-stop: $(DEV)
	@$(BIN)/python -m tests.support.services stop

bench: $(DEV)
	$(BIN)/python -m benchmarks.speed $(DATA)
	$(BIN)/python -m benchmarks.serve $(DATA)

quality: $(DEV)
	for one in keywords pages tags categories channels reposts; do \
		$(BIN)/python -m benchmarks.$$one $(DATA) || exit; \
	done

paper: $(DEV)
	$(BIN)/python -m benchmarks.paper $(DATA)

soak: $(DEV)
	$(BIN)/python -m benchmarks.soak

schemas: $(DEV)
	$(BIN)/python -m schemas.generate

# Keeps the versions that are pinned already, unless UPGRADE=1.
lock: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras --group dev $(if $(UPGRADE),--upgrade) --output-file $(LOCK) pyproject.toml

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("newstag needs Python 3.11 or later: make PYTHON=python3.11")'
	@echo "Creating $(VENV)" >&2
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint $(LOCK) uv >&2

$(RUN): pyproject.toml $(LOCK) | $(BIN)/uv
	@echo "Installing newstag" >&2
	@$(INSTALL) --editable .
	@$(BIN)/python -m compileall -q service
	@$(BIN)/python -m newstag.precompile
	@touch $@

$(DEV): pyproject.toml $(LOCK) | $(BIN)/uv
	@echo "Installing newstag, its extras and the development tools" >&2
	@$(INSTALL) --editable '.[plot,registry,serve]' --group dev
	@$(BIN)/python -m compileall -q service
	@$(BIN)/python -m newstag.precompile
	@touch $@ $(RUN)
