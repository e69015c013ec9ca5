"""One learner's car in a `Race`, behind Gymnasium's interface."""

import os
from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from racing_core import TICKS_PER_SECOND, Race, Setup, SetupError
from racing_core.race.racer import Racer
from racing_core.race.world import World
from racing_core.setup.race import MAX_CARS
from racing_core.tables import load_setup
from turbo_client.gym import spaces
from turbo_client.gym.camera import Camera
from turbo_client.gym.spaces import Disc, Observation, Observer, controls_of, stops_rays
from turbo_client.sight import TICKS_PER_DECISION, fixed_obstacles
from turbo_protocol.api_builders import bodies_of, draw_table

TableSource = str | os.PathLike[str] | Mapping[str, Any]
Info = dict[str, Any]

_UNITS_PER_REWARD = 100.0
_LEAST_HEADWAY = 50.0  # a car that gains less than this in `stall_seconds` has stalled
_MOST_START_TURN = 0.15  # radians either way, so that no two seeds start alike
_OWN_KEYS = {
    "field": "give car and opponents",
    "humans": "the seed picks the learner's grid row",
    "player": "the seed picks the learner's grid row",
    "skills": "give skill",
    "seed": "give it to reset",
}


class TabletopTurboEnv(gymnasium.Env[Observation, ArrayLike]):
    """A step is four ticks, as a bot's decision is. docs/gym.md has the spaces and the reward."""

    metadata = {  # noqa: RUF012 (Gymnasium declares it, and not as a ClassVar)
        "render_modes": ["rgb_array"],
        "render_fps": TICKS_PER_SECOND // TICKS_PER_DECISION,
    }

    def __init__(
        self,
        table: TableSource = "desk",
        *,
        car: str | None = None,
        opponents: int = 0,
        skill: float = 0.6,
        random_start: bool = False,
        stall_seconds: float = 10.0,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        """`rules` are keys of the table form, such as `route`, `laps` or `items`."""
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode is {render_mode!r}; it must be 'rgb_array' or None")
        if not stall_seconds > 0:
            raise ValueError(f"stall_seconds is {stall_seconds}; it must be above 0")
        self.render_mode = render_mode
        self.observation_space = spaces.observation_space()
        self.action_space = spaces.action_space()
        self._setup = _setup_of(table, car, opponents, skill, rules)
        self._random_start = random_start
        self._stall_ticks = stall_seconds * TICKS_PER_SECOND
        self.race = Race(self._setup)
        """The episode's race. Each reset makes a new one."""
        course = draw_table(self._setup)
        fixed = fixed_obstacles(course, bodies_of(self.race.world))
        self._observer = Observer(self.race.track, course, fixed)
        self._camera = Camera(course.model_copy(update={"obstacles": fixed}))
        self._finish = self._setup.laps_raced * self.race.track.length
        self._begin_episode()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        chance = self.np_random
        setup = _with_learner_in_row(self._setup, int(chance.integers(len(self._setup.field))))
        self.race = race = Race(replace(setup, seed=int(chance.integers(1 << 32))))
        while race.phase == "countdown":
            race.step()
        me = race.drivers.seats[0].racer
        if self._random_start:
            me.put_down(chance.uniform(0, race.track.length), 0.0)
            race.respawn()  # which moves it back from any obstacle, pit or jump there
            race.step()
        turn = chance.uniform(-_MOST_START_TURN, _MOST_START_TURN)
        me.car.place(me.car.x, me.car.y, me.car.heading + turn)
        self._begin_episode()
        return self._observe(race.world, me), _info(race.world, me)

    def _begin_episode(self) -> None:
        me = self.race.drivers.seats[0].racer
        self._row = me.row
        self._placings = me.placings
        self._along = self._furthest = self._headway_distance = me.progress.distance
        self._headway_tick = self.race.world.racing_ticks
        self._was_on_road = True

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, Info]:
        race = self.race
        world = race.world
        me = world.racers[self._row]
        race.drive(*controls_of(action))
        if me.effects.item:
            race.use_item()
        for _ in range(TICKS_PER_DECISION):
            race.step()
        was_put_down, self._placings = me.placings != self._placings, me.placings
        if was_put_down:
            self._along = me.progress.distance
        reward = self._pay_for_new_ground(me, was_put_down)
        out_of_time = world.finished and world.timing.out_of_time(world.time())
        terminated = me.finished or (world.finished and not out_of_time)
        truncated = not terminated and (out_of_time or self._has_stalled(me, world.racing_ticks))
        return self._observe(world, me), reward, terminated, truncated, _info(world, me)

    def render(self) -> NDArray[np.uint8] | None:
        return self._camera.picture(self.race.state(), self._row) if self.render_mode else None

    def _pay_for_new_ground(self, me: Racer, was_put_down: bool) -> float:
        """Ground that is gained off the road, or by being moved, is used up without pay."""
        progress = me.progress
        is_on_road = not (progress.off_track() or me.parked())
        earned = is_on_road and self._was_on_road and not was_put_down
        self._was_on_road = is_on_road
        reached = min(progress.valid_distance, self._finish)
        gain = reached - self._furthest
        if gain <= 0.0:
            return 0.0
        self._furthest = reached
        return gain / _UNITS_PER_REWARD if earned else 0.0

    def _has_stalled(self, me: Racer, tick: int) -> bool:
        """A car that is out of a duel's round is only waiting for the next."""
        if me.out or self._furthest >= self._headway_distance + _LEAST_HEADWAY:
            self._headway_distance, self._headway_tick = self._furthest, tick
        return tick - self._headway_tick >= self._stall_ticks

    def _observe(self, world: World, me: Racer) -> Observation:
        """The car is followed along the main road even on a branch, as a bot's `Sight` is."""
        car = me.car
        self._along, lateral = world.track.follow(car.x, car.y, self._along)
        return self._observer.observe(car, self._along, lateral, _discs_round(world, me))


def _info(world: World, me: Racer) -> Info:
    return {
        "distance": me.progress.distance,
        "laps": len(me.crossings),
        "place": me.place,
        "time": me.finish_time() or world.time(),
        "is_success": me.finished,
    }


def _discs_round(world: World, me: Racer) -> list[Disc]:
    discs = []
    for racer in world.racers:
        if racer is not me and (radius := world.contact_radius(racer)):
            discs.append((racer.car.x, racer.car.y, radius))
    for body in world.bodies.in_play if world.bodies else ():
        if body.tangible() and stops_rays(body.part.name, body.radius):
            discs.append((body.x, body.y, body.radius))
    return discs


def _setup_of(
    table: TableSource, car: str | None, opponents: int, skill: float, rules: dict[str, Any]
) -> Setup:
    """With the learner in the first row, and then the table's own field over and over."""
    for key in sorted(rules.keys() & _OWN_KEYS):
        raise SetupError(f"{key} is set by the environment; {_OWN_KEYS[key]}")
    if opponents not in range(MAX_CARS):
        raise SetupError(f"opponents is {opponents!r}; it must be from 0 to {MAX_CARS - 1}")
    first, *others = islice(cycle(load_setup(table).field), int(opponents) + 1)
    field = [car or first, *others]
    usual = {"laps": 1, "overtake": True, "names": None, "colors": None, "tyres": None}
    own = {"field": field, "humans": [0], "skills": [skill] * len(field)}
    setup = load_setup(table, **usual | rules | own)
    if setup.free_roam:
        raise SetupError("free_roam is on, which leaves no progress to reward; set it to False")
    return replace(setup, countdown=0.0)


def _with_learner_in_row(setup: Setup, row: int) -> Setup:
    def moved(by_row: tuple[Any, ...]) -> tuple[Any, ...]:
        learner, *others = by_row + (None,) * (len(setup.field) - len(by_row))
        return *others[:row], learner, *others[row:]

    keys = "field", "skills", "colors", "names", "tyres"
    changes: dict[str, Any] = {key: moved(getattr(setup, key)) for key in keys}
    return replace(setup, humans=(row,), **changes)
