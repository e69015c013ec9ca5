"""The pinned scenarios, and how one is played and compared."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from racing_core.maths import TICKS_PER_SECOND
from racing_core.pins.scripted_driver import ScriptedDriver
from racing_core.race.race import Race
from racing_core.tables import load_setup

PINNED = Path(__file__).with_name("pinned.json")
CHECKPOINT_TICKS = 5 * TICKS_PER_SECOND

_FROZEN = Path(__file__).with_name("frozen")
_FIELD = ("scout", "brute", "dart", "pixie", "drifter", "hopper", "scout", "brute") * 4
# A new setup has these corrections on. A scenario has one only if it names it.
_RULES_OFF = {"clear_landings": False}


@dataclass(frozen=True)
class Scenario:
    """One scripted race on a frozen table."""

    name: str
    table: str
    seconds: int
    cars: int = 4
    roughness: float = 0.0
    restores: bool = False
    """Whether the race is swapped for its saved copy at every checkpoint."""
    changes: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    """What playing a scenario gave."""

    checkpoints: dict[str, str]
    """By tick, a hash of the digests of all the steps so far."""
    events: Counter[str]
    race: Race

    @property
    def digest(self) -> str:
        return list(self.checkpoints.values())[-1]

    def first_difference(self, expected: Mapping[str, str]) -> int | None:
        """The tick of the first checkpoint that is not as expected."""
        differing = (
            tick for tick, found in self.checkpoints.items() if expected.get(tick) != found
        )
        return next(map(int, differing), None)


_TABLES = ("breakfast", "desk", "pool", "sandpit", "workshop", "bathroom")
_VIEW = {"follow": "leader", "out": "eliminate", "half_w": 620, "half_h": 380}
_DUEL = {"target": 4, "round_limit": 6, "pause": 1, "countdown": 1, "abreast": True}
_CATCH_UP = _VIEW | {"follow": "humans", "out": "catch_up"}
_PENALISED = _CATCH_UP | {"carry_penalty": 1.5}
_TIGHT_DUEL = _DUEL | {"round_limit": 20, "tighten": True, "peas": True}
_EVERYTHING: dict[str, object] = dict.fromkeys(("moving", "items", "slipstream", "shunts"), True)
_WALL = {"shape": "rect", "x": 1100, "y": 0, "w": 36, "h": 400, "bounce": 0}
_BOXED_IN = {"tyres": "road", "course": {"obstacles": [_WALL]}}
_TYRES = ("road", "slick", "rally", None)
_CROWD = {"clear_landings": True, "short_search": True, "countdown": 0.5}
_MISMATCHED: dict[str, object] = {
    "field": ("hare", "tortoise"),
    "tables": {"cars": {"hare": {}, "tortoise": {"top_speed": 100}}},
}
_PATIENT = {"route": "sprint", "finish_clock": True, "patient_clock": True} | _MISMATCHED
_TRIAL = {"no_contact": True, "ghosts": True}

SCENARIOS = (
    Scenario("slip-circuit", "slip-circuit", 90, cars=8, roughness=0.03),
    Scenario("slip-circuit-rough", "slip-circuit", 30, cars=8, roughness=0.4, restores=True),
    *(Scenario(table, table, 30, cars=3, roughness=0.05) for table in _TABLES),
    Scenario("desk-duel", "desk", 30, 2, 0.3, True, {"view": _VIEW, "duel": _DUEL}),
    Scenario("workshop-duel", "workshop", 20, 5, 0.2, True, {"view": _VIEW, "duel": _DUEL}),
    Scenario("sandpit-catch-up", "sandpit", 20, 4, 0.3, True, {"view": _CATCH_UP}),
    Scenario("slip-circuit-trial", "slip-circuit", 35, 2, 0.0, True, _TRIAL),
    Scenario("grand-prix", "grand-prix", 30, 4, 0.1, True, {"damage": True, "tyres": _TYRES}),
    Scenario("grand-prix-reverse", "grand-prix", 10, 2, 0.2, True, {"route": "reverse"}),
    Scenario("pit-stop", "grand-prix", 5, 1, 0.0, False, _BOXED_IN),
    Scenario("sprint", "grand-prix", 15, 2, 0.0, False, {"route": "sprint"}),
    Scenario("free-roam", "grand-prix", 15, 2, 0.6, True, {"free_roam": True}),
    Scenario("party", "party", 25, 6, 0.1, True, _EVERYTHING),
    Scenario("party-duel", "party", 20, 4, 0.3, True, _EVERYTHING | {"duel": _TIGHT_DUEL}),
    Scenario("party-catch-up", "party", 15, 3, 0.4, True, {"view": _PENALISED, "route": "tight"}),
    Scenario("party-crowd", "party", 10, 32, 0.3, True, _EVERYTHING | _CROWD),
    Scenario("party-widening", "party", 15, 3, 0.4, True, {"view": _PENALISED | {"widest": 6}}),
    Scenario("sprint-patient", "grand-prix", 25, 2, 0.0, True, _PATIENT),
)


def pinned() -> dict[str, dict[str, str]]:
    pins: dict[str, dict[str, str]] = json.loads(PINNED.read_text())
    return pins


def play(scenario: Scenario, observe: Callable[[Race], None] = lambda _: None) -> Outcome:
    """`observe` is shown the race on the grid, and after every step."""
    entry = {"field": _FIELD[: scenario.cars], "humans": range(scenario.cars)}
    changes = {**entry, **_RULES_OFF, **scenario.changes}
    race = Race(load_setup(_FROZEN / f"{scenario.table}.json", **changes))
    driver = ScriptedDriver(scenario.seconds, scenario.roughness)
    chain = hashlib.blake2b(digest_size=16)
    checkpoints: dict[str, str] = {}
    events: Counter[str] = Counter()
    observe(race)
    for _ in range(scenario.seconds * TICKS_PER_SECOND):
        driver.drive(race)
        events.update(str(event.kind) for event in race.step())
        observe(race)
        chain.update(race.digest().encode())
        if race.tick % CHECKPOINT_TICKS == 0:
            checkpoints[str(race.tick)] = chain.hexdigest()
            if scenario.restores:
                race = Race.restore(race.save())
    return Outcome(checkpoints, events, race)
