# From the repository's root: docker build -f deploy/Dockerfile -t bunraku .
FROM python:3.11-slim-bookworm AS build
COPY . /source
# The build brings its own Node for the web client.
RUN python -m venv /opt/bunraku \
 && /opt/bunraku/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[postgresql]"

FROM python:3.11-slim-bookworm
RUN apt-get update \
 && apt-get install -y --no-install-recommends libgl1 libglib2.0-0 \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home bunraku \
 && install -d -o bunraku /show /cache
COPY --from=build /opt/bunraku /opt/bunraku
ENV PATH=/opt/bunraku/bin:$PATH \
    BUNRAKU_HOME=/show \
    BUNRAKU_CACHE=/cache \
    NUMBA_CACHE_DIR=/cache/kernels
USER bunraku
WORKDIR /show
EXPOSE 8765
STOPSIGNAL SIGINT
# A first start compiles kernels and sculpts the cast.
HEALTHCHECK --start-period=5m CMD ["python", "-c", \
    "from urllib.request import urlopen; urlopen('http://127.0.0.1:8765/health', timeout=5)"]
ENTRYPOINT ["bunraku"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8765", "--no-browser"]
