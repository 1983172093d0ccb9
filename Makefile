# Needs Go, Node and make. The README says what else is installed, and where.

# WebAssembly SIMD needs Go 1.27, which `go` downloads by itself.
export GOTOOLCHAIN := go1.27.3
# Recipes name their tools by path, since make 3.81 looks for a command without this PATH. Scripts do get it.
BIN := node_modules/.bin
export PATH := $(CURDIR)/$(BIN):$(CURDIR)/.cache:$(PATH)
export PLAYWRIGHT_BROWSERS_PATH ?= $(CURDIR)/.cache/playwright
# The two runtime features that are turned off would take 24 kB, and serve programs with many small objects.
WASM_ENV := GOOS=js GOARCH=wasm GOEXPERIMENT=simd,nogreenteagc,nosizespecializedmalloc
# These packages index only with numbers of their own making, and are built without bounds checks. That saves 17% of
# JMI on tall (count), and 12% of nearest-neighbour MI on square with a numeric target (information).
# The Go tests run them with the checks on.
UNCHECKED := -gcflags=importances/core/internal/count=-B -gcflags=importances/core/information=-B
# Code outside any hot loop is smaller without inlining. That costs no safety.
COLD := fmt reflect time context os strings sort bufio io errors internal/poll internal/fmtsort syscall/... golang.org/x/... importances/wasm \
	gonum.org/v1/gonum/mathext/... github.com/agnivade/levenshtein \
	$(addprefix importances/core/,fault lesson report clean selection task)
NOT_INLINED := $(foreach package,$(COLD),-gcflags=$(package)=-l)

# These four change how the engine is built, for measuring or for finding a fault. A change rebuilds it.
# More flags for `go build`: make GCFLAGS='-gcflags=importances/core/internal/order=-B'
GCFLAGS ?=
# make STRAIGHTEN=off leaves Go's code as it is.
STRAIGHTEN ?= on
# The passes of wasm/build/straighten to leave out: make SKIP_PASSES=splats,rotation
SKIP_PASSES ?=
# make WASM_OPT='npx wasm-opt -O0' saves a minute.
WASM_OPT ?= $(BIN)/wasm-opt -O3

# This command is split at spaces, which the folder's name may hold. So it is found on the PATH.
ifeq ($(STRAIGHTEN),on)
export STRAIGHTEN_COMMAND := straighten -skip=$(SKIP_PASSES)
else ifeq ($(STRAIGHTEN),off)
export STRAIGHTEN_COMMAND := cp
else
$(error STRAIGHTEN must be on or off)
endif
WASM_FEATURES := --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext
ENGINE_SETTINGS := $(GCFLAGS) $(STRAIGHTEN) $(SKIP_PASSES) $(WASM_OPT)

LINTER_VERSION := v2.15.0
LINTER := .cache/golangci-lint-$(LINTER_VERSION)/golangci-lint
# Property tests draw the same cases on every run. `make test-go RAPID_SEED=0` draws new ones.
export RAPID_SEED ?= 1

GO_SOURCES := go.mod $(shell find core wasm -name '*.go' ! -name '*_test.go')
JS_SOURCES := $(shell find js/src js/build -type f)
MODULES := node_modules/.package-lock.json

.PHONY: run build package test lint test-go test-engines test-node test-browser test-hosts
.PHONY: browsers bench calibrate clean always
.DELETE_ON_ERROR:

run: build
	$(BIN)/vite preview site --port 8080

build: package
	$(BIN)/vite build site --logLevel warn

package: dist/importances.wasm dist/index.js
	node js/build/budget.js >&2

test: lint test-go test-engines test-node test-browser test-hosts

lint: build $(LINTER)
	$(LINTER) run
	$(WASM_ENV) $(LINTER) run --build-tags hostunicode
	$(BIN)/biome ci --error-on-warnings
	$(BIN)/tsc
	$(BIN)/publint --strict

test-go: .cache/straighten
	go test ./...
	$(WASM_ENV) go test -exec "'$(CURDIR)/wasm/build/test-exec'" ./core/... ./wasm ./wasm/json

# Compares the engine as it ships with the same code as Go built it, and with native Go.
test-engines: package .cache/go.wasm
	go test -count=1 ./wasm/differential -shipped "$(CURDIR)/dist/importances.wasm" -untouched "$(CURDIR)/.cache/go.wasm"

test-node: build
	node --test js/test/*.test.js

test-browser: build browsers
	$(BIN)/playwright test --config js/test/browser

test-hosts: package browsers
	node js/test/hosts/generators.js
	$(BIN)/playwright test --config js/test/hosts

browsers: $(MODULES)
	node js/build/browsers.js

bench: build browsers
	node js/bench/main.js $(ONLY)

calibrate:
	go test ./core/report -run Calibration -v -calibrate

clean:
	rm -rf dist site/dist js/src/types.gen.ts

$(MODULES): package-lock.json
	npm ci --ignore-scripts --include=dev --no-dry-run --no-global

$(LINTER):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)

.cache/straighten: $(wildcard wasm/build/straighten/*.go)
	go build -o $@ ./wasm/build/straighten

# This file is written only when the settings differ from those of the last build.
.cache/engine-settings: always
	@mkdir -p $(@D)
	@echo "$(ENGINE_SETTINGS)" | cmp -s - $@ || echo "$(ENGINE_SETTINGS)" > $@

# With the tag hostunicode, JavaScript normalises text, so Go's Unicode tables are left out.
.cache/go.wasm: Makefile $(GO_SOURCES) .cache/engine-settings
	$(WASM_ENV) go build -tags hostunicode -trimpath $(UNCHECKED) $(NOT_INLINED) $(GCFLAGS) -o $@ ./wasm
	@touch $@

# Go keeps nothing at the lowest addresses. Knowing that, wasm-opt can fold small constants into loads and stores.
# Its pass memory-packing would split the data that straighten has joined.
dist/importances.wasm: .cache/go.wasm .cache/straighten js/build/stamp.js | $(MODULES)
	mkdir -p dist
	env $(STRAIGHTEN_COMMAND) .cache/go.wasm .cache/straight.wasm
	$(WASM_OPT) $(WASM_FEATURES) --low-memory-unused --skip-pass=memory-packing .cache/straight.wasm -o $@
	node js/build/stamp.js $@

js/src/types.gen.ts: $(GO_SOURCES)
	go run ./wasm/build/typegen > $@

dist/index.js: dist/importances.wasm $(JS_SOURCES) js/src/types.gen.ts $(MODULES)
	rm -rf dist/types && mkdir -p dist
	$(BIN)/tsc -p js
	node js/build/package.js
