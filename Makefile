# Needs Go, Node and make. Everything else is installed into node_modules/ and .cache/.

# WebAssembly SIMD needs Go 1.27, which `go` downloads by itself.
export GOTOOLCHAIN := go1.27.3
export PATH := $(CURDIR)/node_modules/.bin:$(PATH)
# The two runtime features that are turned off would take 24 kB of the size budget, for programs with many small objects.
WASM_ENV := GOOS=js GOARCH=wasm GOEXPERIMENT=simd,nogreenteagc,nosizespecializedmalloc
# For size: the standard library needs no bounds checks, and code outside any hot loop needs no inlining.
SMALLER := -gcflags=std=-B $(foreach package,fmt reflect time context os strings bytes unicode/... sort syscall/..., -gcflags='$(package)=-B -l') \
	$(foreach package,golang.org/x/... importances/core/fault importances/core/lesson, -gcflags='$(package)=-l')
# For speed: these index only with numbers of their own making. The Go tests run them with the checks on.
FASTER := $(foreach package,internal/order internal/count information correlation, -gcflags=importances/core/$(package)=-B)
WASM_OPT ?= wasm-opt -O3
LINTER_VERSION := v2.15.0
LINTER := .cache/golangci-lint-$(LINTER_VERSION)/golangci-lint
# Property tests draw the same cases on every run. `make test-go RAPID_SEED=0` draws new ones.
export RAPID_SEED ?= 1

GO_SOURCES := go.mod $(shell find core wasm -name '*.go' ! -name '*_test.go')
JS_SOURCES := $(shell find js/src js/build -type f)
STRAIGHTEN := .cache/straighten
MODULES := node_modules/.package-lock.json

.PHONY: run build package test lint test-go test-node test-browser test-hosts browsers bench calibrate clean
.DELETE_ON_ERROR:

run: build
	vite preview site --port 8080

build: package
	vite build site --logLevel warn

package: dist/importances.wasm dist/index.js
	node js/build/budget.js >&2

test: lint test-go test-node test-browser test-hosts

lint: build $(LINTER)
	$(LINTER) run
	$(WASM_ENV) $(LINTER) run --build-tags hostunicode
	biome ci --error-on-warnings
	tsc
	publint --strict

test-go: $(STRAIGHTEN)
	go test ./...
	$(WASM_ENV) go test -exec $(CURDIR)/wasm/straighten/exec ./core/... ./wasm

test-node: build
	node --test js/test/*.test.js

test-browser: build browsers
	playwright test --config js/test/browser

test-hosts: package browsers
	node js/test/hosts/generators.js
	playwright test --config js/test/hosts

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
	GOBIN=$(CURDIR)/$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)

$(STRAIGHTEN): $(wildcard wasm/straighten/*.go)
	go build -o $@ ./wasm/straighten

dist/importances.wasm: $(GO_SOURCES) $(STRAIGHTEN) | $(MODULES)
	mkdir -p dist
	$(WASM_ENV) go build -tags hostunicode -trimpath -ldflags='-s -w' $(SMALLER) $(FASTER) -o .cache/go.wasm ./wasm
	$(STRAIGHTEN) .cache/go.wasm .cache/straight.wasm
	$(WASM_OPT) --skip-pass=memory-packing --low-memory-unused --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext \
		.cache/straight.wasm -o $@

js/src/types.gen.ts: $(GO_SOURCES)
	go run ./wasm/typegen > $@

dist/index.js: $(JS_SOURCES) js/src/types.gen.ts $(MODULES)
	rm -rf dist/types && mkdir -p dist
	tsc -p js
	node js/build/package.js
