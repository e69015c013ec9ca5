"""From a room's seats and options to the setup of its next race."""

from collections.abc import Sequence
from typing import Any

from racing_core import Setup
from racing_core.setup import MAX_CARS, DuelRules, ViewRules
from turbo_protocol import Refusal
from turbo_protocol.options import Mode, RoomOptions
from turbo_server.rooms.names import told_apart
from turbo_server.rooms.roster import COLORS, Seat

TIME_LIMIT_SECONDS = 20 * 60.0

_COACH_SKILL = 0.6
_BOT_NAMES = ("Crumb", "Thimble", "Pepper", "Button", "Sprocket", "Marble", "Biscuit", "Tack")


def race_keys(
    table: Setup, options: RoomOptions, seats: Sequence[Seat], seed: int
) -> dict[str, Any]:
    """The fields of the table's setup that this race changes. People start ahead of bots."""
    trial = options.mode == "time_trial"
    bots = range(0 if trial else min(options.bots, MAX_CARS - len(seats)))
    names = [seat.name for seat in seats]
    colors = [seat.color for seat in seats]
    if len(seats) + len(bots) < (2 if options.mode == "duel" else 1):
        remedy = "wait for a driver" if trial else "add a bot or wait for a driver"
        raise Refusal("wrong_moment", f"there is nobody to race; {remedy}")
    spare_colors = [color for color in COLORS if color not in colors]
    return {
        "field": (
            *(seat.car for seat in seats),
            *(table.field[(bot + 1) % len(table.field)] for bot in bots),
        ),
        "humans": tuple(range(len(seats))),
        "names": (*names, *(told_apart(_BOT_NAMES[bot], names) for bot in bots)),
        "colors": (*colors, *(spare_colors[bot] for bot in bots)),
        "skills": (*[None] * len(seats), *[options.skill] * len(bots)),
        "advise": _COACH_SKILL if options.coach else None,
        **rules_for(options.mode, len(seats) + len(bots), options.catch_up),
        "tyres": (*(seat.tyres for seat in seats), *["road"] * len(bots)) if options.tyres else (),
        "damage": options.damage,
        "overtake": True,
        "best_line": True,
        "rubber_band": 1.0 if options.rubber_band else 0.0,
        "laps": 1 if table.route.open else options.laps,
        "seed": seed,
        "finish_clock": not trial,
        "time_limit": TIME_LIMIT_SECONDS,
    }


def rules_for(mode: Mode, cars: int, catch_up: bool = False) -> dict[str, Any]:
    if mode == "duel":
        # More cars share the rounds among them, so fewer points make a match of the same length.
        target = 8 if cars == 2 else 4 if cars <= 4 else 3
        return {"duel": DuelRules(target=target, abreast=True), "view": ViewRules()}
    if mode == "free_roam":
        return {"duel": None, "view": None, "free_roam": True, "countdown": 1.0}
    if mode == "time_trial":
        return {"duel": None, "view": None, "no_contact": True, "countdown": 1.0}
    return {"duel": None, "view": ViewRules(follow="humans", out="catch_up") if catch_up else None}
