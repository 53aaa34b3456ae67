PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
XORJAX := $(BIN)/xorjax
PEERS := .venv/peers
VOICEOVER := .venv/voiceover

.PHONY: renders setup test lint bench gallery pins

renders: $(READY)
	$(XORJAX) render boundary -o renders/boundary.mp4
	$(XORJAX) render boundary -o renders/boundary.gif
	$(XORJAX) render lift -o renders/lift.mp4
	$(XORJAX) render hidden-units -o renders/hidden-units.mp4

setup: $(READY)

$(READY): pyproject.toml .ci/pins.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "xorjax needs Python 3.11 or later: make PYTHON=python3.12")'
	@sh .ci/system-packages $(PYTHON)
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint .ci/pins.txt uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint .ci/pins.txt --editable '.[test,voice]'
	$(BIN)/python -m compileall -q xorjax scenes
	@touch $@

test: $(READY) $(VOICEOVER)/ready
	$(BIN)/pytest -q -n 2 --dist worksteal

$(VOICEOVER)/ready: $(READY) .ci/voiceover.txt
	$(BIN)/uv pip install --quiet --no-deps --python $(BIN)/python --target $(VOICEOVER) --requirements .ci/voiceover.txt
	@touch $@

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check --quiet
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(READY) $(PEERS)/ready
	$(BIN)/python tests/benchmarks/run.py --peers $(PEERS) $(ONLY)

$(PEERS)/ready: $(READY)
	$(PYTHON) -m venv $(PEERS)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(PEERS)/bin/python manim==0.22.0 'pillow<13' contourpy matplotlib
	@touch $@

gallery: $(READY)
	$(BIN)/python docs/gallery.py

# Move every pin to its newest version.
pins: $(READY)
	echo uv | $(BIN)/uv pip compile --quiet --universal --upgrade --no-header --no-annotate --all-extras pyproject.toml - -o .ci/pins.txt
