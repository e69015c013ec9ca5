"""A node, put together from its settings."""

from collections.abc import Callable

from racing_core import COMPILED
from turbo_server.directory.embedded import EmbeddedDirectory
from turbo_server.directory.interface import Directory, DirectoryError
from turbo_server.live.archive import Archive
from turbo_server.live.clerk import Clerk
from turbo_server.live.cluster import Cluster
from turbo_server.live.node import Node
from turbo_server.live.shelf import Shelf
from turbo_server.rooms.library import Library
from turbo_server.settings import Settings
from turbo_server.store.database import Database


def open_database(settings: Settings) -> Database:
    url = settings.database_url
    database = Database.at_url(url) if url else Database.in_folder(settings.data_dir.expanduser())
    database.migrate()
    return database


def assemble(
    settings: Settings, library: Library, clock: Callable[[], float], url: str = ""
) -> Cluster:
    """`url` is where other machines reach this one."""
    if settings.redis_url and not (settings.database_url and settings.checkpoints):
        raise DirectoryError("a cluster needs checkpoints, and --database-url beside --redis-url")
    if COMPILED:  # interpreted it would take many seconds, so there a first race waits instead
        for entry in library.listed.values():
            entry.survey()
    archive = Archive(open_database(settings), settings.max_replay_megabytes * 1_000_000)
    node = Node(settings, Shelf(library, archive, settings), Clerk(archive), clock)
    return Cluster(node, _open_directory(settings), (settings.node_url or url).rstrip("/"))


def _open_directory(settings: Settings) -> Directory:
    if settings.redis_url:
        from turbo_server.directory.networked import RedisDirectory  # slow to load

        return RedisDirectory(settings.redis_url, settings.lease_seconds)
    return EmbeddedDirectory(settings.data_dir.expanduser() if settings.checkpoints else None)
