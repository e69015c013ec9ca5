"""Epochs, which keep a node that has lost a room from writing its results."""

from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, insert, or_, select

from turbo_server.store.schema import ownerships

_KEPT_SECONDS = 7 * 24 * 3600
_HELD = select(ownerships).where(ownerships.c.room == bindparam("room"))


@dataclass(frozen=True)
class Fence:
    """Whose result it is. A room's first owner has epoch 0, and needs to ask nobody."""

    room: str
    epoch: int
    race: int


def issue(db: Connection, least: Fence, now: float) -> int:
    """The epoch of a new owner, who answers for that race and those after it."""
    before = db.scalar(select(ownerships.c.epoch).where(ownerships.c.room == least.room))
    if before is not None and before > least.epoch:
        return least.epoch  # a later owner has asked already, and this one stays shut out
    epoch = max(least.epoch, (before or 0) + 1)
    old = ownerships.c.issued < now - _KEPT_SECONDS
    db.execute(delete(ownerships).where(or_(ownerships.c.room == least.room, old)))
    db.execute(
        insert(ownerships).values(room=least.room, epoch=epoch, first_race=least.race, issued=now)
    )
    return epoch


def admits(db: Connection, fence: Fence) -> bool:
    """An earlier owner may still save the races that it ended while the room was its own."""
    held = db.execute(_HELD, {"room": fence.room}).first()
    return held is None or fence.epoch >= held.epoch or fence.race < held.first_race
