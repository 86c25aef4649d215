# A show, its broker, relays and a TLS proxy. Fill in .env from example.env, then:
#   docker compose up --build -d
#   docker compose logs server      # the control link and its QR code
name: bunraku

x-bunraku: &bunraku
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  depends_on: [broker]
  ulimits: { nofile: 65536 }

services:
  broker:
    image: eclipse-mosquitto:2
    restart: unless-stopped
    environment:
      SERVER_PASSWORD: ${SERVER_PASSWORD:?set it in .env}
      RELAY_PASSWORD: ${RELAY_PASSWORD:?set it in .env}
    volumes:
      - ./mosquitto.conf:/mosquitto/config/mosquitto.conf:ro
      - ./mosquitto.acl:/mosquitto/config/mosquitto.acl:ro
    command:
      - sh
      - -ec
      - |
        cd /mosquitto/data
        umask 077
        printf 'server:%s\nrelay:%s\n' "$$SERVER_PASSWORD" "$$RELAY_PASSWORD" > users
        mosquitto_passwd -U users
        cp ../config/mosquitto.acl acl
        chown mosquitto:mosquitto users acl
        exec mosquitto -c ../config/mosquitto.conf

  server:
    <<: *bunraku
    command: serve --source push:phone --character horse --host 0.0.0.0 --port 8765 --no-browser
      --public ${STAGE_URL:?set it in .env}
    environment:
      BUNRAKU_BROKER: mqtt://server:${SERVER_PASSWORD}@broker
      BUNRAKU_LEAGUE_DB: ${DATABASE_PASSWORD:+postgresql://bunraku:${DATABASE_PASSWORD}@database/bunraku}
    depends_on:
      broker: { condition: service_started }
      database: { condition: service_healthy, required: false }
    volumes: [show:/show, cache:/cache]

  relay:
    <<: *bunraku
    command: relay --host 0.0.0.0 --port 8765 --public ${WATCH_URL:?set it in .env}
    environment:
      BUNRAKU_BROKER: mqtt://relay:${RELAY_PASSWORD}@broker
    deploy:
      replicas: ${RELAYS:-2}

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    ulimits: { nofile: 262144 }
    environment:
      WATCH_URL: ${WATCH_URL}
      STAGE_URL: ${STAGE_URL}
      TLS: ${TLS:-internal}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  database:
    profiles: [postgresql]
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: bunraku
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:-}
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U bunraku
      interval: 2s
      retries: 30
    volumes: [leagues:/var/lib/postgresql/data]

volumes:
  show:
  cache:
  certificates:
  leagues:
