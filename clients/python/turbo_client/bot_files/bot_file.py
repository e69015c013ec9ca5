"""A bot's file: loading it, and telling it from others by what it holds."""

import codecs
import hashlib
import runpy
import sys
from dataclasses import dataclass
from pathlib import Path

from turbo_client.sight import Bot


class BotFileError(Exception):
    """The file has no bot in it."""


@dataclass(frozen=True)
class Forfeit:
    """Why a bot is out of a race, and where in its code, if that is known."""

    cause: str
    file: Path | None = None
    """A module that the bot imported. None is the bot's own file."""
    line: int | None = None

    def place(self, bot_file: Path) -> str:
        return (self.file or bot_file).name + (f", line {self.line}" if self.line else "")

    def describe(self, bot_file: Path) -> str:
        return f"{self.place(bot_file)}: {self.cause}"


def load_bot(file: Path, may_shadow_modules: bool = True) -> Bot:
    """Runs a Python file, and returns its function `bot`. It can import from its own folder."""
    sys.path.insert(0 if may_shadow_modules else len(sys.path), str(file.resolve().parent))
    bot: Bot | None = runpy.run_path(str(file)).get("bot")
    if not callable(bot):
        raise BotFileError("it has no function named bot; see docs/bots.md")
    return bot


def fingerprint_of(file: Path, seed: int) -> str:
    """The same for two files that hold the same bot, whatever their names and line endings.

    Sorting by it is a draw that depends on the seed. Raises OSError.
    """
    source = file.read_bytes().removeprefix(codecs.BOM_UTF8)
    digest = hashlib.sha256(b"%d\n" % seed + b"\n".join(source.splitlines()))
    if b"__file__" in source:  # as when ada.py reads its weights from ada.npz
        for other in sorted(file.parent.iterdir()):
            if other.stem == file.stem and other.name != file.name and other.is_file():
                with other.open("rb") as stream:
                    digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()
