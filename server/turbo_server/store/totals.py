from sqlalchemy import Connection, select, update

from turbo_server.store.schema import totals


def add_to_total(db: Connection, name: str, size: int) -> int:
    """Returns the new total."""
    db.execute(update(totals).where(totals.c.name == name).values(bytes=totals.c.bytes + size))
    total: int = db.execute(select(totals.c.bytes).where(totals.c.name == name)).scalar_one()
    return total
