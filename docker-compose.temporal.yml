# Adds Temporal's UI to docker-compose.yml, and publishes it and Temporal on loopback. See docs/deployment.md.
# Neither has authentication, so every account on the host can then read and end workflows.
services:
  server:
    environment:
      FACTFLOW_TEMPORAL_UI: http://localhost:8233

  temporal:
    ports:
      - 127.0.0.1:7233:7233

  temporal-ui:
    image: temporalio/ui:2.54.1
    restart: unless-stopped
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      # It has no login, so it may only look.
      TEMPORAL_DISABLE_WRITE_ACTIONS: "true"
      TEMPORAL_DISABLE_NEWS_FETCH: "true"
      TEMPORAL_CSRF_COOKIE_INSECURE: "true"
    ports:
      - 127.0.0.1:8233:8080
    healthcheck:
      interval: 5s
      timeout: 5s
      retries: 30
      test: wget -q -O /dev/null http://127.0.0.1:8080/healthz
    depends_on:
      temporal: { condition: service_healthy }
