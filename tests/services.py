"""Real Redis, PostgreSQL and PgBouncer processes, on loopback, for as long as a test needs them."""

import os
import tempfile
from pathlib import Path

import psycopg
import pytest

from bench.services import NotInstalled, Postgres, Redis, Service, find_program, running


def program(name, package):
    """The path of an executable. Skips the test if it is not installed."""
    try:
        return find_program(name, package)
    except NotInstalled as missing:
        pytest.skip(str(missing))


class PgBouncer(Service):
    """In transaction mode, with no help for prepared statements."""

    def __init__(self, folder, postgres):
        super().__init__()
        self.postgres = postgres
        self.options = {"cwd": folder} | ({"user": "nobody"} if os.getuid() == 0 else {})
        Path(folder).chmod(0o755)
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=test\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_idle_timeout = 1\n"
            "server_reset_query_always = 1\n"  # as if each transaction got another connection
        )
        self.command = [program("pgbouncer", "pgbouncer"), "pgbouncer.ini"]

    def ping(self):
        psycopg.connect(f"postgresql://test@127.0.0.1:{self.port}/postgres").close()

    def empty(self):
        return self.postgres.empty().replace(f":{self.postgres.port}/", f":{self.port}/")


@pytest.fixture(scope="session")
def redis_server():
    program("redis-server", "redis-server")
    with running(Redis()) as service:
        yield service


@pytest.fixture(scope="session")
def postgres():
    program("initdb", "postgresql")
    with tempfile.TemporaryDirectory() as folder, running(Postgres(folder)) as service:
        yield service


@pytest.fixture(scope="session")
def pgbouncer(postgres):
    with tempfile.TemporaryDirectory() as folder, running(PgBouncer(folder, postgres)) as service:
        yield service


@pytest.fixture(params=["embedded", "networked"])
def parts(request):
    """Runs a test on SQLite and again on Redis with PostgreSQL, by giving it their settings."""
    if request.param == "embedded":
        return {}
    redis_server, postgres = map(request.getfixturevalue, ("redis_server", "postgres"))
    return {"redis_url": redis_server.empty(), "database_url": postgres.empty(), "lease_seconds": 1}
