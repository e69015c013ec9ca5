"""The table on which the lesson is driven. It is not listed, and no other room may race on it."""

from functools import cache
from pathlib import Path

from racing_core import Setup
from racing_core.tables import load_setup

LESSON_TABLE = "_lesson"


@cache
def lesson_setup() -> Setup:
    """Its scout is slower than the shipped one, so that there is time to read."""
    return load_setup(Path(__file__).with_name("lesson_table.json"))
