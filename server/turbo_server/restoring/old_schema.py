"""Erases people from a store and leaves its schema as it is, so that its own release opens it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, inspect, update

from turbo_protocol.outbound import ERASED_NAME
from turbo_server.rooms.people.tokens import player_id
from turbo_server.store import schema
from turbo_server.store.community import erasure, tournaments


@contextmanager
def with_todays_columns(db: Connection) -> Iterator[None]:
    """Adds the tables and columns that a SQLite store lacks, for the length of the block.

    Use it within a transaction, which takes them away again if the block fails.
    """
    found, undoing = inspect(db).get_multi_columns(), []
    for table in schema.metadata.sorted_tables:
        if (None, table.name) not in found:
            table.create(db)
            undoing.append(f"DROP TABLE {table.name}")
            continue
        for name in set(table.c.keys()) - {each["name"] for each in found[None, table.name]}:
            db.exec_driver_sql(f"ALTER TABLE {table.name} ADD COLUMN {name}")
            undoing.append(f"ALTER TABLE {table.name} DROP COLUMN {name}")
    if (None, schema.erasures.name) not in found:
        # It brings in Alembic, which is slow to load.
        from turbo_server.store.migrations.versions.v9_privacy import list_forgotten_drivers

        list_forgotten_drivers(db)
    yield
    for statement in reversed(undoing):
        db.exec_driver_sql(statement)


def erase(db: Connection, player: str) -> None:
    """Within `with_todays_columns`."""
    erasure.erase_player(db, player, _unname_entrants(db, player), player_id)
    # Up to version 10 of the schema, a listing is part of its upload.
    if any(column["name"] == "listed_by" for column in inspect(db).get_columns("uploads")):
        unlist = "UPDATE uploads SET listed_at = NULL, listed_by = NULL WHERE listed_by = ?"
        db.exec_driver_sql(unlist, (player,))


def _unname_entrants(db: Connection, player: str) -> list[str]:
    """As plain JSON, since today's `Tournament` would drop fields that an earlier release needs."""
    names = []
    for tournament_id in tournaments.ids_with_player(db, player):
        stored = json.loads(tournaments.read(db, tournament_id) or "")
        for entrant in stored["entrants"]:
            if entrant["player"] == player:
                names.append(entrant["name"])
                entrant.update(player=f"erased {entrant['id']}", name=ERASED_NAME)
        text = json.dumps(stored, separators=(",", ":"), ensure_ascii=False)  # as queries expect
        which = schema.tournaments.c.id == tournament_id
        db.execute(update(schema.tournaments).where(which).values(json=text))
    return names
