# Neo4j in Docker, in place of `graphrec db start`. docs/server.md has the steps.
services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    stop_grace_period: 2m
    ports:
      - 127.0.0.1:${GRAPHREC_BOLT_PORT:-7687}:7687
      - 127.0.0.1:${GRAPHREC_HTTP_PORT:-7474}:7474
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 or more characters without a slash}
      NEO4J_server_memory_heap_max__size: ${GRAPHREC_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${GRAPHREC_PAGECACHE:-1g}
      NEO4J_server_bolt_advertised__address: 127.0.0.1:${GRAPHREC_BOLT_PORT:-7687}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      # Browser loads tracking scripts whatever the telemetry settings say. This policy blocks them.
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';
        font-src 'self' data:; base-uri 'none'; object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://127.0.0.1:${GRAPHREC_BOLT_PORT:-7687} ws://localhost:${GRAPHREC_BOLT_PORT:-7687}
    volumes:
      - data:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:7474"]
      interval: 5s
      start_period: 2m

  # Runs `graphrec refresh --changed` every night at GRAPHREC_REFRESH_HOUR, UTC.
  refresh:
    profiles: [nightly]
    build: .
    init: true
    restart: unless-stopped
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 or more characters without a slash}
      HOUR: ${GRAPHREC_REFRESH_HOUR:-3}
    volumes:
      - cache:/home/graphrec
    command:
      - bash
      - -c
      - |
        while sleep $$((86400 - ($$(date +%s) - 10#$$HOUR * 3600) % 86400)); do
          graphrec refresh --changed
        done

volumes:
  data:
  cache:
