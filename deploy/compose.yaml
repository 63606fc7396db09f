# Two web processes behind nginx, on one machine. See docs/operating.md.
name: guessgame

x-game: &game
  build: {context: .., dockerfile: deploy/Dockerfile}
  init: true
  restart: unless-stopped
  network_mode: service:network
  volumes: [game:/var/lib/guessgame]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}
  environment:
    DATABASE_URL: postgresql://guessgame:${POSTGRES_PASSWORD:?letters and digits}@postgres:5432/guessgame
    REDIS_URL: redis://redis:6379
    GUESSGAME_PUBLIC_URL: ${GUESSGAME_PUBLIC_URL:?such as https://game.example.org}
    GUESSGAME_PROXIES: 127.0.0.1
    GUESSGAME_TIME_ZONE: ${GUESSGAME_TIME_ZONE:-UTC}
    GUESSGAME_METRICS_TOKEN: ${GUESSGAME_METRICS_TOKEN:-}

services:
  # Sharing one loopback lets nginx.conf serve here unchanged. If its owner restarted, the rest would be
  # cut off, so the owner does nothing.
  network:
    image: nginx:stable
    init: true
    restart: unless-stopped
    command: sleep infinity
    ports: ["80:80", "443:443"]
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
    network_mode: service:network
    # The image's own limit of 1,024 connections would hold only 500 players a worker.
    command:
      - sh
      - -c
      - >-
        sed -i 's/worker_connections.*/worker_connections 16384;/' /etc/nginx/nginx.conf
        && ln -sf /dev/stdout /var/log/nginx/guessgame.log
        && exec nginx -g 'daemon off; worker_rlimit_nofile 32768;'
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ${TLS_DIRECTORY:?a folder with fullchain.pem and privkey.pem}:/etc/guessgame/tls:ro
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
