"""The bytes in which a finished race waits for the store.

    u8 format   zlib of a msgpack map

The map has a key for each field of `FinishedRace`. To change one, raise FORMAT and add an upgrade.
"""

import json
import zlib
from dataclasses import asdict, replace
from typing import Any

import msgpack

from racing_core import Setup
from racing_core.setup.plain_data import rebuild
from turbo_protocol.outbound import Results
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.tournaments.tournament import tournament_of_heat

FORMAT = 3  # format 2 has no `cup` or `cup_follows`, and takes their defaults


class UnreadableResult(Exception):
    """The bytes are damaged, or are from a later release. The message says which."""


def pack(race: FinishedRace) -> bytes:
    """The poses are left out. They are large, and the input log gives them again."""
    record = vars(race) | {
        "results": race.results and race.results.model_dump(),
        "players": list(race.players.items()),
        "setup": asdict(replace(race.setup, routes=())),
        "poses": None,
    }
    return bytes([FORMAT]) + zlib.compress(msgpack.packb(record), 1)


def unpack(data: bytes) -> FinishedRace:
    if not data or not 1 <= data[0] <= FORMAT:
        raise UnreadableResult(f"it is not in a format from 1 to {FORMAT}")
    try:
        record = msgpack.unpackb(zlib.decompress(data[1:]))
        record = _upgrade_format_1(record) if data[0] == 1 else record
        record |= {key: tuple(value) for key, value in record.items() if isinstance(value, list)}
        record["results"] = record["results"] and Results(**record["results"])
        record["players"], record["setup"] = (
            dict(record["players"]),
            rebuild(Setup, record["setup"]),
        )
        return FinishedRace(**record)
    except (zlib.error, ValueError, TypeError, LookupError) as error:
        raise UnreadableResult(f"it is damaged ({type(error).__name__})") from None


def _upgrade_format_1(old: dict[str, Any]) -> dict[str, Any]:
    """Format 1 has no `bot` or `public_rows`, and stores a heat as public."""
    (room_id, epoch, number), results = old["fence"], old["results"] and json.loads(old["results"])
    for result in results["standings"] if results else []:
        result["bot"] = result["racer"] not in old["setup"]["humans"]
    private = old["private"] or tournament_of_heat(old["code"]) is not None
    return {
        **{key: old[key] for key in ("mode", "players", "room_name", "owner", "setup", "ticks")},
        **{"replay_id": old["replay"], "input_log": old["log"], "interruptions": old["breaks"]},
        **{"room_code": old["code"], "room_id": room_id, "epoch": epoch, "number": number},
        **{"finished_at": old["created"], "physics": old["physics"], "results": results},
        "private": private,
        "public_rows": [] if private else [row for row, _ in old["players"]],
        "erasures_seen": 0,
    }
