# The runtime's glibc must be no older than the builder's.
ARG BUILDER_IMAGE=rust:1.95-slim-bookworm
ARG RUNTIME_IMAGE=gcr.io/distroless/cc-debian12:nonroot

FROM ${BUILDER_IMAGE} AS builder
WORKDIR /src
COPY . .
RUN cargo build --release --locked --bin rakip && strip -o /rakip target/release/rakip

FROM ${RUNTIME_IMAGE}
COPY --from=builder /rakip /usr/local/bin/rakip
# A number, so that Kubernetes can verify runAsNonRoot.
USER 65532:65532
# Change the port here and not with --listen, since the health check reads this variable too.
ENV RAKIP_LISTEN=0.0.0.0:50051
EXPOSE 50051
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/usr/local/bin/rakip", "health"]
ENTRYPOINT ["/usr/local/bin/rakip"]
CMD ["serve"]
