services:
  game:
    build: .
    image: localhost/tabletop-turbo
    ports: ["${TABLETOP_PORT:-8000}:8000"]
    volumes: ["data:/data"]
    restart: unless-stopped

volumes:
  data:
