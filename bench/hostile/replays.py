"""Visitors who send costly replay files, and ask for preview cards that are never in the cache."""

import zlib
from functools import cache
from itertools import count

from bench.hostile.visitor import Visitor
from racing_core import TICKS_PER_SECOND, Race, Replay
from racing_core.encoding.envelope import MAX_FILE_BYTES
from racing_core.race.recording.tape import TICKS_PER_FRAME
from racing_core.setup import MAX_CARS
from racing_core.tables import load_setup
from turbo_protocol import Refusal

_LONGEST_TICKS = 20 * 60 * TICKS_PER_SECOND
_CARDS_PER_TRY = 50
_serials = count()


async def new_cards(visitor: Visitor) -> None:
    """Of each moment of any replay on a board or, until there is one, of a new tournament."""
    entries = (await visitor.get("/api/records/breakfast"))["entries"]
    if replays := [entry["replay"] for entry in entries if entry["has_replay"]]:
        links = [f"replay={replays[0]}&tick={next(_serials)}" for _ in range(_CARDS_PER_TRY)]
    else:
        made = await visitor.post("/api/tournaments", {"name": f"Cup {next(_serials)}"})
        links = [f"tournament={made['id']}"]
    for link in links:
        await visitor.http.get(f"/?{link}")
        await visitor.get(f"/api/card.png?{link}")


async def longest_file(visitor: Visitor) -> None:
    # The answer is not parsed, as that would hold up the other visitors in this process.
    answer = await visitor.http.post("/api/screenings", content=_longest_replay())
    if not answer.is_success:
        raise Refusal(answer.json()["code"], answer.json()["message"])


async def bomb_file(visitor: Visitor) -> None:
    await visitor.post("/api/screenings", _bomb())


async def huge_file(visitor: Visitor) -> None:
    await visitor.post("/api/screenings", bytes(MAX_FILE_BYTES))


@cache
def _longest_replay() -> bytes:
    """A small file, of the most cars standing still for as long as a room's race may last."""
    race = Race(load_setup("breakfast", field=["scout"] * MAX_CARS, humans=range(MAX_CARS)))
    race.record()
    race.step()
    replay, frames = Replay.of(race), _LONGEST_TICKS // TICKS_PER_FRAME
    replay.data.ticks = _LONGEST_TICKS
    replay.data.clocks = [clock * frames for clock in replay.data.clocks]
    for column in (column for tape in replay.data.tapes for column in tape.columns):
        column.add(column.last)  # which ends its slope
        column.repeat_until(frames)
    return replay.save()


@cache
def _bomb() -> bytes:
    return b"TTRP\x01" + zlib.compress(bytes(200_000_000), 1)
