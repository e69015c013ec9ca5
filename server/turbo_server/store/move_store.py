"""Copies a SQLite store into an empty PostgreSQL one, for `store move`."""

from sqlalchemy import Connection, Table, delete, func, insert, select

from turbo_server.store import schema
from turbo_server.store.database import Database
from turbo_server.store.error import StoreError

_ROWS_PER_BATCH = 20
_PEOPLES_OWN = (schema.replays, schema.uploads, schema.challenges, schema.kept_cups)


def move(source: Database, target: Database) -> dict[str, int]:
    """Copies every row or none, and leaves the source as it was. Returns the counts by table."""
    counts = {}
    with source.writing() as old, target.writing() as new:
        if any(_has_rows(new, table) for table in _PEOPLES_OWN):
            raise StoreError(
                f"{target.place} holds races or tables already; give an empty database"
            )
        for table in schema.metadata.sorted_tables:
            new.execute(delete(table))
            counts[table.name] = 0
            for rows in old.execute(select(table)).mappings().partitions(_ROWS_PER_BATCH):
                new.execute(insert(table), [dict(row) for row in rows])
                counts[table.name] += len(rows)
        # The rows came with their ids, so PostgreSQL's sequences have to be moved past them.
        for table in (each for each in schema.metadata.sorted_tables if _is_numbered(each)):
            if last_id := new.scalar(select(func.max(table.c.id))):
                sequence = func.pg_get_serial_sequence(table.name, "id")
                new.execute(select(func.setval(sequence, last_id)))
    return counts


def _is_numbered(table: Table) -> bool:
    return table.autoincrement_column is not None


def _has_rows(db: Connection, table: Table) -> bool:
    return bool(db.scalar(select(func.count()).select_from(table)))
