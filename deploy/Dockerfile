# From the repository's root: docker build --file deploy/Dockerfile --tag newstag .

FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY requirements.lock ./
RUN python -m pip install --quiet --target /opt/uv --constraint requirements.lock uv
COPY pyproject.toml hatch_build.py README.md ./
COPY service service
RUN /opt/uv/bin/uv build --wheel --python python --build-constraints requirements.lock \
    && /opt/uv/bin/uv venv --python python /opt/newstag \
    && /opt/uv/bin/uv pip install --python /opt/newstag --constraint requirements.lock \
        "$(echo dist/*.whl)[registry,serve]"
# Drop the libraries' own test suites, and write bytecode now: the running container cannot.
RUN find /opt/newstag/lib -type d -name tests -prune -exec rm -r {} + \
    && /opt/newstag/bin/python -m compileall -q -j 0 /opt/newstag/lib

FROM python:3.11-slim-bookworm
COPY --from=build /opt/newstag /opt/newstag
ENV PATH=/opt/newstag/bin:$PATH \
    NEWSTAG_HTTP_HOST=0.0.0.0 \
    NEWSTAG_HTTP_PORT=9464
USER 10001:10001
EXPOSE 9464
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['NEWSTAG_HTTP_PORT'])); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["newstag"]
CMD ["worker"]
