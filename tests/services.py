"""Real Redis and PostgreSQL processes, on loopback, for as long as a test needs them."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg
import pytest
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def program(name, package):
    found = shutil.which(name) or max(
        Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None
    )
    if not found:
        pytest.skip(f"no {name}: install it (apt install {package})")
    return str(found)


class Service:
    quit_signal = signal.SIGKILL

    def __init__(self):
        self.port, self.process = free_port(), None

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self.command, **quiet, **self.options)
        for _ in range(600):
            with suppress(psycopg.OperationalError, redis.RedisError):
                return self.greet()
            time.sleep(0.05)
        raise TimeoutError(f"{self.command[0]} did not start")

    def stop(self):
        self.process.send_signal(self.quit_signal)
        self.process.wait()


class Redis(Service):
    def __init__(self):
        super().__init__()
        self.url, self.options = f"redis://127.0.0.1:{self.port}/0", {}
        flags = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.command = [program("redis-server", "redis-server"), *flags]

    def greet(self):
        with redis.Redis.from_url(self.url, retry=None) as client:
            client.ping()

    def empty(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()
        return self.url


class Postgres(Service):
    quit_signal = signal.SIGINT

    def __init__(self, folder):
        super().__init__()
        self.options = {"cwd": folder} | ({"user": "nobody"} if os.getuid() == 0 else {})
        if "user" in self.options:  # PostgreSQL will not run as root
            shutil.chown(folder, "nobody")
        made = [program("initdb", "postgresql"), "-D", folder, "-U", "test", "-A", "trust"]
        subprocess.run(
            [*made, "-E", "UTF8", "--no-sync", "--no-locale"],
            check=True,
            capture_output=True,
            **self.options,
        )
        flags = ["-D", folder, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.command, self.names = [program("postgres", "postgresql"), *flags], count()

    def url(self, name):
        return f"postgresql://test@127.0.0.1:{self.port}/{name}"

    def greet(self):
        psycopg.connect(self.url("postgres")).close()

    def empty(self):
        name = f"store{next(self.names)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as db:
            db.execute(f"CREATE DATABASE {name}")
        return self.url(name)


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


@pytest.fixture(params=["embedded", "networked"])
def parts(request):
    """The settings that choose the store and the directory."""
    if request.param == "embedded":
        return {}
    redis_server, postgres = map(request.getfixturevalue, ("redis_server", "postgres"))
    return {"redis_url": redis_server.empty(), "database_url": postgres.empty(), "lease_seconds": 1}
