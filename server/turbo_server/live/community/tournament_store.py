"""Reads and changes tournaments in the store. Each function runs within one transaction."""

import time
from collections.abc import Callable, Mapping

from sqlalchemy import Connection

from turbo_protocol import Refusal
from turbo_protocol.outbound import Results
from turbo_server.rooms.racing.series import table_and_route
from turbo_server.rooms.tournament import Tournament, tournament_of_heat
from turbo_server.store import records
from turbo_server.store.community import tournaments
from turbo_server.store.community.erasure import ERASED_NAME


def find(db: Connection, tournament_id: str) -> Tournament | None:
    json = tournaments.read(db, tournament_id)
    return Tournament.model_validate_json(json) if json else None


def read(db: Connection, tournament_id: str) -> Tournament:
    if tournament := find(db, tournament_id):
        return tournament
    raise Refusal("not_found", "there is no tournament at that link; it may have been deleted")


def change(db: Connection, tournament_id: str, edit: Callable[[Tournament], None]) -> Tournament:
    tournament = read(db, tournament_id)
    edit(tournament)
    tournaments.write(db, tournament_id, time.time(), tournament.model_dump_json())
    return tournament


def start(db: Connection, tournament_id: str) -> Tournament:
    def seed_and_start(tournament: Tournament) -> None:
        players = [entrant.player for entrant in tournament.entrants]
        laps = records.best_laps(db, *table_and_route(tournament.rules.tables[0]), players)
        tournament.start(laps, time.time())

    tournaments.require_share_to_start(db, tournament_id)
    return change(db, tournament_id, seed_and_start)


def note_rooms(db: Connection, tournament_id: str, in_use: Mapping[str, bool]) -> Tournament:
    def note(tournament: Tournament) -> None:
        for code, used in in_use.items():
            tournament.note_room(code, used, time.time())

    return change(db, tournament_id, note)


def record_if_heat(db: Connection, room_code: str, replay_id: str, results_json: str) -> None:
    """Call it in the transaction that stores the race, so that bracket and history agree."""
    tournament_id = tournament_of_heat(room_code)
    if tournament_id and tournaments.read(db, tournament_id):
        standings = Results.model_validate_json(results_json).standings
        change(
            db,
            tournament_id,
            lambda each: each.record(room_code, replay_id, standings, time.time()),
        )


def erase_player(db: Connection, player: str) -> int:
    """Returns how many tournaments they were in."""
    entered = tournaments.ids_with_player(db, player)
    for tournament_id in entered:
        change(db, tournament_id, lambda tournament: tournament.erase(player, ERASED_NAME))
    return len(entered)
