services:
  game:
    build: .
    image: localhost/tabletop-turbo
    ports: ["${TABLETOP_PORT:-8000}:8000"]
    environment:
      TABLETOP_PUBLIC_URL: ${TABLETOP_PUBLIC_URL:-}
    volumes: ["data:/data"]
    restart: unless-stopped

volumes:
  data:
