PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
ELLER := $(BIN)/eller
PYTEST := $(BIN)/pytest -n auto --dist worksteal
BOARD_OPTIONS := $(if $(PORT),--port $(PORT)) $(if $(BOARD),--board $(BOARD))

.PHONY: help setup demo test test-slow test-all lint format bench pictures install repl pico-image clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-11s %s\n", $$1, $$2}' Makefile

setup: .venv/tool ## Put the eller command in .venv

demo: .venv/tool ## Stream a maze from the simulated board, verify it and draw it
	@mkdir -p build
	$(ELLER) stream 40x20 --seed 7 --port sim -o build/demo.eller --force
	$(ELLER) verify build/demo.eller
	$(ELLER) render build/demo.eller --solution -o build/demo.png --force
	@echo "The picture is build/demo.png. For the eller command: . $(BIN)/activate"

test: .venv/dev ## Run the quick tests; ARGS go to pytest
	$(PYTEST) -m 'not slow' $(ARGS)

test-slow: .venv/dev .venv/chips
	$(PYTEST) -m slow $(ARGS)

test-all: .venv/dev .venv/chips ## Run those and the slow ones
	$(PYTEST) $(ARGS)

lint: .venv/dev ## Run the linters and type checkers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo --no-cache
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware/mypy.ini
	tests/browser/lint

format: .venv/dev ## Format the code, and write the lists of files for mip
	cd tests && ../$(BIN)/python -m rig.packages
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: .venv/dev .venv/chips ## Measure the emulated Pico and this PC; ARGS name parts of tests/bench
	cd tests && ../$(BIN)/python -m bench $(ARGS)

pictures: .venv/dev ## Remake the pictures in docs/images
	cd tests && ../$(BIN)/python -m rig.pictures && ../$(BIN)/python -m browser.picture

install: .venv/tool ## Put the firmware on a board; takes PORT and BOARD
	$(ELLER) install $(BOARD_OPTIONS)

repl: .venv/tool ## Open the board's terminal; takes PORT
	$(BIN)/mpremote $(if $(PORT),connect $(PORT)) repl

pico-image: ## Build MicroPython for the emulator from Debian's packages (as root)
	bash tests/rig/build-pico-image

clean: ## Remove all that make has made
	rm -rf .venv build dist .mypy_cache .pytest_cache .ruff_cache .hypothesis tests/browser/node_modules

.venv/tool: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q --disable-pip-version-check -e .
	$(BIN)/python -m compileall -q firmware/eller host_tools
	@touch $@

# The stubs have a folder of their own, or they would shadow CPython's.
.venv/dev: .venv/tool tests/rig/speed_up_emulator.py tests/rig/shortcuts.pxi
	$(BIN)/python -m pip install -q --disable-pip-version-check -e '.[dev]'
	$(BIN)/python -m pip install -q --disable-pip-version-check --upgrade --target .venv/stubs \
		'micropython-rp2-rpi_pico-stubs==1.29.*'
	$(BIN)/python tests/rig/speed_up_emulator.py
	@touch $@

# The second emulator. Its tests skip without Node.js.
.venv/chips: .venv/tool
	if command -v npm >/dev/null; then \
		npm install --silent --ignore-scripts --no-package-lock --prefix .venv/node rp2350js@2.0.1 && touch $@; \
	fi
