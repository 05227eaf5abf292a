.PHONY: build dist dist-native dist-windows test test-race bench lint lint-go lint-workflows lint-python lint-compose

build:
	go build -o factflow ./cmd/starter

# dist-native is for this system and processor. dist-windows is cross-compiled, for which cgo needs a C compiler of its own.
dist: dist-native dist-windows

RELEASE = factflow-$(shell git describe --tags --always --dirty 2>/dev/null || echo source)
NATIVE = $(RELEASE)-$(shell go env GOOS)-$(shell go env GOARCH)
WINDOWS = $(RELEASE)-windows-amd64
WINDOWS_CC ?= x86_64-w64-mingw32-gcc

# The tag leaves out a client for Google Cloud that Temporal links and never uses. Temporal's own releases set it too.
BUILD_STRIPPED = go build -trimpath -tags disable_grpc_modules -ldflags='-s -w'
DIST_FILES = README.md CHANGELOG.md LICENSE docs examples training/pyproject.toml training/factflow_train/*.py

dist-native:
	rm -rf dist/$(NATIVE) && mkdir -p dist/$(NATIVE)
	$(BUILD_STRIPPED) -o dist/$(NATIVE)/factflow ./cmd/starter
	tar -cf - $(DIST_FILES) | tar -xf - -C dist/$(NATIVE)
	tar -cf dist/$(NATIVE).tar -C dist $(NATIVE) && gzip -9f dist/$(NATIVE).tar
	rm -r dist/$(NATIVE)

dist-windows:
	@command -v $(WINDOWS_CC) >/dev/null && command -v zip >/dev/null || { \
		echo "The archive for Windows needs $(WINDOWS_CC) and zip. On Debian: apt install gcc-mingw-w64-x86-64-win32 zip" >&2; \
		echo "For this system's archive alone, run: make dist-native" >&2; exit 1; }
	rm -rf dist/$(WINDOWS) dist/$(WINDOWS).zip && mkdir -p dist/$(WINDOWS)
	GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=$(WINDOWS_CC) $(BUILD_STRIPPED) -o dist/$(WINDOWS)/factflow.exe ./cmd/starter
	tar -cf - $(DIST_FILES) | tar -xf - -C dist/$(WINDOWS)
	cd dist && zip -qr9 $(WINDOWS).zip $(WINDOWS)
	rm -r dist/$(WINDOWS)

# The secrets of docker-compose.yml. An existing file is left alone.
.env:
	umask 077; for name in MINIO_ROOT_PASSWORD POSTGRES_PASSWORD; do echo "$$name=$$(od -An -N20 -tx1 /dev/urandom | tr -d ' \n')"; done > $@

test:
	go test -timeout 90m ./...

# The packages that do work side by side. Those that link the Temporal server would take minutes more to compile.
CONCURRENT_PACKAGES = ./activities ./workflows ./storage ./server/app/... ./server/web/... ./internal/store ./internal/host/... \
	./internal/model/... ./internal/source/crawl ./internal/source/fetch ./internal/check ./internal/lab/disc

test-race:
	go test -race -short $(CONCURRENT_PACKAGES)

# BENCH takes flags and names of suites, as in `make bench BENCH="-rounds 1 verify check"`. The peer's packages need 6 GB.
PEER ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/factflow-bench

bench: build $(PEER)/requirements.txt
	go run ./bench -python $(PEER)/bin/python $(BENCH)

$(PEER)/requirements.txt: bench/peer/requirements.txt
	python3 -m venv $(PEER)
	$(PEER)/bin/pip install -q -r $<
	cp $< $@

# .ci/run names the versions of the programs that this needs.
lint: lint-go lint-workflows lint-python lint-compose

# Linters that pass facts between packages, such as staticcheck, analyse every dependency from source.
# For the packages that link the Temporal server that is most of 1,800, so these get only the linters
# that look at one package at a time, and a vet that does the same.
SERVER_PACKAGES = cmd/starter server/embedded
FACTLESS_LINTERS = depguard,errcheck,errorlint,ineffassign,misspell,nolintlint,unconvert,unused,usestdlibvars

lint-go:
	golangci-lint run $$(go list -f '{{.Dir}}' ./... | grep -v $(SERVER_PACKAGES:%=-e '/%$$'))
	golangci-lint run --enable-only $(FACTLESS_LINTERS) $(SERVER_PACKAGES)
	go vet -vettool=$(CURDIR)/.ci/vet-alone $(SERVER_PACKAGES:%=./%)

lint-workflows:
	workflowcheck -test=false ./workflows/...

PYTHON_SOURCE = $(shell git ls-files -co --exclude-standard '*.py' | grep -Ev '(^|/)(tests/|test_[^/]*$$|conftest\.py$$)|_test\.py$$')

lint-python:
	ruff check .
	mypy $(PYTHON_SOURCE)

lint-compose:
	MINIO_ROOT_PASSWORD=lint POSTGRES_PASSWORD=lint docker-compose --profile gpu config -q
