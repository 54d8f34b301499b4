# The builder needs Rust and the static C library. The runtime needs nothing.
ARG BUILD_IMAGE=rust:1-bookworm
ARG RUNTIME_IMAGE=scratch

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY . .
# Naming the target keeps the static linking away from the procedural macros, which cannot have it.
RUN target="$(rustc --print host-tuple)" \
    && RUSTFLAGS="-C target-feature=+crt-static -C strip=symbols" \
       cargo build --release --locked --bin reasm --target "$target" \
    && cp "target/$target/release/reasm" /reasm

FROM ${RUNTIME_IMAGE}
COPY --from=build /reasm /usr/local/bin/reasm
USER 65534:65534
ENTRYPOINT ["/usr/local/bin/reasm"]
CMD ["--help"]
