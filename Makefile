.PHONY: build dist test test-race bench lint lint-go lint-workflows lint-python lint-compose

build:
	go build -o factflow ./cmd/starter

# The archive is for this system and processor, since cgo does not cross-compile.
DIST = factflow-$(shell git describe --tags --always --dirty 2>/dev/null || echo source)-$(shell go env GOOS)-$(shell go env GOARCH)

dist: build
	rm -rf dist/$(DIST) && mkdir -p dist/$(DIST)
	cp -R factflow README.md CHANGELOG.md LICENSE docs examples dist/$(DIST)
	tar -cf - training/pyproject.toml training/factflow_train/*.py | tar -xf - -C dist/$(DIST)
	tar -czf dist/$(DIST).tar.gz -C dist $(DIST)
	rm -r dist/$(DIST)

# The secrets of docker-compose.yml. An existing file is left alone.
.env:
	umask 077; for name in MINIO_ROOT_PASSWORD POSTGRES_PASSWORD; do echo "$$name=$$(od -An -N20 -tx1 /dev/urandom | tr -d ' \n')"; done > $@

test:
	go test ./...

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
