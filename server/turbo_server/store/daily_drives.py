"""Who drove each day's table on its own day, from which streaks are worked out.

A board keeps only a person's best lap, which may be from a later day, so it cannot tell this.
"""

from collections.abc import Iterable
from datetime import date, timedelta

from sqlalchemy import Connection, func, insert, select

from turbo_protocol.generated_tables import day_of, start_of
from turbo_server.store.schema import daily_drives

GRACE_SECONDS = 600  # for someone who tries again just after midnight, and for nodes' clocks
MOST_DRIVERS_A_DAY = 50_000

_DAY_SECONDS = 24 * 3600
_COLUMNS = daily_drives.c


def note(db: Connection, table: str, players: Iterable[str], began: float, ended: float) -> None:
    """For those who finished a lap in a race. It counts if any of the race fell on the day."""
    if (day := day_of(table)) is None:
        return
    midnight = start_of(day)
    if ended < midnight - GRACE_SECONDS or began >= midnight + _DAY_SECONDS + GRACE_SECONDS:
        return
    drivers_of_day = select(func.count()).where(_COLUMNS.day == day.isoformat())
    if new := sorted(each for each in set(players) if not has_driven(db, each, day)):
        room = MOST_DRIVERS_A_DAY - db.execute(drivers_of_day).scalar_one()
        for player in new[: max(room, 0)]:
            db.execute(insert(daily_drives).values(player=player, day=day.isoformat()))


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
