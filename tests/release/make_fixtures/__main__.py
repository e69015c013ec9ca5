"""Pins the installed release: `python -m tests.release.make_fixtures NAME`. See ../README.md."""

import argparse
import asyncio
import shutil
from pathlib import Path

from tests.release.make_fixtures.backup import make_backup
from tests.release.make_fixtures.boards import make_board_ids
from tests.release.make_fixtures.browser import make_browser_storage
from tests.release.make_fixtures.data_folder import make_data_folder
from tests.release.make_fixtures.library import make_library_files
from tests.release.make_fixtures.redis_keys import make_redis_keys

PARTS = {
    "library": make_library_files,
    "boards": make_board_ids,
    "server": make_data_folder,
    "backup": make_backup,
    "redis": make_redis_keys,
    "browser": make_browser_storage,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="the release's short commit hash")
    release = Path(__file__).parents[1] / parser.parse_args().name
    for part, make in PARTS.items():
        folder = release / part
        if folder.exists():
            print(f"{part} is pinned already, and is left as it is")
            continue
        folder.mkdir(parents=True)
        try:
            asyncio.run(make(folder))
        except BaseException:
            shutil.rmtree(folder)  # or the next run would take it for a finished part
            raise
        print(f"{part} is pinned")


main()
