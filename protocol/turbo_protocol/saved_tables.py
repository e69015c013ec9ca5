"""The bodies of the routes for saved tables, each of which has an id, an author and versions."""

from typing import Annotated

from pydantic import Field

from turbo_protocol.options import Model
from turbo_protocol.patterns import PRINTABLE

SAVED_PREFIX = "saved-"
MOST_NAMES_AT_ONCE = 250


class TableVersion(Model):
    """One version of a saved table. It never changes, and has its own link and boards."""

    name: str
    """The value to give as a room's `table` option."""
    title: str
    number: int
    """From 1. A version that is made the newest again takes the next number."""
    saved_at: float


class Credit(Model):
    """What a table was copied from. Either part is absent if it has gone or may not be shown."""

    title: str | None
    author: str | None


class SavedTable(TableVersion):
    """A saved table, with the name, title, number and date of its newest version."""

    id: str
    author: str | None
    """Their name, if it is known and may be shown."""
    mine: bool
    """Whether the requesting device is its author."""
    listed: bool
    barred: bool
    """Whether the operator has taken it off the list for good."""
    deleted: bool
    """Its links still open."""
    credit: Credit | None


class FoundTable(Model):
    """What a link leads to. The version is an old one if its name is not the table's."""

    asked: str
    version: TableVersion
    table: SavedTable


class SaveResult(Model):
    """The answer to a save. The table's id is a new one if the save made a copy."""

    table: SavedTable
    version: TableVersion
    """The one that holds what was sent."""
    overtaken: TableVersion | None
    """The version that was the newest, if the save was not based on it. It is kept."""


class TableNames(Model):
    """Some tables' ids or versions' names."""

    names: list[Annotated[str, Field(max_length=100, pattern=PRINTABLE)]] = Field(
        max_length=MOST_NAMES_AT_ONCE
    )


class AuthorName(Model):
    """The name by which the requesting device's tables are credited."""

    name: str = Field(max_length=200)
