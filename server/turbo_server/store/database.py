"""Connections, transactions and migration, for SQLite and PostgreSQL alike."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, inspect, make_url
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, SQLAlchemyError, StatementError

from turbo_server.store.error import RejectedError, StoreError
from turbo_server.store.migrations import FOLDER, VERSIONS
from turbo_server.store.postgres_text import keep_every_letter, require_utf8

FILE_NAME = "tabletop.sqlite3"
_VERSION_TABLE = "tabletop_version"
_FIRST_TABLES = {"replays", "records"}
_SQLITE_BUSY_SECONDS = 1.0
_READ_ONLY_BUSY_SECONDS = 10.0
_AT_SIGN_IN_PASSWORD = re.compile(r"://[^:/]*:[^@]*@[^=]*@")
_TAKE_WRITE_LOCK = {
    "sqlite": ["BEGIN IMMEDIATE"],
    # The timeout frees the lock from a node that is paused while it holds it.
    "postgresql": [
        "SET LOCAL idle_in_transaction_session_timeout = '3s'",
        "SELECT pg_advisory_xact_lock(7474)",
    ],
}


class Database:
    """The store's database. `place` names it in error messages, without any password."""

    def __init__(self, engine: Engine, place: str) -> None:
        self.engine = engine
        self.place = place

    @classmethod
    def in_folder(cls, folder: Path) -> "Database":
        """The SQLite file in a data folder. The folder is made if it is missing."""
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"{folder} cannot be made: {error.strerror}") from None
        url = URL.create("sqlite", database=str(folder / FILE_NAME))
        engine = create_engine(url, connect_args={"timeout": _SQLITE_BUSY_SECONDS})
        event.listen(engine, "connect", _configure_sqlite)
        return cls(engine, str(folder / FILE_NAME))

    @classmethod
    def read_only(cls, file: Path) -> "Database":
        """A SQLite store that another release may be serving. It holds no connection open."""
        connect = partial(_connect_read_only, file)
        return cls(create_engine("sqlite://", creator=connect, poolclass=NullPool), str(file))

    @classmethod
    def at_url(cls, address: str) -> "Database":
        """A PostgreSQL database. Nothing connects to it until it is used."""
        try:
            url = make_url(address)
        except (SQLAlchemyError, ValueError):
            url = URL.create("unknown")
        if url.get_backend_name() not in ("postgres", "postgresql"):
            raise StoreError("the database's URL must be like postgresql://user:password@host/name")
        if _AT_SIGN_IN_PASSWORD.search(address):  # its end would be taken for the host, and logged
            raise StoreError("the password in the database's URL has an @; write that as %40")
        # Behind PgBouncer in transaction mode, a prepared statement is on some other connection.
        options = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "prepare_threshold": None}
        options = {name: value for name, value in options.items() if name not in url.query}
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"), pool_pre_ping=True, connect_args=options
        )
        keep_every_letter(engine)
        return cls(engine, f"PostgreSQL at {url.host or 'its socket'}")

    @property
    def is_sqlite(self) -> bool:
        return self.engine.dialect.name == "sqlite"

    @property
    def file(self) -> Path:
        """Of a SQLite store."""
        return Path(str(self.engine.url.database))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection on which any database failure is raised as a StoreError."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except SQLAlchemyError as error:
            cause = error.orig if isinstance(error, DBAPIError) else type(error).__name__
            cause = str(cause).partition("\n")[0]
            permanent = isinstance(error, DataError | IntegrityError) or (
                type(error) is StatementError  # a value that could not even be sent
            )
            raise (RejectedError if permanent else StoreError)(f"{self.place}: {cause}") from None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that excludes other writers. When the block ends, it is on disk."""
        with self.reading() as connection:
            for statement in _TAKE_WRITE_LOCK[self.engine.dialect.name]:
                connection.exec_driver_sql(statement)
            yield connection
            connection.commit()

    def migrate(
        self, to: str = VERSIONS[-1], before: Callable[[Connection, str], None] | None = None
    ) -> None:
        """Brings the schema to that version. Raises StoreError if it is from a later release.

        `before` is called with the old version, if there is a store to change, while no other
        process can write. A store that is up to date is only read, so it makes nobody wait.
        """
        with self.reading() as connection:
            if schema_version(connection) == to:
                return
        from alembic import command  # slow to load
        from alembic.config import Config

        with self.writing() as connection:
            version = schema_version(connection)  # another process may have been first
            if version is None and not self.is_sqlite:
                require_utf8(connection)
            elif version and version not in VERSIONS:
                raise StoreError(
                    f"{self.place} is from a later release (its schema is version {version}); "
                    "upgrade, or run that release's `store roll-back`"
                )
            elif version and version != to and before:
                before(connection, version)
            config = Config()
            config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
            config.attributes["version_table"] = _version_table(connection)
            config.attributes["connection"] = connection
            command.upgrade(config, to)

    def close(self) -> None:
        """Afterwards a SQLite store is whole in its one file, with nothing left in its -wal."""
        try:
            if self.is_sqlite:
                with self.reading() as connection:
                    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self.engine.dispose()


def schema_version(db: Connection) -> str | None:
    """None if the database holds no store."""
    table = _version_table(db)
    if not {table, *_FIRST_TABLES} <= set(inspect(db).get_table_names()):
        return None
    version = db.exec_driver_sql(f"SELECT version_num FROM {table}").scalar()
    return None if version is None else str(version)


def _version_table(db: Connection) -> str:
    """Another application in the same database may have Alembic's usual table."""
    tables = set(inspect(db).get_table_names())
    is_new = not tables >= _FIRST_TABLES
    named_ours = _VERSION_TABLE in tables or (is_new and db.dialect.name != "sqlite")
    return _VERSION_TABLE if named_ours else "alembic_version"


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # `writing` begins its own transactions
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _connect_read_only(file: Path) -> sqlite3.Connection:
    # Even a read-only connection makes -wal and -shm files and leaves them, or fails in a folder
    # that it may not write to. With no journal beside it, the file is whole and nobody is writing.
    real = file.resolve()
    in_use = any(Path(f"{real}-{journal}").exists() for journal in ("wal", "journal"))
    uri = f"{real.as_uri()}?mode=ro{'' if in_use else '&immutable=1'}"
    return sqlite3.connect(uri, uri=True, timeout=_READ_ONLY_BUSY_SECONDS)
