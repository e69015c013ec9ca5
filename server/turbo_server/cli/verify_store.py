"""The `replay verify-store` command: checks this build against the replays that a host has."""

import sys
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from racing_core import Replay, ReplayError, verify
from racing_core.encoding.envelope import BrokenFileError
from racing_core.replay.clues import Clue
from turbo_server.cli.check_report import could_not_run_on, this_machine
from turbo_server.cli.config_file import ConfigFile
from turbo_server.cli.junit import Case, JunitFile, write_junit
from turbo_server.cli.output import AsJson, CouldNotRun, Failure, print_json, print_table, say
from turbo_server.cli.serve import settings_from
from turbo_server.cli.store import DataDir
from turbo_server.store.error import StoreError

if TYPE_CHECKING:  # SQLAlchemy is slow to load, so only this command imports it
    from turbo_server.store.replay_reader import ReplayReader

_SUITE = "stored-replays"
_PROGRESS_SECONDS = 5.0
_MOST_EXPLAINED = 5  # on the terminal; the JSON and the JUnit file have them all

_Status = Literal["verified", "differs", "unreadable", "other_physics", "damaged", "no_file"]
_MEANINGS: dict[_Status, str] = {
    "verified": "give the same race in this build",
    "differs": "give a DIFFERENT race in this build",
    "unreadable": "are whole, but this build CANNOT READ or run them",
    "other_physics": "are from another physics version, so they play but cannot be checked",
    "damaged": "are cut short or damaged, so no build can read them",
    "no_file": "have only their laps or results left",
}
_FAILING = ("differs", "unreadable")


@dataclass
class _Finding:
    """What became of one replay."""

    id: str
    created: float
    status: _Status = "no_file"
    message: str = "it has no file"
    clues: Sequence[Clue] = field(default_factory=tuple)
    ticks: int = 0
    seconds: float = 0.0


def verify_store(
    data_dir: DataDir = None,
    database_url: Annotated[
        str | None, typer.Option(help="As for serve. (TABLETOP_DATABASE_URL)")
    ] = None,
    config: ConfigFile = None,
    newest: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Check only the newest N replays.")
    ] = None,
    junit: JunitFile = None,
    as_json: AsJson = False,
) -> None:
    """Check this build against a server's stored replays, before you upgrade to it.

    It only reads, so the old server may go on running.
    Exits with 0 if all are the same, 1 if any differs, and 2 if none could be checked.
    """
    with could_not_run_on((Failure, StoreError), _SUITE, junit, as_json):
        with closing(_open_reader(data_dir, database_url, config)) as reader:
            findings = _check_all(reader, newest)
        failed = [finding for finding in findings if finding.status in _FAILING]
        counts = {kind: sum(each.status == kind for each in findings) for kind in _MEANINGS}
        status = "differs" if failed else "same" if counts["verified"] else "error"
        message = _conclusion(failed, counts["verified"], reader.place)
        if junit:
            cases = [_as_case(finding) for finding in findings]
            cases += [Case("any replay", "error", message)] if status == "error" else []
            write_junit(junit, _SUITE, cases, {**this_machine(), "store": reader.place})
    if as_json:
        verdict = {"ok": status == "same", "status": status, "message": message}
        facts = {"system": this_machine(), "store": reader.place, "counts": counts}
        print_json(verdict | facts | {"replays": [asdict(finding) for finding in findings]})
    elif findings:
        rows = ([count, _MEANINGS[kind]] for kind, count in counts.items() if count)
        print_table(["Replays", "That"], rows)
    if status != "same":
        raise (Failure if failed else CouldNotRun)(message)
    if not as_json:
        say(message)


def _open_reader(data_dir: Path | None, url: str | None, config: Path | None) -> "ReplayReader":
    from turbo_server.store.replay_reader import ReplayReader

    settings = settings_from({"data_dir": data_dir, "database_url": url}, config)
    if settings.database_url:
        return ReplayReader.at_url(settings.database_url)
    return ReplayReader.in_folder(settings.data_dir.expanduser())


def _check_all(reader: "ReplayReader", newest: int | None) -> list[_Finding]:
    stored = reader.newest_first()
    with_files = [index for index, (_, _, has_file) in enumerate(stored) if has_file]
    if newest and newest < len(with_files):
        stored = stored[: with_files[newest - 1] + 1]
    findings = [_Finding(replay, created) for replay, created, _ in stored]
    to_check = [findings[index] for index in with_files[:newest]]
    _tell(f"Checking {len(to_check)} of the {len(with_files)} replays in {reader.place}")
    began = told = time.monotonic()
    failures = 0
    for done, finding in enumerate(to_check, 1):
        started = time.monotonic()
        if data := reader.fetch(finding.id):
            _check(data, finding)
        now = time.monotonic()
        finding.seconds = round(now - started, 3)
        failures += finding.status in _FAILING
        if now - told >= _PROGRESS_SECONDS:
            told, left = now, (now - began) / done * (len(to_check) - done)
            _tell(f"{done} of {len(to_check)} checked, {failures} failed, about {left:.0f} s left")
    return findings


def _check(data: bytes, finding: _Finding) -> None:
    try:
        replay = Replay.load(data)
        verdict = verify(replay)
    except ReplayError as error:
        finding.status = "damaged" if isinstance(error, BrokenFileError) else "unreadable"
        finding.message = str(error)
    except Exception as error:  # a fault of the new build, which is what is being looked for
        finding.status = "unreadable"
        finding.message = f"the race stopped with {type(error).__name__}: {error}"
    else:
        finding.status, finding.message = verdict.status, verdict.explanation
        finding.clues, finding.ticks = verdict.clues, replay.ticks


def _conclusion(failed: Sequence[_Finding], verified: int, place: str) -> str:
    if not failed and not verified:
        return f"{place} has no replay that this build can check"
    if not failed:
        return f"Verified: this build gives the same race for all {verified} that can be checked."
    lines = [f"this build fails on {len(failed)} of the {len(failed) + verified} replays checked"]
    for finding in failed[:_MOST_EXPLAINED]:
        day = datetime.fromtimestamp(finding.created, UTC).date()
        lines.append(f"replay {finding.id}, of {day}: {finding.message}")
    if len(failed) > _MOST_EXPLAINED:
        lines.append(f"and {len(failed) - _MOST_EXPLAINED} more, which --json lists")
    return "\n".join(lines)


def _as_case(finding: _Finding) -> Case:
    if finding.status == "verified":
        return Case(finding.id, "passed", seconds=finding.seconds)
    failed = finding.status in _FAILING
    return Case(finding.id, "failure" if failed else "skipped", finding.message, finding.seconds)


def _tell(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)
