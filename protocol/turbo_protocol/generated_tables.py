"""The names of the tables that a server generates, and the answers about the table of the day."""

import datetime
import re

from turbo_protocol.options import Medal, Model

DAILY_PREFIX = "daily-"
SURPRISE_PREFIX = "surprise-"
# A day's seed has eight digits, so no surprise gives away a day that has yet to come.
MAX_SURPRISE = 9_999_999

_DAILY = re.compile(DAILY_PREFIX + "([0-9]{4}-[0-9]{2}-[0-9]{2})")
_SURPRISE = re.compile(SURPRISE_PREFIX + "(0|[1-9][0-9]{0,6})")


def daily_name(day: datetime.date) -> str:
    return DAILY_PREFIX + day.isoformat()


def start_of(day: datetime.date) -> float:
    """Its first moment, as a Unix time. A day changes at midnight UTC."""
    return datetime.datetime.combine(day, datetime.time(), datetime.UTC).timestamp()


def day_of(table: str) -> datetime.date | None:
    """None unless that is the name of a day's table."""
    found = _DAILY.fullmatch(table)
    try:
        return datetime.date.fromisoformat(found[1]) if found else None
    except ValueError:
        return None


def surprise_of(table: str) -> int | None:
    """Its number, which is its seed. None unless that is the name of a surprise."""
    found = _SURPRISE.fullmatch(table)
    return int(found[1]) if found else None


def label_of(table: str) -> str:
    """A table's name as people should read it, where its title is not at hand."""
    if day := day_of(table):
        return f"Table of the day, {day}"
    number = surprise_of(table)
    return table if number is None else f"Surprise table {number}"


class DayBest(Model):
    """The requesting player's best lap and best medal on a day's table, each in any car."""

    time: float
    medal: Medal | None


class Day(Model):
    """One day's table, and how the requesting player has done on it."""

    date: str
    """YYYY-MM-DD, in UTC."""
    table: str
    """A name that any room can race."""
    title: str
    blurb: str
    best: DayBest | None
    """Whenever it was driven."""
    driven_on_the_day: bool
    """Whether the day counts towards the player's streak."""


class Daily(Day):
    """Today's table."""

    streak: int | None
    """The days in a row, up to today or yesterday, on which the player drove that day's table.

    None while the store cannot be reached, and on a server that records nothing.
    """
    seconds_left: int
    """Until the next table."""
    first_date: str
    """The earliest day that can be asked for."""
