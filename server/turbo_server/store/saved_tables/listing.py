"""Lists a saved table for everyone on the server, unlists it and deletes it.

Each `name` is a table's id, or the name of any of its versions.
"""

from sqlalchemy import Connection, update

from turbo_protocol import Refusal
from turbo_server.shares.owners import NOBODY
from turbo_server.store.saved_tables import authors, finding
from turbo_server.store.schema import saved_tables

MOST_LISTED = 200
MOST_FROM_ONE_ADDRESS = 10


def add(db: Connection, name: str, player: str, owner: str, now: float) -> None:
    """It counts against the address that last saved it. Raises Refusal."""
    if (found := authors.claim(db, [name], player, owner).get(name)) is None:
        raise Refusal("no_table", "only a table that has been saved can be listed")
    table = found.table
    authors.require_author(table, player, "list")
    if table.barred:
        raise Refusal("forbidden", "this server's operator has taken that table off the list")
    if table.deleted:
        raise Refusal("forbidden", "you have deleted that table; save it again first")
    if table.listed_at is not None:
        return
    listed = finding.listed(db)
    own = sum(each.owner == table.owner != NOBODY for each in listed)
    if own >= MOST_FROM_ONE_ADDRESS:
        raise Refusal("too_fast", f"one address may list {own} tables; unlist one first")
    if len(listed) >= MOST_LISTED:
        raise Refusal("busy", f"this server lists {MOST_LISTED} tables already; tell its host")
    _change(db, table.id, listed_at=now)


def withdraw(db: Connection, name: str, player: str) -> None:
    """Raises Refusal for anyone but its author."""
    if found := finding.find(db, name):
        authors.require_author(found.table, player, "unlist")
        _change(db, found.table.id, listed_at=None)


def delete(db: Connection, name: str, player: str) -> None:
    """Its versions stay, so that links still open. Raises Refusal for anyone but its author."""
    if found := finding.find(db, name):
        authors.require_author(found.table, player, "delete")
        _change(db, found.table.id, listed_at=None, deleted=True)


def bar(db: Connection, name: str) -> bool:
    """Unlists a table for good, with any versions to come. False if there is no such table."""
    if found := finding.find(db, name):
        _change(db, found.table.id, listed_at=None, barred=True)
    return found is not None


def _change(db: Connection, table_id: str, **values: object) -> None:
    db.execute(update(saved_tables).where(saved_tables.c.id == table_id).values(values))
