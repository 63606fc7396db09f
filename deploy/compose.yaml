# Two web processes behind nginx, on one machine. See docs/server.md.
name: guessgame

x-game: &game
  build: {context: .., dockerfile: deploy/Dockerfile}
  init: true
  restart: unless-stopped
  volumes: [game:/var/lib/guessgame]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}
  environment:
    DATABASE_URL: postgresql://guessgame:${POSTGRES_PASSWORD:?letters and digits}@postgres:5432/guessgame
    REDIS_URL: redis://redis:6379
    GUESSGAME_PUBLIC_URL: ${GUESSGAME_PUBLIC_URL:?such as https://game.example.org}
    # No port of theirs is published, so only these containers reach them.
    GUESSGAME_LISTEN: 0.0.0.0
    GUESSGAME_PROXIES: 0.0.0.0/0
    GUESSGAME_TIME_ZONE: ${GUESSGAME_TIME_ZONE:-UTC}
    GUESSGAME_MODELS: ${GUESSGAME_MODELS:-}
    GUESSGAME_METRICS_TOKEN: ${GUESSGAME_METRICS_TOKEN:-}

services:
  web-1:
    <<: *game
    command: serve --no-model --port 8001
  web-2:
    <<: *game
    command: serve --no-model --port 8002
  worker:
    <<: *game
    command: worker
  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    # It looks the web processes up as it runs, so they may start later, or come back at new addresses.
    # The image's own limit of 1,024 connections would hold only 500 players a worker.
    command:
      - sh
      - -c
      - >-
        sed -E -e 's/server 127.0.0.1:800(.)/server web-\1:800\1 resolve/'
        -e '/^upstream/a resolver 127.0.0.11 valid=5s ipv6=off;'
        /etc/guessgame/nginx.conf > /etc/nginx/conf.d/default.conf
        && sed -i 's/worker_connections.*/worker_connections 16384;/' /etc/nginx/nginx.conf
        && ln -sf /dev/stdout /var/log/nginx/guessgame.log
        && exec nginx -g 'daemon off; worker_rlimit_nofile 32768;'
    volumes:
      - ./nginx.conf:/etc/guessgame/nginx.conf:ro
      # File by file, so that Docker follows certbot's links, which lead out of their folder.
      - type: bind
        source: ${TLS_DIRECTORY:?a folder with fullchain.pem and privkey.pem}/fullchain.pem
        target: /etc/guessgame/tls/fullchain.pem
        read_only: true
      - type: bind
        source: ${TLS_DIRECTORY}/privkey.pem
        target: /etc/guessgame/tls/privkey.pem
        read_only: true
  postgres:
    image: postgres:15
    restart: unless-stopped
    command: postgres -c max_connections=200 -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: guessgame
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?letters and digits}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username guessgame
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  game:
  postgres:
