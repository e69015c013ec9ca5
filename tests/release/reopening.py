"""Today's server on a copy of a release's data folder, and the checks of what it has stored."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import AsyncExitStack, closing, contextmanager
from types import SimpleNamespace

import httpx

from racing_core import Replay, verify
from tests.release.comparing import changed_values
from tests.release.processes import ADMIN_TOKEN, AS_OPERATOR, WAIT_SECONDS, run_command, serving
from tests.release.recording_client import http_client
from tests.release.releases import read_json
from tests.release.stored_rooms import screening_summary, sha256

_A_CENTURY_DAYS = 36_500


@contextmanager
def reopening(release, folder, rooms, resume_room):
    """As if the release had only just stopped. `resume_room` is run for all `rooms` at once."""
    data_dir = shutil.copytree(release / "server/data", folder / "data")
    _make_recent(data_dir / "rooms.sqlite3", "rooms", "written_at")
    with _serving_again(release, data_dir, rooms, resume_room) as server:
        yield server


@contextmanager
def restoring(release, data_dir):
    """From the backup that the release made of its data folder, which has no rooms."""
    run_command("store", "restore", release / "backup/store.backup", "--data-dir", data_dir)
    with _serving_again(release, data_dir, {}, None) as server:
        yield server


@contextmanager
def _serving_again(release, data_dir, rooms, resume_room):
    _make_recent(data_dir / "tabletop.sqlite3", "tournaments", "changed")
    with (
        serving(
            data_dir, "--history-days", _A_CENTURY_DAYS, "--admin-token", ADMIN_TOKEN
        ) as server,
        httpx.Client(base_url=server.url, timeout=WAIT_SECONDS, trust_env=False) as http,
    ):
        outcomes = asyncio.run(_resume_rooms(server.url, rooms, resume_room))

        def clients_in(name):
            if isinstance(outcomes[name], BaseException):
                raise outcomes[name]
            return outcomes[name]

        history = http.get("api/admin/races", headers=AS_OPERATOR).raise_for_status().json()
        today = {race["id"]: race["replay"] for race in history}
        new_ids = {race["replay"]: today[race["id"]] for race in private_races_on_boards(release)}
        yield SimpleNamespace(
            url=server.url, data_dir=data_dir, http=http, clients_in=clients_in, new_ids=new_ids
        )


def private_races_on_boards(release):
    """Anyone may have copied such a race's id, so its whole replay is given a new one."""
    club = read_json(release / "server/expected.json").get("community")
    if not club:
        return []
    on_boards = {entry["replay"] for entry in club["console"]["records"]}
    races = (as_kept_today(race, club) for race in club["console"]["races"])
    return [race for race in races if race["private"] and race["replay"] in on_boards]


def as_kept_today(race, club):
    """A heat's room was always private, and the history now says so."""
    heats = [club["races"][name]["replay"] for name in ("heat 1", "heat 2", "final")]
    return race | {"private": race["private"] or race["replay"] in heats}


def _make_recent(database, table, column):
    with closing(sqlite3.connect(database)) as db, db:
        if db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone():
            db.execute(f"UPDATE {table} SET {column} = ?", [time.time()])


async def _resume_rooms(site, rooms, resume_room):
    """A room that fails is given as its exception, so that only its own tests fail."""
    async with http_client(site) as http, AsyncExitStack() as sockets:
        resuming = [resume_room(http, sockets, left) for left in rooms.values()]
        outcomes = await asyncio.gather(*resuming, return_exceptions=True)
    return dict(zip(rooms, outcomes, strict=True))


def verified_replay(http, name):
    replay = Replay.load(http.get(f"api/replays/{name}").raise_for_status().content)
    verdict = verify(replay)
    assert verdict.ok, verdict.message
    return replay


def changes_to_replay(http, name, stored):
    """It must download byte for byte, verify, and be shown as it was."""
    verified_replay(http, name)
    screening = http.get(f"api/replays/{name}/screening").raise_for_status().json()
    file = http.get(f"api/replays/{name}").content
    now = {"sha256": sha256(file), "screening": screening_summary(screening)}
    return changed_values({key: stored[key] for key in now}, now, name)


def entries_today(http, board):
    """Those of the board with the released id, which may since have been retired."""
    answer = http.get(board["path"], **board["request"]).raise_for_status().json()
    boards = {each["id"]: each for each in (answer, *answer["retired"])}
    return boards[board["answer"]["id"]]["entries"]


def without(key, items):
    return [{name: value for name, value in item.items() if name != key} for item in items]
