"""The folder that a league writes. It works from a disk or from any web server."""

import csv
import hashlib
import json
import shutil
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from tempfile import mkdtemp

from turbo_client.bot_files.file_race import Outcome
from turbo_server.client_folder import CLIENT
from turbo_server.league import page
from turbo_server.league.entrants import Entrant, LeagueError
from turbo_server.league.racing import Heat
from turbo_server.league.standings import Results, Start, replay_path
from turbo_server.plain_text import escaped, spreadsheet_cell

PLAYER = CLIENT / "player"
PAGE = "index.html"

_MARK = ".tabletop-turbo-league"  # has a line for each file that the last league wrote
_NAMES = (
    *(PAGE, "watch.html", "standings.txt", "standings.json", "standings.csv"),
    *("races", "logs", "player"),
)
_DRAFT_PREFIX = ".unfinished-"


class ResultsFolder:
    """Writes a draft, and replaces an earlier league's files only when this one is whole."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if path.is_dir() and not (path / _MARK).exists() and any(path.iterdir()):
            raise LeagueError(f"{path} has files that are not a league's; choose another --out")
        self._refuse_changed_files()
        self._is_new = not path.exists()
        path.mkdir(parents=True, exist_ok=True)
        (path / _MARK).touch()
        self._draft = Path(mkdtemp(prefix=_DRAFT_PREFIX, dir=path))
        for name in ("races", "logs"):
            (self._draft / name).mkdir()

    def add_race(self, heat: Heat, outcome: Outcome) -> None:
        (self._draft / replay_path(heat)).write_bytes(outcome.replay)
        # A page that is opened from a disk may load a script, but may not fetch a file.
        script = b"window.screening = %b;\n" % outcome.screening
        (self._draft / replay_path(heat, "js")).write_bytes(script)

    def finish(self, title: str, results: Results, text: str) -> None:
        logs = {}
        for number, (entrant, starts) in enumerate(results.starts.items(), 1):
            if log := _log_of(entrant, starts):
                logs[entrant] = f"logs/{number}.txt"
                self._write(logs[entrant], "\ufeff" + log)
        self._write("standings.txt", text)
        self._write("standings.json", json.dumps(results.as_json(), indent=1) + "\n")
        self._write("standings.csv", _csv_of(results))
        if PLAYER.is_dir():
            shutil.copytree(PLAYER, self._draft / "player", copy_function=shutil.copyfile)
            self._write("watch.html", page.WATCH_PAGE)
        self._write(PAGE, page.league_page(title, results, logs, can_watch=PLAYER.is_dir()))
        self._refuse_changed_files()  # again, as the races may have taken an hour
        # Until every file has moved, either league's may be found there.
        written = "".join(f"{line}\n" for line, _ in _checksums(self._draft))
        with (self.path / _MARK).open("a", encoding="utf-8") as mark:
            mark.write(written)
        for new in list(self._draft.iterdir()):
            if (old := self.path / new.name).is_dir():
                old.rename(self._draft / f"old {new.name}")
            new.replace(old)
        (self.path / _MARK).write_text(written, encoding="utf-8")

    def close(self) -> None:
        shutil.rmtree(self._draft, ignore_errors=True)
        if [path.name for path in self.path.iterdir()] == [_MARK]:
            (self.path / _MARK).unlink()
            if self._is_new:
                self.path.rmdir()

    def _refuse_changed_files(self) -> None:
        """Such as standings.csv, once a teacher has added marks to it."""
        mark = self.path / _MARK
        written = set(mark.read_text("utf-8", "replace").splitlines() if mark.exists() else ())
        for line, file in _checksums(self.path):
            if line not in written:
                raise LeagueError(
                    f"{file} is not as a league wrote it; move it, or choose another --out"
                )

    def _write(self, name: str, text: str) -> None:
        (self._draft / name).write_bytes(text.encode())


def _checksums(folder: Path) -> Iterator[tuple[str, Path]]:
    """A line with the hash and path of each file that a league would replace, and the file."""
    for name in _NAMES:
        for file in (folder / name, *(folder / name).rglob("*")):
            if file.is_file() and file.name != ".DS_Store":  # which a Mac leaves wherever it looks
                with file.open("rb") as stream:
                    digest = hashlib.file_digest(stream, "sha256").hexdigest()
                yield f"{digest}  {file.relative_to(folder).as_posix()}", file


def _log_of(entrant: Entrant, starts: list[Start]) -> str:
    parts = [("While loading", entrant.printed)]
    parts += [(f"Race {start.heat.number}", start.printed) for start in starts]
    return "".join(
        f"--- {heading} ---\n{escaped(printed.expandtabs(), keep_lines=True)}\n"
        for heading, printed in parts
        if printed
    )


def _csv_of(results: Results) -> str:
    text = StringIO()
    text.write("\ufeff")  # without a byte order mark, Excel garbles every accent
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    keys = ("place", "name", "file", "points", "races", "wins", "forfeits")
    writer.writerow(map(spreadsheet_cell, [*keys, *results.tables, "same_as", "problems"]))
    for _, line in results.lines:
        notes = " / ".join(line.same_as), " / ".join(line.problems)
        cells = [*(getattr(line, key) for key in keys), *line.table_points, *notes]
        writer.writerow(map(spreadsheet_cell, cells))
    return text.getvalue()
