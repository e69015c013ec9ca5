x-image: &image
  build: .
  image: localhost/tabletop-turbo

services:
  # docker compose up
  game:
    <<: *image
    ports: ["${TABLETOP_PORT:-8000}:8000"]
    environment:
      TABLETOP_PUBLIC_URL: ${TABLETOP_PUBLIC_URL:-}
    volumes: ["data:/data"]
    restart: unless-stopped

  # docker compose run --rm determinism
  determinism:
    <<: *image
    profiles: [checks]
    entrypoint: [tabletop-turbo, determinism]

  # docker compose run --rm load [--rooms 40 ...]
  load:
    <<: *image
    profiles: [checks]
    entrypoint: [tabletop-turbo, load, "http://load-server:8000"]
    environment: &metrics
      TABLETOP_METRICS_TOKEN: unpublished
    depends_on: [load-server]

  load-server:
    <<: *image
    profiles: [checks]
    command: [serve, --no-address-limits, --log-level, warning]
    environment: *metrics

  # TABLETOP_DOMAIN=race.example.org docker compose up https
  # This game shares Caddy's loopback and listens nowhere else, so only Caddy can claim to forward.
  https:
    <<: *image
    profiles: [https]
    network_mode: service:caddy
    depends_on: [caddy]
    environment:
      TABLETOP_HOST: 127.0.0.1
      TABLETOP_TRUSTED_PROXIES: 127.0.0.1
    volumes: ["data:/data"]
    restart: unless-stopped

  caddy:
    image: docker.io/library/caddy:2
    profiles: [https]
    ports: ["80:80", "443:443"]
    environment:
      TABLETOP_DOMAIN: ${TABLETOP_DOMAIN:-localhost}
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    restart: unless-stopped

volumes:
  data:
  certificates:
