FROM rust:1.100-trixie AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/source/target \
    cargo build --locked --release && cp target/release/pub-trivia /pub-trivia

FROM debian:trixie-slim
# PostgreSQL's major version is named, because a data folder opens only with the one that made it.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl postgresql-17 tini tzdata \
    && rm -rf /var/lib/apt/lists/* /var/lib/postgresql/17 \
    && useradd --uid 10001 --home-dir /var/lib/pub-trivia pub-trivia \
    && install -d -o pub-trivia -g pub-trivia -m 700 /var/lib/pub-trivia
COPY --from=build /pub-trivia /usr/local/bin/pub-trivia
USER 10001
# Moves the default data folder here. Setting --data-dir instead would rule out --database-url.
ENV XDG_DATA_HOME=/var/lib
WORKDIR /var/lib/pub-trivia
VOLUME /var/lib/pub-trivia
EXPOSE 3000 3443
HEALTHCHECK --start-period=2m CMD ["curl", "--fail", "--silent", "http://127.0.0.1:3000/healthz"]
ENTRYPOINT ["tini", "--", "pub-trivia"]
CMD ["serve"]
