"""Reads the replays of a store that another release may be serving, and changes nothing in it."""

from pathlib import Path

from sqlalchemy import inspect, select

from turbo_server.store import replays
from turbo_server.store.database import FILE_NAME, Database
from turbo_server.store.error import StoreError
from turbo_server.store.schema import HAS_FILE
from turbo_server.store.schema import replays as replays_table


class ReplayReader:
    """It uses only the columns of the first schema, so no store needs migrating for it.

    Each read is a transaction of its own, so that none holds back the server's checkpoints.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self.place = database.place

    @classmethod
    def in_folder(cls, folder: Path) -> "ReplayReader":
        file = folder / FILE_NAME
        try:
            file.stat()
        except FileNotFoundError:
            raise StoreError(f"{folder} has no {FILE_NAME}; give the server's --data-dir") from None
        except OSError as error:
            raise StoreError(f"cannot read {file}: {error.strerror}") from None
        return cls(Database.read_only(file))

    @classmethod
    def at_url(cls, address: str) -> "ReplayReader":
        database = Database.at_url(address)
        read_only = database.engine.execution_options(postgresql_readonly=True)
        return cls(Database(read_only, database.place))

    def newest_first(self) -> list[tuple[str, float, bool]]:
        """Each one's id, when it was stored, and whether it still has its file."""
        columns = replays_table.c
        query = select(columns.id, columns.created, HAS_FILE)
        with self._database.reading() as db:
            if not inspect(db).has_table(replays_table.name):
                raise StoreError(f"{self.place} is not a server's store: it has no replays table")
            rows = db.execute(query.order_by(columns.created.desc(), columns.id))
            return [(replay, created, bool(has_file)) for replay, created, has_file in rows]

    def fetch(self, replay: str) -> bytes | None:
        """None or empty if the server has cleared it away."""
        with self._database.reading() as db:
            return replays.fetch(db, replay)

    def close(self) -> None:
        self._database.engine.dispose()
