"""Races bots with no server, as fast as the machine goes."""

from collections.abc import Callable
from typing import Any

from racing_core import TICKS_PER_SECOND, Drive, Event, EventKind, Phase, Race, RaceState, Setup
from racing_core.maths import to_seconds
from turbo_client.sight import TICKS_PER_DECISION, Bot, BotRunner
from turbo_protocol import decode_snapshot
from turbo_protocol.api_builders import bodies_of, draw_guide, draw_table
from turbo_protocol.layout import NO_SEAT
from turbo_protocol.packing import pack_snapshot

_MOST_TICKS = 20 * 60 * TICKS_PER_SECOND

Decide = Callable[[bytes], tuple[Drive | None, bool]]
"""Takes a packed snapshot, so that a bot sees the same rounded values as it would online."""


def race_headless(bot: Bot, setup: Setup) -> RaceState:
    """Race the bot in seat 0, as fast as the machine goes, and return how the race ended."""
    if not setup.humans:
        raise ValueError("the setup has no seat for the bot; give load_setup humans=[0]")
    race, decide = Race(setup), decider(bot, setup, 0)
    while race.phase != "finished" and race.tick < _MOST_TICKS:
        if race.tick % TICKS_PER_DECISION == 0:
            drive, uses_item = decide(snapshot_of(race))
            if drive:
                race.set_drive(0, drive)
            if uses_item:
                race.use_item(0)
        race.step()
    return race.state()


def decider(bot: Bot, setup: Setup, seat: int) -> Decide:
    race, row = Race(setup), setup.humans[seat]
    guide = draw_guide(setup, setup.entrants()[row].spec, setup.entrants()[row].tyres)
    runner = BotRunner(bot, seat, race.track, draw_table(setup), guide, bodies_of(race.world))
    return lambda packed: runner.decide(decode_snapshot(packed))


def snapshot_of(race: Race) -> bytes:
    seats = [
        NO_SEAT if each.entrant.seat is None else each.entrant.seat for each in race.world.racers
    ]
    return pack_snapshot(race, seats, [])


def run_to_finish(
    race: Race, step: Callable[[], list[Event]] | None = None
) -> list[dict[str, Any]]:
    """Returns how long each round of a duel took, and whether its clock ended it."""
    rounds, duel, step = [], race.world.duel, step or race.step
    while race.phase is not Phase.FINISHED:
        events = step()
        if duel and any(event.kind is EventKind.ROUND for event in events):
            timed_out = sum(not racer.out for racer in race.world.racers) > 1
            rounds.append({"seconds": to_seconds(duel.round_ticks), "timed_out": timed_out})
    return rounds
