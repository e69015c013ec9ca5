"""Reads and changes tournaments in the store. Each function runs within one transaction."""

import time
from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import say
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.store import records, replays
from turbo_server.store.community import tournaments
from turbo_server.tables.playlists import table_and_route
from turbo_server.tournaments.tournament import Tournament, tournament_of_heat


def find(db: Connection, tournament_id: str) -> Tournament | None:
    json = tournaments.read(db, tournament_id)
    return Tournament.model_validate_json(json) if json else None


def read(db: Connection, tournament_id: str) -> Tournament:
    if tournament := find(db, tournament_id):
        return tournament
    raise Refusal("not_found", say("no_tournament"))


def read_for_show(db: Connection, tournament_id: str) -> tuple[Tournament, set[str]]:
    """With the ids of those of its replays that can still be watched."""
    tournament = read(db, tournament_id)
    raced = [heat.replay for heats in tournament.rounds for heat in heats if heat.replay]
    return tournament, replays.with_files(db, raced)


def change(db: Connection, tournament_id: str, edit: Callable[[Tournament], None]) -> None:
    tournament = read(db, tournament_id)
    edit(tournament)
    tournaments.write(db, tournament_id, time.time(), tournament.model_dump_json())


def start(db: Connection, tournament_id: str, is_banned: Callable[[str], bool]) -> None:
    def seed_and_start(tournament: Tournament) -> None:
        players = [entrant.player for entrant in tournament.entrants]
        laps = records.best_laps(db, *table_and_route(tournament.rules.tables[0]), players)
        tournament.start(laps, [player for player in players if is_banned(player)])

    tournaments.require_share_to_start(db, tournament_id)
    change(db, tournament_id, seed_and_start)


def run_again(db: Connection, tournament_id: str, code: str) -> None:
    if read(db, tournament_id).phase == "finished":
        tournaments.require_share_to_start(db, tournament_id)
    change(db, tournament_id, lambda each: each.run_again(code))


def end_unraced(db: Connection, tournament_id: str, codes: Sequence[str]) -> None:
    if find(db, tournament_id):
        change(db, tournament_id, lambda each: each.end_unraced(codes))


def record_if_heat(db: Connection, race: FinishedRace) -> None:
    """Raises Refusal if the heat has a result already, or has been called off."""
    tournament_id = tournament_of_heat(race.room_code)
    if tournament_id and race.results and tournaments.read(db, tournament_id):
        outcome = race.room_code, race.replay_id, race.results.standings, race.players
        change(db, tournament_id, lambda each: each.record(*outcome))


def erase_player(db: Connection, player: str) -> list[str]:
    """Returns the name that they had in each tournament."""
    names: list[str] = []
    for tournament_id in tournaments.ids_with_player(db, player):
        change(db, tournament_id, lambda tournament: names.extend(tournament.erase(player)))
    return names
