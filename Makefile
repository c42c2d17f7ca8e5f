# PROFILE=dev builds the packages without optimising them, which is much quicker, into dist/dev.
PROFILE ?= release
PYTHON ?= python3
SECONDS ?= 600

SHELL := bash
.SHELLFLAGS := -euo pipefail -c
# With --jobs, cargo would otherwise look for a job server that make shares only with itself.
unexport MAKEFLAGS MFLAGS
.DEFAULT_GOAL := help

# Finds Rust with the wasm target, wasm-bindgen and wasm-opt, or installs them into ~/.cache/planrail.
ifneq ($(filter-out help clean,$(MAKECMDGOALS)),)
TOOL_PATH := $(shell node npm/build/toolchain.mjs)
ifeq ($(TOOL_PATH),)
$(error the build tools could not be set up. It needs Node 20 or later, and Rust or micromamba)
endif
export PATH := $(CURDIR)/.venv/bin:$(CURDIR)/tests/node_modules/.bin:$(TOOL_PATH)
endif

export CARGO_TARGET_DIR ?= $(CURDIR)/target
export PLANRAIL_PROFILE = $(PROFILE)
export PLANRAIL_BIN := $(CURDIR)/.venv/bin/planrail
# The wasm command. The npm package's own `planrail` would hand over to the same executable as the wheel has.
export PLANRAIL_NPM_BIN := $(CURDIR)/tests/node_modules/planrail/npm/dist/planrail.js
# Unoptimised packages lie apart, where nobody installs one by mistake.
DIST = $(if $(filter dev,$(PROFILE)),dist/dev,dist)
export PLANRAIL_DIST = $(CURDIR)/$(DIST)
export XDG_STATE_HOME := $(CURDIR)/target/state
export PIP_DISABLE_PIP_VERSION_CHECK := 1

NPM := npm --no-audit --no-fund --no-update-notifier --loglevel=error
WASM := --package planrail-wasm --package planrail-wasm-guard --target wasm32-unknown-unknown
OTHER_PLATFORMS := x86_64-pc-windows-msvc aarch64-apple-darwin
GENERATOR := cargo run --quiet --locked --package planrail-generator --
PYTEST := .venv/bin/pytest --quiet --numprocesses=auto

.PHONY: help demo dist dist-npm dist-pip dist-sdist install generate format lint lint-rust lint-platforms lint-generated lint-packages clean
.PHONY: test test-rust test-wasm test-node test-python test-corpus test-packaging test-git-installs test-agents bench fuzz

help:
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' Makefile | awk -F'|' '{ printf "make %-15s %s\n", $$1, $$2 }'

demo: PROFILE = dev
demo: install ## Take one run from plan to certificate, in a scratch repository
	@bash tests/demo.sh

# Side by side, since optimising the wasm module keeps only one core busy.
dist: node_modules/.ready .venv/.ready ## Build the npm tarball and the wheel into dist/
	@$(MAKE) --no-print-directory dist-npm PROFILE=$(PROFILE) & \
	  trap wait EXIT; $(MAKE) --no-print-directory dist-pip PROFILE=$(PROFILE); wait $$!

dist-npm: node_modules/.ready
	mkdir -p $(DIST) && rm -f $(DIST)/*.tgz
	$(NPM) pack --pack-destination $(DIST)

dist-pip: .venv/.ready
	rm -f $(DIST)/*.whl
	.venv/bin/pip wheel --quiet --no-deps --no-build-isolation --wheel-dir $(DIST) ./python

dist-sdist: .venv/.ready
	rm -f $(DIST)/*.tar.gz
	cd python && maturin sdist --out ../$(DIST)

install: dist tests/node_modules/.ready ## Install both packages where the tests use them
	cd tests && rm -rf node_modules/planrail && $(NPM) install --no-save --ignore-scripts ../$(DIST)/*.tgz
	.venv/bin/pip install --quiet --force-reinstall --no-index $(DIST)/*.whl

test: test-rust test-wasm test-node test-python ## Run every test

test-rust:
	INSTA_UPDATE=no cargo test --quiet --locked --no-fail-fast --workspace --exclude planrail-wasm --exclude planrail-wasm-guard --exclude planrail-bench

test-wasm:
	CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER=wasm-bindgen-test-runner cargo test --locked $(WASM)

test-node: install
	cargo build --quiet --locked --package planrail-tests --bin run-cases
	node tests/node/install-browser.mjs
	node --test --test-reporter=spec tests/node/*.test.mjs

test-python: install
	PATH=$$(node npm/build/toolchain.mjs powershell); $(PYTEST) tests/e2e tests/python

test-corpus: install ## Run the outside plans, cases and released programs in $PLANRAIL_CORPUS
	$(PYTEST) tests/corpus
	$$PLANRAIL_CORPUS/faults/run .venv tests $$PLANRAIL_CORPUS/faults/released/*.sh

test-packaging: test-git-installs install ## Install from git URLs, the tarball, the wheel and the sdist, and lint the packages
	@$(MAKE) --no-print-directory dist-sdist
	.venv/bin/pytest --quiet tests/packaging/test_built.py tests/packaging/test_release.py

test-git-installs: .venv/.ready
	.venv/bin/pytest --quiet tests/packaging/test_git.py

test-agents: install ## Drive every real agent client, or CLIENT=NAME, against a scripted model
	sh tests/agents/run.sh $(CLIENT)

bench: install ## Print every benchmark, or ONLY="NAME...", beside its baseline
	cargo build --quiet --locked --release --package planrail-bench
	cd tests && python -m bench $(ONLY)

fuzz: .venv/.ready ## Fuzz every target, or ONLY="NAME...", for SECONDS each
	FUZZ_SECONDS=$(SECONDS) bash tests/fuzz/run.sh $(ONLY)

generate: ## Rewrite the schema, the generated APIs and the reference pages
	$(GENERATOR)

format: .venv/.ready tests/node_modules/.ready ## Format all the source
	cargo fmt --all
	biome check --write --linter-enabled=false
	ruff check --quiet --select I --fix .
	ruff format --quiet .

lint: lint-rust lint-platforms lint-generated lint-packages ## Check formatting, lints, types and that nothing generated is stale

lint-rust:
	cargo clippy --version >/dev/null || rustup component add clippy rustfmt
	cargo fmt --all --check
	cargo clippy --quiet --locked --keep-going --workspace --all-targets --features planrail-native/python -- --deny warnings
	cargo clippy --quiet --locked $(WASM) --all-targets -- --deny warnings

# The native host has all the code that differs by platform. This may take another compiler, so it builds apart.
lint-platforms:
	PATH=$$(node npm/build/toolchain.mjs rust $(OTHER_PLATFORMS)); \
	  TARGET_CC=true TARGET_AR="$(CURDIR)/.ci/empty-archive" cargo check --quiet --locked --package planrail-native \
	  --target-dir "$(CARGO_TARGET_DIR)/other-platforms" $(addprefix --target=,$(OTHER_PLATFORMS))

lint-generated:
	$(GENERATOR) --check

lint-packages: install
	biome ci --error-on-warnings
	node_modules/.bin/tsc --project npm
	ruff format --quiet --check .
	ruff check --quiet .
	cd python && mypy planrail build_backend.py
	cd tests && stubtest planrail._native

clean: ## Remove everything that was built or installed in the checkout
	rm -rf target dist .venv node_modules tests/node_modules npm/dist npm/.wasm

node_modules/.ready: package.json package-lock.json
	$(NPM) ci --ignore-scripts
	touch $@

tests/node_modules/.ready: tests/package.json tests/package-lock.json
	cd tests && $(NPM) ci --ignore-scripts
	touch $@

.venv/.ready: tests/requirements.txt
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --requirement $<
	touch $@
