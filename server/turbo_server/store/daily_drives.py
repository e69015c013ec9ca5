"""Who drove each day's table on its own day, from which streaks are worked out.

A board keeps only a person's best lap, which may be from a later day, so it cannot tell this.
"""

from collections.abc import Iterable
from datetime import date, timedelta

from sqlalchemy import Connection, func, insert, select

from turbo_protocol.generated_tables import day_of, start_of
from turbo_server.shares.owners import NOBODY
from turbo_server.store.schema import daily_drives

GRACE_SECONDS = 600  # for someone who tries again just after midnight, and for nodes' clocks
MOST_DRIVERS_A_DAY = 50_000
MOST_DRIVERS_EACH = 1000  # of one address in a day, so that it cannot end everyone else's streak

_DAY_SECONDS = 24 * 3600
_COLUMNS = daily_drives.c


def note(
    db: Connection, table: str, players: Iterable[str], began: float, ended: float, owner: str
) -> None:
    """For those who finished a lap in a race. It counts if any of the race fell on the day."""
    if (day := day_of(table)) is None:
        return
    midnight = start_of(day)
    if ended < midnight - GRACE_SECONDS or began >= midnight + _DAY_SECONDS + GRACE_SECONDS:
        return
    if new := sorted(each for each in set(players) if not has_driven(db, each, day)):
        for player in new[: _places_left(db, day, owner)]:
            db.execute(insert(daily_drives).values(player=player, day=day.isoformat(), owner=owner))


def has_driven(db: Connection, player: str, day: date) -> bool:
    which = _COLUMNS.player == player, _COLUMNS.day == day.isoformat()
    return db.scalar(select(_COLUMNS.day).where(*which)) is not None


def streak(db: Connection, player: str, today: date) -> int:
    """Today can still be driven, so a streak that reaches yesterday stands."""
    driven = set(db.scalars(select(_COLUMNS.day).where(_COLUMNS.player == player)))
    last = today if today.isoformat() in driven else today - timedelta(days=1)
    days = 0
    while (last - timedelta(days=days)).isoformat() in driven:
        days += 1
    return days


def _places_left(db: Connection, day: date, owner: str) -> int:
    drivers = select(func.count()).where(_COLUMNS.day == day.isoformat())
    left = MOST_DRIVERS_A_DAY - db.execute(drivers).scalar_one()
    if owner != NOBODY:
        own = db.execute(drivers.where(_COLUMNS.owner == owner)).scalar_one()
        left = min(left, MOST_DRIVERS_EACH - own)
    return max(left, 0)
