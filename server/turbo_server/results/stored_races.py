"""Turns a finished race into the store's rows, and reads them back. Each is one transaction."""

import secrets
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from racing_core import TICKS_PER_SECOND
from turbo_protocol import Refusal
from turbo_protocol.outbound import Results, Saved
from turbo_server.results.listeners import Listeners
from turbo_server.results.replay_jobs import BuiltReplay
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.store import daily_drives, fencing_tokens, history, records, replays
from turbo_server.store.community import erasure
from turbo_server.store.fencing_tokens import Fence
from turbo_server.store.history import Driver, NewRace
from turbo_server.store.records import Record
from turbo_server.store.replays import StoredReplay


def fence_of(race: FinishedRace) -> Fence:
    return Fence(race.room_id, race.epoch, race.number)


def add(
    db: Connection, race: FinishedRace, replay: BuiltReplay, listeners: Listeners, most_bytes: int
) -> tuple[FinishedRace, Saved]:
    """Also returns the race as it was stored. A repeat changes nothing."""
    race = race.without(erasure.erased_since(db, race.erasures_seen))
    if replays.has(db, race.replay_id):
        if race.results and not has_result(db, race.replay_id, race.results.digest):
            raise Refusal("moved", "the store has another node's result for it")
    elif not fencing_tokens.admits(db, fence_of(race)):
        raise Refusal("moved", "its room has a newer owner")
    else:
        is_news = race.results and not history.has_race(db, race.replay_id)
        replays.add(db, _as_rows(race, replay), most_bytes)
        _note_daily_drives(db, race, replay)
        for listener in listeners.while_storing if is_news else ():
            listener(db, race)
    return race, _saved_notice(db, race.replay_id).model_copy(
        update={"uncounted": replay.uncounted}
    )


def has_result(db: Connection, replay_id: str, digest: str) -> bool:
    """Once a race's file has gone, its digest has too, and only the history can tell."""
    results = replays.results_of(db, replay_id)
    return results.digest == digest if results else history.has_race(db, replay_id)


def file_and_holder(db: Connection, name: str) -> tuple[bytes | None, tuple[int, str] | None]:
    """For a link to one lap, also the grid row and name of the only driver who may be named."""
    if entry := records.behind_link(db, name):
        return replays.fetch(db, entry.replay), (entry.racer, entry.name)
    return replays.fetch(db, name), None


def players_and_results(db: Connection, name: str) -> tuple[list[str], Results | None]:
    """By a race's own id, or by a link to one lap. The results name everyone in either case."""
    entry = records.behind_link(db, name)
    replay_id = entry.replay if entry else name
    return history.players_of(db, replay_id), replays.results_of(db, replay_id)


def saved_ending(db: Connection, replay_id: str) -> tuple[Results | None, Saved] | None:
    """None if the store does not have the race. One that was stopped early has no results."""
    if not replays.has(db, replay_id):
        return None
    return replays.results_of(db, replay_id), _saved_notice(db, replay_id)


def _note_daily_drives(db: Connection, race: FinishedRace, replay: BuiltReplay) -> None:
    """A lap that sets no record, such as one with steering help, was still driven."""
    rows = [lap["racer"] for lap in replay.best_laps]
    rows += [lap.racer for lap in replay.uncounted if lap.fault != "stand_in"]
    players = [race.players[row] for row in rows if row in race.players]
    began = race.finished_at - race.ticks / TICKS_PER_SECOND
    daily_drives.note(db, race.setup.table.name, players, began, race.finished_at, race.owner)


def _as_rows(race: FinishedRace, replay: BuiltReplay) -> StoredReplay:
    """A replay's file holds everyone's name and driving, so it goes if anyone has been erased."""
    setup, erased = race.setup, race.erased_rows
    names = [entrant.name for entrant in setup.entrants()]
    room = race.room_code, race.room_name, race.private
    return StoredReplay(
        id=race.replay_id,
        created=race.finished_at,
        data=b"" if erased else replay.file,
        results=race.results,
        laps=[_record(lap, race) for lap in replay.best_laps if lap["racer"] not in erased],
        owner=race.owner,
        race=NewRace(setup.table.name, setup.route.name, race.mode, *room, race.owner),
        drivers=[Driver(r, race.players.get(r), names[r]) for r in setup.humans if r not in erased],
    )


def _record(lap: dict[str, Any], race: FinishedRace) -> Record:
    link = f"lap{secrets.token_hex(12)}" if race.private else race.replay_id
    record = Record(
        **lap, replay=race.replay_id, link=link, public=lap["racer"] in race.public_rows
    )
    return replace(record, board=records.board_key(record.board, record.table_name))


def _saved_notice(db: Connection, replay_id: str) -> Saved:
    has_replay = bool(replays.with_files(db, [replay_id]))
    return Saved(replay=replay_id, records=records.set_in(db, replay_id), has_replay=has_replay)
