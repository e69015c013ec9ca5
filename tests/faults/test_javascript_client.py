"""The example client that was written from the protocol's pages alone."""

import json
import shutil
import subprocess
from pathlib import Path

from tests.server.cli.running import SHORT_TABLES, serving

ROOT = Path(__file__).parents[2]


def test_it_finishes_a_race(tmp_path):
    script = shutil.copy(ROOT / "examples/driver.mjs", tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "clients/web/node_modules")
    with serving("--tables", SHORT_TABLES) as url:
        printed = subprocess.check_output(["node", "--experimental-websocket", script, url, "oval"])
    result = json.loads(printed)
    assert (result["finish_time"] < 60, result["stand_in"]) == (True, 0)
