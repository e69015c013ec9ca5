"""Which seeds there are, and which one a day has."""

from datetime import date

MAX_SEED = 0xFFFFFFFF


def seed_of_day(day: date) -> int:
    """The date's own digits, so that 9 March 2027 has the seed 20270309."""
    return day.year * 10_000 + day.month * 100 + day.day
