# From the repository's root: docker build --file deploy/Dockerfile .
FROM python:3.11-slim-bookworm

# For `guessgame backup` and `restore`. This is version 15, as is the server in compose.yaml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --create-home --home-dir /var/lib/guessgame guessgame

WORKDIR /src
COPY requirements/serve.txt requirements/
RUN pip install --no-cache-dir --require-hashes --requirement requirements/serve.txt
COPY pyproject.toml README.md ./
COPY corpora corpora
COPY games games
COPY guessgame guessgame
COPY static static
COPY templates templates
RUN pip install --no-cache-dir --no-deps --no-build-isolation .

USER guessgame
WORKDIR /var/lib/guessgame
ENV GUESSGAME_DATA_DIR=/var/lib/guessgame
ENTRYPOINT ["guessgame"]
CMD ["serve", "--no-model"]
