# An image with assay, assay-vulkan and lavapipe. docs/ci.md shows it in use.
FROM debian:12 AS build
COPY . /assay
RUN /assay/dev package

FROM debian:12-slim
COPY --from=build /assay/out/assay_*.deb /tmp/
RUN apt-get update \
  && apt-get install -y --no-install-recommends /tmp/assay_*.deb mesa-vulkan-drivers \
  && rm -r /tmp/assay_*.deb /var/lib/apt/lists
WORKDIR /data
ENTRYPOINT ["assay"]
