"""Who made each saved table. Tables hold player ids, and each author's name is stored once."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, exists, insert, select, update

from turbo_protocol import Refusal
from turbo_server.store.saved_tables import finding
from turbo_server.store.saved_tables.finding import Found, StoredTable
from turbo_server.store.schema import authors, saved_tables

_TABLE = saved_tables.c


def require_author(table: StoredTable, player: str, act: str) -> None:
    if table.author != player:
        raise Refusal("forbidden", f"only its author can {act} that table; save a copy of your own")


def set_name(db: Connection, player: str, name: str) -> None:
    """Nothing is stored about someone who has no table and no credit."""
    db.execute(delete(authors).where(authors.c.player == player))
    if _is_referred_to(db, player):
        db.execute(insert(authors).values(player=player, name=name))


def drop_name_if_unused(db: Connection, player: str) -> None:
    if not _is_referred_to(db, player):
        db.execute(delete(authors).where(authors.c.player == player))


def claim(db: Connection, names: Collection[str], player: str, owner: str) -> dict[str, Found]:
    """Makes a player the author of those that have none, and that were saved from their address.

    The address is all that tells whoever made such a table from whoever was sent its link.
    """
    for table in (found.table for found in finding.find_all(db, names).values()):
        if table.author is None and not table.deleted and table.owner == owner:
            db.execute(update(saved_tables).where(_TABLE.id == table.id).values(author=player))
            copies = _TABLE.copied_from == table.newest.name
            db.execute(update(saved_tables).where(copies).values(credited=player))
    return finding.find_all(db, names)


def erase(db: Connection, player: str) -> None:
    """Their tables are deleted as if by them, so links still open, and nobody can claim them."""
    own = update(saved_tables).where(_TABLE.author == player)
    db.execute(own.values(author=None, listed_at=None, deleted=True))
    db.execute(update(saved_tables).where(_TABLE.credited == player).values(credited=None))
    db.execute(delete(authors).where(authors.c.player == player))


def _is_referred_to(db: Connection, player: str) -> bool:
    theirs = (_TABLE.author == player) | (_TABLE.credited == player)
    return bool(db.scalar(select(exists().where(theirs))))
