# Every target sets up what it needs. Pass flags to the server with: make run ARGS="--port 9000"
PYTHON ?= python3
BIN := .venv/bin
WEB := clients/web
COMPILED := racing_core protocol server
# These run with the fault tests, which keeps `make test` under five minutes.
SLOW_TESTS := tests/release tests/simulation tests/manual tests/client tests/server/web/test_party.py \
	tests/server/node/test_random_histories.py tests/server/community/test_embedding.py \
	tests/server/community/test_privacy.py tests/server/web/test_cards.py \
	tests/server/web/test_failures.py tests/server/web/test_restarts.py tests/server/saved_tables \
	tests/server/web/test_editor.py tests/server/web/test_replays_and_records.py \
	tests/server/cli/test_bad_input.py
# These browser tests need both cores, for many pages or for video. The others run two at a time.
HEAVY_BROWSER_TESTS := $(patsubst %,tests/browser/long/test_%.py,browser_support controls \
	game_night party replays tournament watching)
NPM := npm --prefix $(WEB)
PIP_INSTALL := $(BIN)/pip install --quiet --no-compile --constraint constraints.txt

# Without cached bytecode, each server and worker process takes seconds longer to start.
unexport PYTHONDONTWRITEBYTECODE

# Each of these files marks a step as done. Serving needs only SERVER_PACKAGES and CLIENT.
SERVER_PACKAGES := .venv/.server-installed
COMPILER := .venv/.compiler-installed
PYTHON_TOOLS := .venv/.tools-installed
CLIENT_PACKAGES := $(WEB)/node_modules/.client-installed
NODE_TOOLS := $(WEB)/node_modules/.tools-installed
CORE := .venv/.core-built
CLIENT := server/turbo_server/web/static/index.html

# The page is built in two passes, and a failure of the second must not leave it marked as done.
.DELETE_ON_ERROR:

.PHONY: run build tools core test test-browser test-faults test-install test-windows test-containers lint format generate pin ratings balance bench bench-page soak simulate sweep constraints clean

# Compiling takes minutes, so until it is done the server runs the core interpreted.
run:
	@$(MAKE) --silent --no-print-directory --jobs 2 $(SERVER_PACKAGES) $(CLIENT)
	@if ! $(MAKE) --question --no-print-directory $(CORE); then \
		$(BIN)/python scripts/compile_while_serving.py $$$$ & \
		export TABLETOP_INTERPRETED=1; \
	fi; \
	exec $(BIN)/tabletop-turbo serve $(ARGS)

build: tools core
tools: $(PYTHON_TOOLS) $(NODE_TOOLS) $(CLIENT)
core: $(CORE)

test: build
	$(NPM) test
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(addprefix --ignore ,tests/browser $(SLOW_TESTS)) $(ARGS)
	$(BIN)/pytest tests/browser $(ARGS)

test-browser: build
	$(BIN)/pytest tests/browser/long --numprocesses 2 --dist worksteal $(addprefix --ignore ,$(HEAVY_BROWSER_TESTS)) $(ARGS)
	$(BIN)/pytest $(HEAVY_BROWSER_TESTS) $(ARGS)

test-faults: build
	$(BIN)/pytest tests/faults $(SLOW_TESTS) --numprocesses 2 --dist worksteal -rP --show-capture=stdout $(ARGS)

# Each install compiles its own core, so this can run while the checkout's is being compiled.
test-install: tools
	TABLETOP_INTERPRETED=1 $(BIN)/pytest tests/install --numprocesses 2 --dist loadgroup $(ARGS)

# Needs Wine and micromamba.
test-windows: build
	$(BIN)/pytest tests/windows $(ARGS)

# Needs Compose, with Docker or Podman. ARGS go to the load test.
test-containers:
	deploy/check-containers $(ARGS)

lint: $(PYTHON_TOOLS) $(NODE_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	TABLETOP_INTERPRETED=1 $(BIN)/lint-imports
	$(NPM) run lint

format: $(PYTHON_TOOLS) $(NODE_TOOLS)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(NPM) run format

generate: $(SERVER_PACKAGES) $(CLIENT_PACKAGES)
	TABLETOP_INTERPRETED=1 $(BIN)/python protocol/generate.py
	$(NPM) run --silent extract

# Adds the digests of new scenarios. To move a pin, delete its entry first, and say why.
pin: $(CORE)
	$(BIN)/python -m racing_core.pins

# Works out the shipped routes' medals and difficulties again.
ratings: $(CORE)
	$(BIN)/python -m turbo_server.results.route_ratings

balance: $(CORE)
	$(PIP_INSTALL) --no-build-isolation --editable '.[plots]'
	$(BIN)/python -m bench.balance $(ARGS)

# Colyseus needs Node 22 or later.
bench: build
	npm --prefix bench/colyseus ci
	$(BIN)/python -m bench.step
	$(BIN)/python -m bench.crowd_step
	$(BIN)/python -m bench.moments
	$(BIN)/python -m bench.step_search
	$(BIN)/python -m bench.uploads
	$(BIN)/python -m bench.gym
	$(BIN)/python -m bench.history
	$(BIN)/python -m bench.directory_traffic
	$(BIN)/python -m bench.proxy_cost
	$(BIN)/python -m bench.workers
	$(BIN)/python -m bench.load_baseline
	$(BIN)/python -m bench.versus $(ARGS)

bench-page: build
	$(BIN)/python -m bench.frames
	$(BIN)/python -m bench.lag
	$(BIN)/python -m bench.loss
	$(BIN)/python -m bench.try_again

soak: build
	$(BIN)/python -m bench.soak
	$(BIN)/python -m bench.hostile_soak
	$(BIN)/python -m bench.hostile_soak --workers 2

simulate: $(PYTHON_TOOLS) $(CORE)
	$(BIN)/python -m tests.simulation $(ARGS)

sweep: $(CORE)
	$(BIN)/python -m bench.check_bots
	$(BIN)/python -m bench.crowds
	$(BIN)/python -m bench.gaps
	$(BIN)/python -m bench.generated_days

constraints: $(PYTHON_TOOLS)
	$(BIN)/pip freeze --all --exclude-editable --exclude pip --exclude pyproj > constraints.txt

clean:
	rm -rf .venv build dist *.egg-info $(WEB)/node_modules $(dir $(CLIENT))
	find $(COMPILED) \( -name '*.so' -o -name compiled_from.txt \) -delete

$(SERVER_PACKAGES): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed; name one with: make PYTHON=python3.11")'
	@echo "Installing the server's packages..." >&2
	$(PYTHON) -m venv .venv
	$(PIP_INSTALL) setuptools
	$(PIP_INSTALL) --no-build-isolation --editable .
	touch $@

$(COMPILER): $(SERVER_PACKAGES)
	$(PIP_INSTALL) mypy
	touch $@

$(PYTHON_TOOLS): $(COMPILER)
	$(PIP_INSTALL) --no-build-isolation --editable '.[dev]'
	touch $@

$(CLIENT_PACKAGES): $(WEB)/package-lock.json
	@echo "Installing the page's packages..." >&2
	$(NPM) ci --omit dev --no-audit --no-fund --loglevel error >&2
	touch $@

$(NODE_TOOLS): $(CLIENT_PACKAGES)
	$(NPM) ci --no-audit --no-fund
	touch $(CLIENT_PACKAGES) $@

$(CORE): $(COMPILER) setup.py compiled_modules.py $(shell find $(COMPILED) -name '*.py' -o -name '*.c')
	@echo "Compiling the race core, which takes a few minutes..."
	$(BIN)/python scripts/compile_core.py
	touch $@

$(CLIENT): $(CLIENT_PACKAGES) $(wildcard $(WEB)/*.*) $(shell find $(WEB)/src -type f)
	$(NPM) run --silent build
