"""Finding and starting the machine's own Chromium."""

import os
import shutil
from pathlib import Path

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
# Resolves to loopback, but unlike localhost is not a secure context, just as a LAN address is not.
LAN_NAME = "party.test"
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--mute-audio",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
]
# A script for a page, which then has what it drew last as `frame`.
KEEP_LAST_FRAME = "addEventListener('drawn', ({ detail }) => { window.frame = detail; });"


def find_chromium():
    candidates = [os.environ.get("CHROMIUM"), *map(shutil.which, NAMES), MAC]
    return next((path for path in candidates if path and Path(path).exists()), None)


async def launch(playwright):
    return await playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
