"""The bots' laps whose times are the medals. These run in job processes."""

from dataclasses import replace
from typing import Any

from racing_core import Race, Setup
from racing_core.race.ghosts.ghost_tracker import GhostTracker

_SKILLS = (1.0, 0.6, 0.2)
_LAPS = 3
_MOST_SECONDS = 1200.0


def medal_times(setup: Setup) -> list[float]:
    """For the setup's one car: gold, silver and bronze, or none if a bot cannot end a lap."""
    times = []
    for skill in _SKILLS:
        race = _bot_race(setup, skill)
        while race.phase != "finished":
            race.step()
        if (time := race.state().lap_record) is None:
            return []
        times.append(time)
    return sorted(times)


def medal_ghosts(setup: Setup) -> list[bytes]:
    """The laps of `medal_times`, as `Ghost.save` gives them."""
    ghosts = []
    for skill in _SKILLS:
        race = _bot_race(setup, skill)
        tracker = GhostTracker(race.world, race.drivers.slots[0], exact=False)
        while race.phase != "finished":
            race.decide()
            tracker.before_step()
            race.move()
            tracker.after_step(count_bots=True)
        if tracker.best is None:
            return []
        ghosts.append(tracker.best)
    return [ghost.save() for ghost in sorted(ghosts, key=lambda ghost: ghost.lap_time)]


def _bot_race(setup: Setup, skill: float) -> Race:
    rules: dict[str, Any] = {"laps": _LAPS, "time_limit": _MOST_SECONDS}
    rules |= {"seed": 0, "best_line": False, "damage": False, "tyres": ("road",) * len(setup.tyres)}
    return Race(replace(setup, humans=(), skills=(skill,), duel=None, view=None, **rules))
