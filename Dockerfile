# The base images are arguments, so that a mirror or a local stand-in can take their place.
ARG NODE_IMAGE=docker.io/library/node:22.23.2-bookworm-slim
ARG BUILD_IMAGE=docker.io/library/python:3.13.15-bookworm
ARG PYTHON_IMAGE=docker.io/library/python:3.13.15-slim-bookworm

FROM ${NODE_IMAGE} AS client
WORKDIR /src/clients/web
COPY clients/web/package.json clients/web/package-lock.json ./
RUN npm ci
COPY clients/web ./
RUN npm run build

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY pyproject.toml setup.py compiled_modules.py constraints.txt README.md LICENSE ./
COPY racing_core racing_core
COPY protocol protocol
COPY server server
COPY clients/python clients/python
COPY --from=client /src/server/turbo_server/web/static server/turbo_server/web/static
RUN python3 -m venv /opt/tabletop \
    && /opt/tabletop/bin/pip install --no-cache-dir --constraint constraints.txt . \
    && cd / && /opt/tabletop/bin/python -c "import racing_core; assert racing_core.COMPILED"

FROM ${PYTHON_IMAGE}
RUN useradd --uid 10001 --no-create-home tabletop && install -d -o tabletop /data
COPY --from=build /opt/tabletop /opt/tabletop
ENV PATH=/opt/tabletop/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    TABLETOP_HOST=0.0.0.0 \
    TABLETOP_PORT=8000 \
    TABLETOP_DATA_DIR=/data
USER tabletop
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=3s --start-period=10s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('http://127.0.0.1:' + os.environ['TABLETOP_PORT'] + '/healthz')"]
ENTRYPOINT ["tabletop-turbo"]
CMD ["serve"]
