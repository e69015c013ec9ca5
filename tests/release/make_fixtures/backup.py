"""A backup of the data folder that the `server` part left."""

import shutil
import tempfile
from pathlib import Path

from tests.server.cli.running import run


async def make_backup(folder):
    with tempfile.TemporaryDirectory() as scratch:
        data_dir = shutil.copytree(folder.parent / "server/data", Path(scratch, "data"))
        run("store", "backup", folder / "store.backup", "--data-dir", data_dir).check_returncode()
