# Factflow for a team: the server and its workers, on their own Temporal cluster and MinIO. See docs/deployment.md.
# Temporal has no authentication here, so its port is not published. The others are, on loopback only.
name: factflow

x-health: &health
  interval: 5s
  timeout: 5s
  retries: 30

x-factflow: &factflow
  build: .
  restart: unless-stopped
  # Work in hand gets a minute to finish.
  stop_grace_period: 90s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment: &environment
    TEMPORAL_ADDRESS: temporal:7233
    FACTFLOW_STORE: s3://factflow
    FACTFLOW_S3_ENDPOINT: http://minio:9000
    AWS_ACCESS_KEY_ID: &minio-user ${MINIO_ROOT_USER:-factflow}
    AWS_SECRET_ACCESS_KEY: &minio-password ${MINIO_ROOT_PASSWORD:?is missing; `make .env` writes the passwords}
    FACTFLOW_AUDIT_KEY: /keys/audit-key.pem
    # Passed on only if set.
    FACTFLOW_ALLOW_PRIVATE:
    FACTFLOW_CONTACT:
    FACTFLOW_LLM_BELOW:
    FACTFLOW_LLM_CONCURRENCY:
    FACTFLOW_LLM_KEY:
    FACTFLOW_LLM_MAX_REQUESTS:
    FACTFLOW_LLM_MODEL:
    FACTFLOW_LLM_TIMEOUT:
    FACTFLOW_LLM_URL:
    FACTFLOW_PRESET:
    FACTFLOW_TIME_ZONE:
    HF_ENDPOINT:
    HF_TOKEN:
  volumes:
    - cache:/cache
    - keys:/keys
  healthcheck:
    <<: *health
    test: [CMD, curl, -fsS, "http://127.0.0.1:8080/readyz"]
    # A model worker downloads ONNX Runtime first.
    start_period: 5m
  depends_on:
    temporal-namespace: { condition: service_completed_successfully }
    minio: { condition: service_healthy }

services:
  # It does not start until there is a token: docker compose run --rm server token create NAME --role operator
  server:
    <<: *factflow
    command: [serve, --no-workers, --listen, "0.0.0.0:8080", --offer, /documents]
    environment:
      <<: *environment
      FACTFLOW_HOSTS: server,${FACTFLOW_HOSTS:-}
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - cache:/cache
      - keys:/keys
      - home:/data
      - { type: bind, source: "${FACTFLOW_DOCUMENTS:-./examples/bulletins}", target: /documents, read_only: true }

  worker-cpu:
    <<: *factflow
    command: [worker, cpu, --listen, "0.0.0.0:8080"]

  # The models, on the CPU.
  worker-gpu:
    <<: *factflow
    command: [worker, gpu, --listen, "0.0.0.0:8080"]

  # The models, on a card: docker compose --profile gpu up -d --scale worker-gpu=0
  worker-cuda:
    <<: *factflow
    profiles: [gpu]
    build: { context: ., args: { BASE: cuda } }
    command: [worker, gpu, --device, cuda, --listen, "0.0.0.0:8080"]
    deploy:
      resources:
        reservations:
          devices:
            - { driver: nvidia, count: 1, capabilities: [gpu] }

  minio:
    # MinIO publishes no images any more; Silo is a maintained fork.
    image: ${MINIO_IMAGE:-pgsty/silo:RELEASE.2026-11-12T00-00-00Z}
    command: [server, /data, --console-address, ":9001"]
    restart: unless-stopped
    environment:
      MINIO_ROOT_USER: *minio-user
      MINIO_ROOT_PASSWORD: *minio-password
      MINIO_UPDATE: "off"
    ports:
      - 127.0.0.1:9000:9000
      - 127.0.0.1:9001:9001
    volumes:
      - minio:/data
    healthcheck:
      <<: *health
      # Images differ in which client they hold.
      test: curl -fsS http://127.0.0.1:9000/minio/health/ready || mc ready local

  postgres:
    image: postgres:17.6-alpine3.22
    # Each of Temporal's four services may open 20 connections, and 10 more for visibility. PostgreSQL's usual limit is 100.
    command: [postgres, -c, max_connections=200]
    restart: unless-stopped
    environment:
      POSTGRES_USER: temporal
      POSTGRES_PASSWORD: &postgres-password ${POSTGRES_PASSWORD:?is missing; `make .env` writes the passwords}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *health
      # Over TCP, since the server that sets up a new volume listens on the socket and then restarts.
      test: pg_isready -h 127.0.0.1 -U temporal

  # Creates or upgrades Temporal's two databases. It is safe to run at every start.
  temporal-schema:
    image: &admin-tools temporalio/admin-tools:${TEMPORAL_VERSION:-1.32.1}
    environment:
      SQL_PLUGIN: postgres12
      SQL_HOST: postgres
      SQL_PORT: 5432
      SQL_USER: temporal
      SQL_PASSWORD: *postgres-password
    entrypoint: [sh, -ec]
    command:
      - |
        migrate() {
          temporal-sql-tool --db "$$1" create
          temporal-sql-tool --db "$$1" setup-schema -v 0.0
          temporal-sql-tool --db "$$1" update-schema -d "/etc/temporal/schema/postgresql/v12/$$2/versioned"
        }
        migrate temporal temporal
        migrate temporal_visibility visibility
    depends_on:
      postgres: { condition: service_healthy }

  temporal:
    image: temporalio/server:${TEMPORAL_VERSION:-1.32.1}
    restart: unless-stopped
    environment:
      DB: postgres12
      DB_PORT: 5432
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: temporal
      POSTGRES_PWD: *postgres-password
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/dynamic.yaml
    configs:
      - { source: temporal-dynamic, target: /etc/temporal/dynamic.yaml }
    healthcheck:
      <<: *health
      test: nc -z 127.0.0.1 7233
    depends_on:
      temporal-schema: { condition: service_completed_successfully }

  temporal-namespace:
    image: *admin-tools
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    entrypoint: [sh, -c]
    # The port opens before the server can answer.
    command:
      - |
        for attempt in $$(seq 60); do
          temporal operator namespace describe --namespace default >/dev/null && exit 0
          temporal operator namespace create --namespace default --retention 30d
          sleep 2
        done
        exit 1
    depends_on:
      temporal: { condition: service_healthy }

configs:
  temporal-dynamic:
    content: |
      frontend.enableServerVersionCheck:
        - value: false

volumes:
  cache:
  home:
  keys:
  minio:
  postgres:
