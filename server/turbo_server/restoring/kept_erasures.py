"""Carries the store's erasures into its kept copies, which stay whole for everyone else."""

import hashlib
import logging
import time
from pathlib import Path

from turbo_server.directory.sqlite_directory import FILE_NAME as ROOMS_FILE
from turbo_server.restoring import decisions
from turbo_server.restoring.decisions import Decisions
from turbo_server.store.community import erasure
from turbo_server.store.copies import kept
from turbo_server.store.database import FILE_NAME, Database
from turbo_server.store.error import StoreError

# A hash of the erasures that the copy is known to have. Any other text only has it checked again.
_STAMP_FILE = "erasures.checked"
_RETRY_SECONDS = 3600.0  # a damaged copy fails every time, perhaps after a lot of work

log = logging.getLogger(__name__)


class KeptErasures:
    """Keeps one data folder's copies in step. Several servers may share the folder."""

    def __init__(self, store: Database, data_dir: Path) -> None:
        self._store = store
        self._data_dir = data_dir
        self._retry_at: dict[tuple[Path, str], float] = {}

    def bring_up_to_date(self) -> None:
        """It blocks. A copy that fails is logged, and tried again later."""
        if not (copies := kept.every_copy(self._data_dir)):
            return
        made = decisions.read(self._store)
        if not made.erased:
            return
        stamp = hashlib.sha256(repr(sorted(made.erased)).encode()).hexdigest()
        for copy in copies:
            if self._retry_at.get((copy, stamp), 0.0) > time.monotonic():
                continue
            try:
                _bring_up_to_date(copy, made, stamp)
            except (StoreError, OSError, ValueError, LookupError, TypeError) as error:
                self._retry_at[copy, stamp] = time.monotonic() + _RETRY_SECONDS
                log.warning(
                    "an erased name may still be in %s; delete that if you can spare it: %s",
                    *(copy, error),
                )


def drop_rooms(folder: Path) -> None:
    """Rooms and waiting results name people too, in formats that only their release writes."""
    for file in folder.glob(f"{ROOMS_FILE}*"):
        file.unlink(missing_ok=True)


def _bring_up_to_date(copy: Path, made: Decisions, stamp: str) -> None:
    stamp_file = copy / _STAMP_FILE
    if stamp_file.exists() and stamp_file.read_text() == stamp:
        return
    if (copy / FILE_NAME).exists():
        database = Database.in_folder(copy)
        try:
            missing = made.missing_from(decisions.read(database))
            if missing.erased:
                stamp_file.write_text("begun")  # so that after a kill the file is still rewritten
                drop_rooms(copy)
                decisions.carry_erasures(missing, database)
            elif stamp_file.exists():
                with database.reading() as db:
                    erasure.rewrite_sqlite_file(db)
        finally:
            database.engine.dispose()
    else:
        drop_rooms(copy)
    stamp_file.write_text(stamp)
