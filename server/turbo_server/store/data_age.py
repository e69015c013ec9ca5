"""Says what is old enough to delete, in a way that a wrong clock cannot hurry.

The only time that is sure to have passed is that for which a server has run. So the store adds up
running time, and notes the clock's *offset*: its reading less that total. The offset rises both
when the clock leaps ahead and while the server is off, and only the first is ever put right. So a
rise is believed once it has lasted for `DOUBT_HOURS` of running.
"""

from typing import Any

from pydantic import BaseModel
from sqlalchemy import Column, Connection, exists, func, select

from turbo_server.store import named_values
from turbo_server.store.schema import bans, races, tournaments, uploads

DOUBT_HOURS = 72
READING_SECONDS = 300.0  # how often a running server calls `note_reading`

_SLACK_SECONDS = 2 * READING_SECONDS  # a clock that is this near to what is expected is right
_MOST_SLOW_SPELLS = 100
_STAMPS = (races.c.finished_at, tournaments.c.changed, bans.c.created, uploads.c.used)


class _SlowSpell(BaseModel):
    """A time in which the clock was behind, so that what was stored looks older than it is."""

    first_reading: float
    last_reading: float
    seconds_behind: float


class _Readings(BaseModel):
    """What the store knows of the clock."""

    running_seconds: float = 0.0
    offsets: dict[int, float]
    """The lowest in each of the latest hours of running."""
    slow_spells: list[_SlowSpell] = []

    @property
    def expected_now(self) -> float:
        return self.running_seconds + min(self.offsets.values())


def note_reading(db: Connection, now: float, running_seconds: float) -> float:
    """Takes the caller's count of running time, and returns the total from which to count on.

    The larger count is kept, so nodes that run side by side count each hour once.
    """
    readings = _read(db) or _Readings(offsets={0: min(now, _newest_stamp(db) or now)})
    readings.running_seconds = total = max(readings.running_seconds, running_seconds)
    hour, offset = int(total // 3600), now - total
    recent = {at: each for at, each in readings.offsets.items() if at >= hour - DOUBT_HOURS}
    readings.offsets = recent or {hour: offset}
    if (behind := readings.expected_now - now) > _SLACK_SECONDS:
        _note_slow_spell(readings.slow_spells, now, behind)
    else:
        readings.offsets[hour] = min(offset, readings.offsets.get(hour, offset))
    named_values.write(db, "clock_readings", readings.model_dump())
    return total


def cutoff(db: Connection, stamps: Column[Any] | None, kept_seconds: float, now: float) -> float:
    """The time before which a value in that column is surely more than `kept_seconds` old.

    With no column, it is for times that are noted outside the store.
    """
    if (readings := _read(db)) is None:
        return now - kept_seconds
    if now > readings.expected_now + _SLACK_SECONDS:
        now = readings.expected_now
    before = oldest_kept = now - kept_seconds
    for spell in readings.slow_spells:
        first, last = spell.first_reading - _SLACK_SECONDS, spell.last_reading + _SLACK_SECONDS
        is_young = last + spell.seconds_behind > oldest_kept
        if (
            is_young
            and first < before
            and (stamps is None or db.scalar(select(exists().where(stamps.between(first, last)))))
        ):
            before = first
    return before


def _note_slow_spell(spells: list[_SlowSpell], now: float, behind: float) -> None:
    if spells and abs(now - spells[-1].last_reading) <= _SLACK_SECONDS:
        spells[-1].last_reading = max(now, spells[-1].last_reading)
        spells[-1].seconds_behind = max(behind, spells[-1].seconds_behind)
    else:
        spells.append(_SlowSpell(first_reading=now, last_reading=now, seconds_behind=behind))
        del spells[:-_MOST_SLOW_SPELLS]


def _read(db: Connection) -> _Readings | None:
    stored = named_values.read(db, "clock_readings")
    return _Readings.model_validate(stored) if stored else None


def _newest_stamp(db: Connection) -> float:
    """For a store that has no readings yet, this is the last that is known of the clock."""
    return max(db.scalar(select(func.max(column))) or 0.0 for column in _STAMPS)
