"""The bots in a folder, in an order that owes nothing to their names."""

from dataclasses import dataclass, field
from pathlib import Path

from turbo_client.bot_files.bot_file import Forfeit, fingerprint_of
from turbo_server.plain_text import escaped

MOST_BOTS = 500
_MOST_FILE_MIB = 16


class LeagueError(Exception):
    """The league cannot be run as it was asked for."""


@dataclass(eq=False)
class Entrant:
    """One bot. Files that hold the same code are one entrant, and so score the same."""

    files: list[Path] = field(default_factory=list)
    unfit: Forfeit | None = None
    """Why it starts no race."""
    printed: str = ""
    """While it failed to load."""

    @property
    def name(self) -> str:
        return " = ".join(map(name_of, self.files))


def name_of(file: Path) -> str:
    return escaped(file.stem)


def entrants_in(folder: Path, seed: int) -> list[Entrant]:
    try:
        # A Mac leaves a hidden ._ada.py beside ada.py, in a zip or on a memory stick.
        files = sorted(
            path
            for path in folder.iterdir()
            if path.suffix.lower() == ".py" and not path.name.startswith(".") and not path.is_dir()
        )
    except OSError as error:
        raise LeagueError(f"{folder} cannot be read: {error.strerror}") from None
    if not files:
        raise LeagueError(f"{folder} has no .py file; put each bot in it as a file, such as ada.py")
    if len(files) > MOST_BOTS:
        raise LeagueError(f"{folder} has {len(files)} bots; a league has at most {MOST_BOTS}")
    entrants: dict[str, Entrant] = {}
    for file in files:
        key, unfit = _identify(file, seed)
        entrants.setdefault(key, Entrant(unfit=unfit)).files.append(file)
    return [entrants[key] for key in sorted(entrants)]


def _identify(file: Path, seed: int) -> tuple[str, Forfeit | None]:
    try:
        if not file.is_file():
            cause = "it is not a file, or is a link to one that is gone"
        elif file.stat().st_size > _MOST_FILE_MIB << 20:
            cause = f"it is larger than {_MOST_FILE_MIB} MiB; keep its data in another file"
        else:
            return fingerprint_of(file, seed), None
    except OSError as error:
        cause = f"it cannot be read: {error.strerror}"
    return f"unread {file.name}", Forfeit(cause)
