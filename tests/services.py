"""Real Redis, PostgreSQL and PgBouncer processes, on loopback, for as long as a test needs them."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg
import pytest
import redis

from bench.serving import free_port

START_TIMEOUT_SECONDS = 30
STOP_TIMEOUT_SECONDS = 30
CALL_TIMEOUT_SECONDS = 10


def program(name, package):
    """The path of an executable. Skips the test if it is not installed."""
    found = (
        shutil.which(name)
        or shutil.which(name, path="/usr/sbin")
        or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    )
    if not found:
        pytest.skip(f"no {name}: install it (apt install {package})")
    return str(found)


class Service:
    """A server process that can be stopped, and started again on the same port."""

    stop_signal = signal.SIGKILL

    def __init__(self):
        self.port, self.process = free_port(), None

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self.command, **quiet, **self.options)
        deadline = time.monotonic() + START_TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            with suppress(psycopg.OperationalError, redis.RedisError):
                return self.ping()
            time.sleep(0.05)
        self.stop()
        raise TimeoutError(f"{self.command[0]} did not start")

    def stop(self):
        self.process.send_signal(self.stop_signal)
        try:
            self.process.wait(STOP_TIMEOUT_SECONDS)
        finally:
            self.process.kill()  # does nothing if it has stopped


class Redis(Service):
    """A Redis that saves nothing, so it restarts empty."""

    def __init__(self):
        super().__init__()
        self.url, self.options = f"redis://127.0.0.1:{self.port}/0", {}
        flags = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.command = [program("redis-server", "redis-server"), *flags]

    def connect(self, **options):
        return redis.Redis.from_url(self.url, socket_timeout=CALL_TIMEOUT_SECONDS, **options)

    def ping(self):
        with self.connect(retry=None) as client:
            client.ping()

    def empty(self):
        """Deletes every key, and returns the URL."""
        with self.connect() as client:
            client.flushall()
        return self.url


class Postgres(Service):
    """A PostgreSQL with its data in `folder`."""

    stop_signal = signal.SIGINT

    def __init__(self, folder):
        super().__init__()
        self.options = {"cwd": folder} | ({"user": "nobody"} if os.getuid() == 0 else {})
        if "user" in self.options:  # PostgreSQL will not run as root
            shutil.chown(folder, "nobody")
        initdb = [program("initdb", "postgresql"), "-D", folder, "-U", "test", "-A", "trust"]
        subprocess.run(
            [*initdb, "-E", "UTF8", "--no-sync", "--no-locale"],
            check=True,
            capture_output=True,
            timeout=START_TIMEOUT_SECONDS,
            **self.options,
        )
        flags = ["-D", folder, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        # Flushing to disk takes seconds at each stop, and only guards against a power cut.
        flags += ["-c", "fsync=off"]
        self.command, self.database_numbers = [program("postgres", "postgresql"), *flags], count()

    def url(self, name):
        return f"postgresql://test@127.0.0.1:{self.port}/{name}"

    def connect(self):
        return psycopg.connect(
            self.url("postgres"),
            autocommit=True,
            connect_timeout=CALL_TIMEOUT_SECONDS,
            options=f"-c statement_timeout={CALL_TIMEOUT_SECONDS}s",
        )

    def ping(self):
        self.connect().close()

    def empty(self, encoding="UTF8"):
        """Returns the URL of a new database."""
        name = f"store{next(self.database_numbers)}"
        with self.connect() as db:
            db.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
        return self.url(name)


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


@contextmanager
def running(service):
    service.start()
    try:
        yield service
    finally:
        service.stop()


@pytest.fixture(scope="session")
def redis_server():
    with running(Redis()) as service:
        yield service


@pytest.fixture(scope="session")
def postgres():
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
