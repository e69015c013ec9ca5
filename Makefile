# Every target sets up what it needs. Pass flags to the server with: make run ARGS="--port 9000"
PYTHON ?= python3
BIN := .venv/bin
WEB := clients/web
COMPILED := racing_core protocol server
NPM := npm --prefix $(WEB)

PYTHON_READY := .venv/.installed
NODE_READY := $(WEB)/node_modules/.package-lock.json
CORE := .venv/.core-built
CLIENT := server/turbo_server/web/static/index.html

.PHONY: run build core test test-faults test-install lint format generate pin bench bench-page soak sweep constraints clean

run: build
	$(BIN)/tabletop-turbo serve $(ARGS)

build: $(CORE) $(CLIENT)
core: $(CORE)

test: build
	$(NPM) test
	$(BIN)/pytest --numprocesses 2 --ignore tests/browser $(ARGS)
	$(BIN)/pytest tests/browser $(ARGS)

test-faults: build
	$(BIN)/pytest tests/faults -rP --show-capture=stdout $(ARGS)

test-install: build
	$(BIN)/pytest tests/install --numprocesses 2 --dist loadgroup $(ARGS)

lint: $(CORE) $(NODE_READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NPM) run lint

format: $(PYTHON_READY) $(NODE_READY)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(NPM) run format

generate: $(CORE)
	$(BIN)/python protocol/generate.py

# Adds the digests of new scenarios. To move a pin, delete its entry first, and say why.
pin: $(CORE)
	$(BIN)/python -m racing_core.pins

# Colyseus needs Node 22 or later.
bench: build
	npm --prefix bench/colyseus ci
	$(BIN)/python -m bench.step
	$(BIN)/python -m bench.uploads
	$(BIN)/python -m bench.versus $(ARGS)

bench-page: build
	$(BIN)/python -m bench.frames
	$(BIN)/python -m bench.lag

soak: build
	$(BIN)/python -m bench.endurance

sweep: $(CORE)
	$(BIN)/python -m bench.sweep

constraints:
	$(BIN)/pip freeze --all --exclude-editable --exclude pip > constraints.txt

clean:
	rm -rf .venv build dist *.egg-info $(WEB)/node_modules $(dir $(CLIENT))
	find $(COMPILED) \( -name '*.so' -o -name compiled_from.txt \) -delete

$(PYTHON_READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed; name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

$(NODE_READY): $(WEB)/package-lock.json
	$(NPM) ci
	touch $@

$(CORE): $(PYTHON_READY) setup.py $(shell find $(COMPILED) -name '*.py' -o -name '*.c')
	@echo "Compiling the race core..."
	find $(COMPILED) -name compiled_from.txt -delete
	$(BIN)/python setup.py --quiet build_ext --inplace
	touch $@

$(CLIENT): $(NODE_READY) $(wildcard $(WEB)/*.*) $(shell find $(WEB)/src -type f)
	$(NPM) run build
