"""A node, put together from its settings."""

from collections.abc import Callable

from racing_core import COMPILED
from turbo_server.live.archive import Archive
from turbo_server.live.clerk import Clerk
from turbo_server.live.node import Node
from turbo_server.live.shelf import Shelf
from turbo_server.rooms.library import Library
from turbo_server.settings import Settings
from turbo_server.store.database import Database


def open_database(settings: Settings) -> Database:
    database = Database.in_folder(settings.data_dir.expanduser())
    database.migrate()
    return database


def assemble(settings: Settings, library: Library, clock: Callable[[], float]) -> Node:
    if COMPILED:  # interpreted it would take many seconds, so there a first race waits instead
        for entry in library.listed.values():
            entry.survey()
    archive = Archive(open_database(settings), settings.max_replay_megabytes * 1_000_000)
    return Node(settings, Shelf(library, archive, settings), Clerk(archive), clock)
