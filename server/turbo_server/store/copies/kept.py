"""The copies in a data folder's `kept`. Each is a data folder, named for when and why it was made.

They hold what the store has since deleted, so each goes when it is `KEPT_DAYS` old.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, get_args

from turbo_server.store.copies.scratch import delete_abandoned, put_in_place, scratch_folder

Occasion = Literal["migration", "restore", "roll-back"]

KEPT_DAYS = 30
_FOLDER_NAME = "kept"
_TIME_FORMAT = "%Y%m%dT%H%M%SZ"
_BETWEEN = "-before-"


@contextmanager
def workspace(data_dir: Path) -> Iterator[Path]:
    """An empty folder on the data's own disk, which is deleted unless it is given to `keep`."""
    parent = data_dir / _FOLDER_NAME
    parent.mkdir(parents=True, exist_ok=True)
    give_to_owner(data_dir, parent)
    with scratch_folder(parent) as scratch:
        (folder := scratch / "copy").mkdir(mode=0o700)
        yield folder


def keep(folder: Path, data_dir: Path, occasion: Occasion) -> Path:
    """Returns where the folder now is."""
    made = {when for when, _ in _dated(data_dir)}
    now = int(time.time())
    while now in made:
        now += 1
    name = f"{datetime.fromtimestamp(now, UTC):{_TIME_FORMAT}}{_BETWEEN}{occasion}"
    give_to_owner(data_dir, folder, *folder.iterdir())
    put_in_place(folder, data_dir / _FOLDER_NAME / name)
    return data_dir / _FOLDER_NAME / name


def every_copy(data_dir: Path) -> list[Path]:
    """The oldest first."""
    return [path for _, path in _dated(data_dir)]


def made_before(data_dir: Path, occasion: Occasion) -> list[Path]:
    return [path for path in every_copy(data_dir) if path.name.endswith(_BETWEEN + occasion)]


def delete(copy: Path) -> None:
    """Renames it first, so that a kill cannot leave half of it under a whole copy's name."""
    with scratch_folder(copy.parent) as scratch, suppress(FileNotFoundError):  # another was first
        copy.rename(scratch / copy.name)


def delete_older(data_dir: Path, before: float) -> None:
    delete_abandoned(data_dir / _FOLDER_NAME)
    for made, copy in _dated(data_dir):
        if made < before:
            delete(copy)


def give_to_owner(data_dir: Path, *paths: Path) -> None:
    """What a command makes under `sudo` must be usable by the server's own user."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = data_dir.stat()
        for path in paths:
            with suppress(PermissionError):  # as on a network disk
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _dated(data_dir: Path) -> list[tuple[float, Path]]:
    """A folder that someone has renamed is theirs, and is left out."""
    found = []
    for occasion in get_args(Occasion):
        for path in (data_dir / _FOLDER_NAME).glob(f"*{_BETWEEN}{occasion}"):
            with suppress(ValueError):
                made = datetime.strptime(path.name.partition(_BETWEEN)[0], _TIME_FORMAT)
                found.append((made.replace(tzinfo=UTC).timestamp(), path))
    return sorted(found)
