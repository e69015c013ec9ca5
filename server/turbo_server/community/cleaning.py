"""Deletes ended bans, old tournaments, old history and old copies of the store."""

import asyncio
import time

from sqlalchemy import Connection

from turbo_server.settings import Settings
from turbo_server.store import data_age, history, kept_cups, schema
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.community import bans, tournaments
from turbo_server.store.copies import kept

CLEANING_SECONDS = data_age.READING_SECONDS
_COPY_SECONDS = kept.KEPT_DAYS * 24 * 3600


class Cleaner:
    """Counts the server's running time, and deletes what has grown too old by it."""

    def __init__(self, settings: Settings, store: AsyncStore) -> None:
        self._history_seconds = settings.history_days * 24 * 3600
        self._data_dir = settings.data_dir.expanduser()
        self._store = store
        self._running_seconds = 0.0
        self._counted_at = time.monotonic()

    async def delete_old_data(self) -> None:
        started = time.monotonic()
        # On some systems the monotonic clock runs on while the machine sleeps.
        ran = min(started - self._counted_at, 2 * CLEANING_SECONDS)
        self._running_seconds = await self._store.write(
            data_age.note_reading, time.time(), self._running_seconds + ran
        )
        self._counted_at = started
        while await self._store.write(_delete_some, time.time(), self._history_seconds):  # noqa: ASYNC110
            await asyncio.sleep(0.2)  # which lets results be written
        before = await self._store.read(data_age.cutoff, None, _COPY_SECONDS, time.time())
        await asyncio.to_thread(kept.delete_older, self._data_dir, before)


def _delete_some(db: Connection, now: float, history_seconds: float) -> bool:
    """True if there may be more."""
    bans.delete_ended(db, data_age.cutoff(db, schema.bans.c.until, 0, now))
    life = tournaments.KEPT_SECONDS
    tournaments.delete_old(db, data_age.cutoff(db, schema.tournaments.c.changed, life, now) + life)
    before = data_age.cutoff(db, schema.races.c.finished_at, history_seconds, now)
    return history.delete_old(db, before) or kept_cups.delete_excess(db)
