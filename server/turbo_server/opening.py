"""Opens what a node needs from outside itself, and checks the settings that name those things."""

import logging

from racing_core import SetupError
from racing_core.tables import shipped_tables
from racing_core.tables.folder import scan
from turbo_protocol import Refusal
from turbo_server.community.operator_rules import plan_of
from turbo_server.directory.interface import Directory, DirectoryError
from turbo_server.directory.sqlite_directory import FILE_NAME as ROOMS_FILE
from turbo_server.directory.sqlite_directory import SqliteDirectory
from turbo_server.rooms.room_codes import as_code
from turbo_server.settings import Settings
from turbo_server.store.copies.before_migration import migrate_with_copy
from turbo_server.store.database import Database
from turbo_server.store.folder_lock import FolderLock
from turbo_server.tables.catalogue import TableCatalogue

log = logging.getLogger(__name__)


def open_catalogue(settings: Settings) -> TableCatalogue:
    own, broken = scan(settings.tables, shipped_tables()) if settings.tables else ({}, [])
    for line in broken:
        log.warning("a table was left out: %r", line)
    return TableCatalogue.shipped(own)


def lock_data_folder(settings: Settings) -> FolderLock:
    """Servers whose store and rooms are elsewhere, such as a cluster's nodes, may share it."""
    has_rooms = settings.checkpoints and not settings.redis_url
    is_used = has_rooms or not settings.database_url
    return FolderLock(settings.data_dir.expanduser() if is_used else None)


def find_database(settings: Settings) -> Database:
    """As it is, whichever release wrote it."""
    url = settings.database_url
    return Database.at_url(url) if url else Database.in_folder(settings.data_dir.expanduser())


def open_database(settings: Settings) -> Database:
    """Migrates it if need be, having kept a copy of it and of the open rooms."""
    database, folder = find_database(settings), settings.data_dir.expanduser()
    if settings.migration_copy:
        migrate_with_copy(database, folder, folder / ROOMS_FILE)
    else:
        database.migrate()
    return database


def check_settings(settings: Settings, catalogue: TableCatalogue) -> None:
    if settings.redis_url and not (settings.database_url and settings.checkpoints):
        raise DirectoryError("a cluster needs checkpoints, and --database-url beside --redis-url")
    if settings.workers > 1 and not settings.checkpoints:
        raise SetupError("workers hand rooms over as checkpoints, which --no-checkpoints turns off")
    if settings.webhook_url and not settings.recording:
        raise SetupError("a webhook is sent from the history, which --no-recording turns off")
    codes = [as_code(room.code) for room in settings.rooms]
    for code, room in zip(codes, settings.rooms, strict=True):
        if codes.count(code) > 1:
            raise SetupError(f"two standing rooms have the code {code}")
        try:
            plan_of(room, catalogue)
        except Refusal as refusal:
            raise SetupError(f"the standing room {code}: {refusal.message}") from None
    if settings.redis_url:  # before the store is migrated under that release's nodes
        from turbo_server.directory import redis_directory  # slow to load

        redis_directory.require_no_other_release(settings.redis_url)


def open_directory(settings: Settings) -> Directory:
    if settings.redis_url:
        from turbo_server.directory import redis_directory  # slow to load

        return redis_directory.RedisDirectory(settings.redis_url, settings.lease_seconds)
    return SqliteDirectory(settings.data_dir.expanduser() if settings.checkpoints else None)
