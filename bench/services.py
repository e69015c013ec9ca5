"""Runs a real Redis or PostgreSQL on loopback, for a benchmark or a test."""

import os
import shutil
import signal
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import psycopg
import redis

from bench.serving import free_port

START_TIMEOUT_SECONDS = 30
STOP_TIMEOUT_SECONDS = 30
CALL_TIMEOUT_SECONDS = 10


class NotInstalled(Exception):
    """A program is missing. The message says how to get it."""


def find_program(name: str, package: str) -> str:
    """The path of an executable. Raises NotInstalled."""
    found = (
        shutil.which(name)
        or shutil.which(name, path="/usr/sbin")
        or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    )
    if not found:
        raise NotInstalled(f"no {name}: install it (apt install {package})")
    return str(found)


class Service(ABC):
    """A server process that can be stopped, and started again on the same port."""

    stop_signal = signal.SIGKILL
    command: list[str]
    process: "subprocess.Popen[bytes]"

    def __init__(self) -> None:
        self.port = free_port()
        self.options: dict[str, Any] = {}

    @abstractmethod
    def ping(self) -> None:
        """Raises until it is ready."""

    def start(self) -> None:
        self.process = subprocess.Popen(
            self.command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **self.options
        )
        deadline = time.monotonic() + START_TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            with suppress(psycopg.OperationalError, redis.RedisError):
                return self.ping()
            time.sleep(0.05)
        self.stop()
        raise TimeoutError(f"{self.command[0]} did not start")

    def stop(self) -> None:
        self.process.send_signal(self.stop_signal)
        try:
            self.process.wait(STOP_TIMEOUT_SECONDS)
        finally:
            self.process.kill()  # does nothing if it has stopped


class Redis(Service):
    """A Redis that saves nothing, so it restarts empty."""

    def __init__(self) -> None:
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        flags = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.command = [find_program("redis-server", "redis-server"), *flags]

    def connect(self, **options: Any) -> redis.Redis:
        return redis.Redis.from_url(self.url, socket_timeout=CALL_TIMEOUT_SECONDS, **options)

    def ping(self) -> None:
        with self.connect(retry=None) as client:
            client.ping()

    def empty(self) -> str:
        """Deletes every key, and returns the URL."""
        with self.connect() as client:
            client.flushall()
        return self.url


class Postgres(Service):
    """A PostgreSQL with its data in `folder`."""

    stop_signal = signal.SIGINT

    def __init__(self, folder: str) -> None:
        super().__init__()
        self.options = {"cwd": folder}
        if os.getuid() == 0:  # PostgreSQL will not run as root
            self.options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        initdb = [find_program("initdb", "postgresql"), "-D", folder, "-U", "test", "-A", "trust"]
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
        self.command = [find_program("postgres", "postgresql"), *flags]
        self.database_numbers = count()

    def url(self, name: str) -> str:
        return f"postgresql://test@127.0.0.1:{self.port}/{name}"

    def connect(self) -> "psycopg.Connection[Any]":
        return psycopg.connect(
            self.url("postgres"),
            autocommit=True,
            connect_timeout=CALL_TIMEOUT_SECONDS,
            options=f"-c statement_timeout={CALL_TIMEOUT_SECONDS}s",
        )

    def ping(self) -> None:
        self.connect().close()

    def empty(self, encoding: str = "UTF8") -> str:
        """Returns the URL of a new database."""
        name = f"store{next(self.database_numbers)}"
        with self.connect() as db:
            db.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
        return self.url(name)


AnyService = TypeVar("AnyService", bound=Service)


@contextmanager
def running(service: AnyService) -> Iterator[AnyService]:
    service.start()
    try:
        yield service
    finally:
        service.stop()
