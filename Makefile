PYTHON ?= python3
BIN := .venv/bin
# Many tests mostly wait, for a browser or a speaker, so there are two workers for each core.
WORKERS ?= $(shell echo $$((2 * $$(getconf _NPROCESSORS_ONLN))))
PYTEST = $(BIN)/pytest --numprocesses=$(WORKERS) --maxprocesses=8 --dist=worksteal

.PHONY: run test test-slow quick lint translations hear bench soak card box browsers screenshots hardware test-tools

run: .venv/run.stamp
	@exec $(BIN)/tablehand run $(ARGS)

test: lint test-tools
	$(PYTEST) -m 'not sweep' $(ARGS)

test-slow: test-tools
	$(PYTEST) -m sweep $(ARGS)
	ODD_SEEDS=2 $(PYTEST) tests/web/test_odd_requests.py -k every_odd_request

quick: lint
	$(PYTEST) -m 'not slow and not sweep' $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

translations: .venv/dev.stamp
	@$(BIN)/python -m tablehand.translating $(ARGS)

hear: test-tools .venv/hear/stamp
	$(BIN)/python -m tools.hear $(ARGS)

# The recogniser is large, so it has an environment of its own.
.venv/hear/stamp: | $(BIN)/pip
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet torch==2.13.0 transformers scipy
	@touch $@

bench: test-tools
	$(BIN)/python -m tools.bench $(ARGS)

soak: test-tools
	$(BIN)/python -m tools.soak $(ARGS)

# The two files that go onto a Pi's boot drive. The ZIP holds what is committed.
card:
	mkdir -p dist/card
	git archive --prefix=tablehand/ --output=dist/card/tablehand.zip HEAD
	cp vendor-data dist/card/

box: .venv/run.stamp
	@.ci/need mmdebstrap debian-archive-keyring qemu-system-arm qemu-user-static \
		device-tree-compiler kmod cpio e2fsprogs dosfstools mtools fdisk git
	$(BIN)/python -m tools.box $(ARGS)

browsers: test-tools .venv/chromium-69/stamp
	@.ci/need firefox-esr webkit2gtk-driver xvfb xauth libxcb-xinerama0 libxkbcommon-x11-0
	xvfb-run --auto-servernum --server-args='-screen 0 1920x1200x24' $(BIN)/python -m tools.browsers $(ARGS)

# This old wheel holds the Chromium of a 2019 TV.
.venv/chromium-69/stamp: | $(BIN)/pip
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet PyQt5==5.12.3 PyQtWebEngine==5.12.1
	@touch $@

screenshots: test-tools
	$(BIN)/python -m tools.screenshots
	$(BIN)/python -m tools.light_pictures

hardware: .venv/dev.stamp
	@.ci/need arduino-builder arduino-core-avr openscad xvfb xauth
	$(MAKE) -C hardware PYTHON=$(abspath $(BIN)/python)

test-tools: .venv/dev.stamp
	@.ci/need chromium-headless-shell espeak-ng alsa-utils shellcheck systemd git g++ curl \
		fonts-noto-color-emoji nginx-light mosquitto pcscd vsmartcard-vpcd iproute2 procps
	@.ci/need --non-free libttspico-utils

$(BIN)/pip:
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || .ci/need python3-venv
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

# mfrc522 comes without RPi.GPIO and spidev: the tests put a simulated chip in their place.
.venv/dev.stamp: pyproject.toml | $(BIN)/pip
	@.ci/need gcc python3-dev linux-libc-dev libpcsclite-dev pkgconf
	$(BIN)/pip install --quiet --editable '.[dev,keyboard,pcsc,piper]'
	$(BIN)/pip install --quiet --no-deps mfrc522==0.0.7
	@touch $@ .venv/run.stamp
