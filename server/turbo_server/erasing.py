"""Erases a player from every part of the store."""

from sqlalchemy import Connection

from turbo_protocol.admin import Erased
from turbo_server.rooms.people.tokens import player_id
from turbo_server.store.community import erasure
from turbo_server.tournaments import tournament_store


def erase_everywhere(db: Connection, player: str) -> Erased:
    """Open rooms are not in the store, so it counts none."""
    names = tournament_store.erase_player(db, player)
    laps, races = erasure.erase_player(db, player, names, player_id)
    return Erased(records=laps, races=races, tournaments=len(names), rooms=0)
