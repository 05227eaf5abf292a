# cpu or cuda
ARG BASE=cpu

FROM golang:1.26.8-bookworm AS build
WORKDIR /src
COPY . .
# ONNX Runtime is loaded through cgo. The caches spare later builds the Temporal server.
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=1 go build -trimpath -ldflags=-s -o /factflow ./cmd/starter

# The two images differ only in their base. curl is for the health checks.
FROM nvidia/cuda:13.0.2-cudnn-runtime-ubuntu24.04 AS base-cuda
# Microsoft's builds of ONNX Runtime need glibc and libstdc++.
FROM debian:12.12-slim AS base-cpu

FROM base-${BASE}
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl libstdc++6 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home factflow \
    && install -d -o factflow -g factflow /data /cache /keys
COPY --from=build /factflow /usr/local/bin/factflow

USER 10001
ENV FACTFLOW_HOME=/data FACTFLOW_CACHE=/cache
WORKDIR /data
VOLUME ["/data", "/cache"]
ENTRYPOINT ["factflow"]
CMD ["--help"]
