"""Folders in which a copy is made, so that nobody takes an unfinished one for a whole one."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX, _SUFFIX = "tabletop-", ".partial"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Deleted when the block ends. If the process is killed, the next one here deletes it."""
    delete_abandoned(parent)
    folder = Path(tempfile.mkdtemp(_SUFFIX, _PREFIX, parent))
    lock = _lock_of(folder)
    try:
        with suppress(OSError):  # on a disk that has no locks, nobody can take it for abandoned
            lock.acquire()
        yield folder
    finally:
        lock.release()
        shutil.rmtree(folder, ignore_errors=True)


def delete_abandoned(parent: Path) -> None:
    """The system frees a lock when its process ends, so a folder that can be locked is nobody's."""
    for folder in parent.glob(f"{_PREFIX}*{_SUFFIX}"):
        with suppress(OSError):  # which includes the lock's Timeout
            with _lock_of(folder):
                pass
            shutil.rmtree(folder)


def put_in_place(finished: Path, to: Path) -> None:
    """Renames a file or a flat folder. Afterwards it is there, whole, even if the power fails."""
    for path in (*finished.glob("*"), finished):
        _flush(path)
    finished.replace(to)
    _flush(to.parent)


def _flush(path: Path) -> None:
    if path.is_dir() and sys.platform == "win32":  # where a folder cannot be opened
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _lock_of(folder: Path) -> FileLock:
    return FileLock(folder / "in-use.lock", 0, fallback_to_soft=False)
