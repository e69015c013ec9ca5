# Settings go in .env, which starts as a copy of .env.example. See docs/containers.md.

# In a container, a tunnel or a proxy on this machine seems to call from its network's gateway.
# These are the gateways of Docker's usual networks, and of Docker Desktop.
x-this-machine: &this-machine >-
  172.17.0.1 172.18.0.1 172.19.0.1 172.20.0.1 172.21.0.1 172.22.0.1 172.23.0.1 172.24.0.1
  172.25.0.1 172.26.0.1 172.27.0.1 172.28.0.1 172.29.0.1 172.30.0.1 172.31.0.1 192.168.65.1
  ${TABLETOP_INGRESS:-}

# No service has a limit on CPU, because throttling would stall the tick.
x-limits: &limits
  mem_limit: 1g
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

# Each service that is built gets a tag of its own, so that no two race for one. They share a cache.
x-built: &built
  <<: *limits
  build: .
  mem_limit: ${TABLETOP_CONTAINER_MEMORY:-4g}
  init: true # reaps the job processes of a worker that has died

x-server: &server
  <<: *built
  stop_grace_period: 30s # time to save or hand over each room, and to store the last results
  healthcheck: # not left to the image, since Podman's own format drops an image's check
    # A string, because Podman 4.3 splits the arguments of a list at their spaces.
    test: python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"
    interval: 5s
    timeout: 5s
    start_period: 60s

x-hosted: &hosted
  <<: *server
  env_file:
    - {path: "${TABLETOP_ENV_FILE:-.env}", required: false}
  restart: unless-stopped

x-settings: &settings
  # These win over the env file, where TABLETOP_PORT is the port that is published.
  TABLETOP_HOST: 0.0.0.0
  TABLETOP_PORT: "8000"
  TABLETOP_DATA_DIR: /data
  # These may also come from the shell.
  TABLETOP_PUBLIC_URL: ${TABLETOP_PUBLIC_URL:-}
  TABLETOP_ADMIN_TOKEN: ${TABLETOP_ADMIN_TOKEN:-}
  TABLETOP_METRICS_TOKEN: ${TABLETOP_METRICS_TOKEN:-}
  TABLETOP_WORKERS: ${TABLETOP_WORKERS:-}

# The checks do not get the env file, so they cannot reach a real store or webhook.
x-check: &check
  <<: *built
  profiles: [checks]
  user: "0" # until as-checkout-owner has found out whom to run as
  working_dir: /reports
  volumes: ["./reports:/reports:z", "./deploy/as-checkout-owner:/as-checkout-owner:ro,z"]

x-caddy: &caddy
  <<: *limits
  image: docker.io/library/caddy:2.11.4
  restart: unless-stopped

services:
  # docker compose up
  game:
    <<: *hosted
    # A flag overrides a variable, so a host's own list of proxies replaces the one below.
    command: serve ${TABLETOP_TRUSTED_PROXIES:+--trusted-proxies "${TABLETOP_TRUSTED_PROXIES:-}"}
    ports: ["${TABLETOP_PORT:-8000}:8000"]
    environment:
      <<: *settings
      TABLETOP_TRUSTED_PROXIES: *this-machine
    volumes: ["data:/data"]

  # docker compose run --rm determinism
  determinism:
    <<: *check
    entrypoint: sh /as-checkout-owner tabletop-turbo determinism --junit determinism.xml

  # docker compose run --rm load [--rooms 40 ...]
  load:
    <<: *check
    entrypoint: >-
      sh /as-checkout-owner tabletop-turbo load http://load-server:8000
      --junit load.xml --json-file load.json --html load.html
    environment: &metrics
      TABLETOP_METRICS_TOKEN: unpublished
    depends_on:
      load-server: {condition: service_healthy}

  load-server:
    <<: *server
    profiles: [checks]
    command: [serve, --no-address-limits, --log-level, warning]
    environment:
      <<: *metrics
      TABLETOP_WORKERS: ${TABLETOP_WORKERS:-}

  # TABLETOP_DOMAIN=race.example.org docker compose up https
  # This game is not published, so only Caddy can claim to forward.
  https:
    <<: *hosted
    profiles: [https]
    depends_on: [caddy]
    networks:
      default: {aliases: [game-behind-caddy]}
    environment:
      <<: *settings
      TABLETOP_TRUSTED_PROXIES: "*"
    volumes: ["data:/data"]

  caddy:
    <<: *caddy
    profiles: [https]
    ports: ["80:80", "443:443"]
    environment:
      TABLETOP_DOMAIN: ${TABLETOP_DOMAIN:-localhost}
      TABLETOP_GAME: game-behind-caddy:8000
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro,z", "certificates:/data"]

  # docker compose up --scale node=3 cluster
  # Only Caddy is published, so whatever reaches a node may be believed about whom it forwards.
  cluster:
    <<: *caddy
    profiles: [cluster]
    ports: ["${TABLETOP_PORT:-8000}:8000"]
    environment:
      TABLETOP_INGRESS: *this-machine
    volumes: ["./deploy/cluster.Caddyfile:/etc/caddy/Caddyfile:ro,z"]
    depends_on:
      node: {condition: service_healthy}

  node:
    <<: *hosted
    profiles: [cluster]
    environment:
      <<: *settings
      TABLETOP_REDIS_URL: redis://redis:6379/0
      TABLETOP_DATABASE_URL: postgresql://postgres@postgres/postgres
      PGPASSWORD: ${TABLETOP_DATABASE_PASSWORD:-} # in the URL it would need escaping
      TABLETOP_NODE_URL: "" # each node finds its own
      TABLETOP_TRUSTED_PROXIES: "*"
    volumes: ["node-data:/data"] # for the copy of the store that is made before a migration
    depends_on:
      redis: {condition: service_healthy}
      postgres: {condition: service_healthy}

  redis:
    <<: *limits
    image: docker.io/valkey/valkey:9.1.1
    profiles: [cluster]
    # When it is full it refuses checkpoints, where the container's limit would kill it.
    command: [valkey-server, --maxmemory, 512mb]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 2s
      start_period: 60s
    restart: unless-stopped

  postgres:
    <<: *limits
    image: docker.io/library/postgres:17.11
    profiles: [cluster]
    environment:
      POSTGRES_PASSWORD_FILE: /run/secrets/database-password
    secrets:
      - {source: "password${TABLETOP_DATABASE_PASSWORD:+-given}", target: database-password}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]
      interval: 2s
      start_period: 60s
    stop_grace_period: 60s
    volumes: ["database:/var/lib/postgresql/data"]
    restart: unless-stopped

# Compose refuses to start a service whose secret's variable is not set, and names the variable.
# "password" stands for a missing or empty one. Requiring it with ":?" would stop the lone game too.
secrets:
  password-given: {environment: TABLETOP_DATABASE_PASSWORD}
  password: {environment: "TABLETOP_DATABASE_PASSWORD (see .env.example)"}

volumes:
  database:
  data:
  node-data:
  certificates:
