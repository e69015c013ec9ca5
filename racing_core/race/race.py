"""The race as its users see it: commands in, state and events out."""

from collections.abc import Mapping
from dataclasses import replace
from math import floor
from typing import Final

from racing_core.drive import Drive
from racing_core.ledger import Ledger, Reader, Writer
from racing_core.maths import finite
from racing_core.race import saving
from racing_core.race.chase import Chase
from racing_core.race.crew import Crew, Post
from racing_core.race.events import Event, EventKind, Phase
from racing_core.race.ghost import Ghost
from racing_core.race.ground import BestLine, GroundPoint, best_line, ground_at
from racing_core.race.recording import Recording
from racing_core.race.state import RaceState, publish
from racing_core.race.world import World
from racing_core.setup import Setup
from racing_core.track.track import Track

_FASTEST: Final = 1000.0
_LONGEST_ADVANCE: Final = 3600.0


class Race:
    """One race. The same setup and the same commands at the same ticks give the same bits."""

    def __init__(self, setup: Setup) -> None:
        world = World(setup)
        crew = Crew(world)
        self.world = world
        self.crew = crew
        self.recording: Recording | None = None
        self._setup = setup
        self._chase = _chase_for(setup, world, crew)
        self._speed = 1.0
        self._owed_ticks = 0.0

    @property
    def track(self) -> Track:
        return self.world.track

    @property
    def tick(self) -> int:
        return self.world.tick

    @property
    def phase(self) -> Phase:
        return self.world.phase()

    @property
    def physics(self) -> int:
        return saving.PHYSICS

    @property
    def ghost(self) -> Ghost | None:
        """The player's best lap, while ghosts are on. Set it to race another."""
        return self._chase.best if self._chase else None

    @ghost.setter
    def ghost(self, ghost: Ghost | None) -> None:
        if self._chase is None:
            raise ValueError("ghosts are off; call ghosts(True) first")
        self._chase.best = ghost

    def step(self) -> list[Event]:
        """Run 1/120 of a second, and return what happened in it."""
        self.decide()
        return self.move()

    def decide(self) -> None:
        """The first half of a step, after which every car's controls are set."""
        self.crew.decide()
        if self.recording is not None:
            self.recording.before_step()

    def move(self) -> list[Event]:
        chase = self._chase
        if chase is not None:
            chase.before_step()
        events = self.world.step()
        if self.recording is not None:
            self.recording.after_step(events)
        if chase is not None and chase.after_step(count_bots=True) and chase.best:
            events.append(Event(EventKind.GHOST, self.world.setup.player, chase.best.lap_time))
        return events

    def advance(self, seconds: float) -> list[Event]:
        """Run the steps that fall in `seconds` at the set `speed`, carrying over the remainder."""
        seconds = _within(seconds, "seconds", _LONGEST_ADVANCE)
        self._owed_ticks += seconds * self._speed * 120.0
        steps = floor(self._owed_ticks + 1e-9)
        self._owed_ticks -= float(steps)
        return [event for _ in range(steps) for event in self.step()]

    def state(self) -> RaceState:
        return publish(self.world, self.crew, self._chase)

    def ground(self, x: float, y: float, near: float | None = None) -> GroundPoint:
        """`near` is as for `Track.locate`."""
        return ground_at(self.world, x, y, near)

    def best_line(self, row: int = 0) -> BestLine:
        """With the speeds of the car in that grid row, on the tyres that it has now."""
        return best_line(self.world, self.world.racers[row].car)

    def set_drive(self, seat: int, drive: Drive) -> None:
        """Hold these controls until told otherwise, clamped and rounded to the wire's steps."""
        self.drive_seat(seat, drive.throttle, drive.brake, drive.steer, bool(drive.handbrake))

    def drive_seat(
        self, seat: int, throttle: object, brake: object, steer: object, handbrake: object = False
    ) -> None:
        post = self._post(seat)
        pedal = finite(throttle, "throttle")
        stop = finite(brake, "brake")
        wheel = finite(steer, "steer")
        if not post.driving:
            post.racer.controls.set(pedal, stop, wheel, bool(handbrake))

    def drive(
        self, throttle: object, brake: object, steer: object, handbrake: object = False
    ) -> None:
        """The controls of seat 0."""
        self.drive_seat(0, throttle, brake, steer, handbrake)

    def respawn(self, seat: int = 0) -> None:
        """At the next step, stand the car on the road facing the right way, no further on."""
        racer = self._post(seat).racer
        if self.phase is Phase.RACING:
            racer.wants_respawn = True

    def auto(self, on: bool = True, seat: int = 0) -> None:
        """Hand a person's car to a driver, or back. The seat's drives are ignored meanwhile."""
        post = self._post(seat)
        if post.driving != on:
            post.driving = on
            post.racer.controls.release()

    def speed(self, times: float) -> None:
        """How fast `advance` runs the race. A step is 1/120 of a second whatever this is."""
        self._speed = _within(times, "speed", _FASTEST)

    def new_race(self) -> None:
        """Everyone back on the grid."""
        self._start(self._setup)

    def solo(self, on: bool = True) -> None:
        """Start a new race with the player's car alone on the track, or with the field back."""
        self._start(replace(self._setup, solo=bool(on)))

    def ghosts(self, on: bool = True) -> None:
        """Record the player's laps from the next line on, and run the best beside them."""
        if bool(on) != self._setup.ghosts:
            self._setup = replace(self._setup, ghosts=bool(on))
            self._chase = _chase_for(self._setup, self.world, self.crew)

    def record(self) -> None:
        """Keep every drive and command until a new race starts, for `Replay.of`."""
        if self.tick > 0:
            raise ValueError(f"the race is at tick {self.tick}; a recording must start at tick 0")
        self.recording = Recording(self.world, self.crew.posts)

    def setup(self, changes: Mapping[str, object] | None = None, /, **more: object) -> None:
        """Change the named keys of the table form, and no others, and start a new race.

        Raises SetupError, leaving this race as it was, if the result cannot be raced.
        """
        # The one import that runs upward: a race that never calls this needs no pydantic.
        from racing_core.tables.loading import revise

        self._start(revise(self._setup, {**(changes or {}), **more}))

    def digest(self) -> str:
        """A hash of every car, control, lap and clock. What drivers are thinking is left out."""
        return self.world.digest()

    def save(self) -> bytes:
        """Everything needed to go on from this tick, the setup included."""
        writer = Writer()
        self.enter(writer)
        return saving.pack(self._setup, writer.entries)

    @staticmethod
    def restore(data: bytes) -> "Race":
        """The race that was saved, to the bit. Raises SaveError if `data` is not one."""
        setup, state = saving.unpack(data)
        try:
            race = Race(setup)
            race.enter(Reader(state))
        except (ValueError, TypeError, LookupError, ArithmeticError) as error:
            raise saving.SaveError(f"the save is damaged: {error}") from None
        return race

    def _start(self, setup: Setup) -> None:
        same_lap = (setup.table, setup.route) == (self._setup.table, self._setup.route)
        ghost = self.ghost if same_lap else None
        self.world = World(setup)
        self.crew = Crew(self.world)
        self.recording = None
        self._setup = setup
        self._chase = _chase_for(setup, self.world, self.crew)
        if self._chase:
            self._chase.best = ghost
        self._owed_ticks = 0.0

    def enter(self, ledger: Ledger) -> None:
        self.world.enter(ledger.page("world"))
        self.enter_beside_world(ledger)

    def enter_beside_world(self, ledger: Ledger) -> None:
        self.crew.enter(ledger.page("crew"))
        if self._chase:
            self._chase.enter(ledger.page("chase"))
        self._speed = ledger.real("speed", self._speed)
        self._owed_ticks = ledger.real("owed_ticks", self._owed_ticks)

    def parts(self) -> list[object]:
        """The objects of its own that every step touches, for a host that keeps caches warm."""
        parts: list[object] = [self, self.crew, self.crew.posts, self.crew.seats, *self.crew.posts]
        return parts + self.world.parts() + (self.recording.parts() if self.recording else [])

    def _post(self, seat: int) -> Post:
        seats = self.crew.seats
        if not 0 <= seat < len(seats):
            humans = list(self.world.setup.humans)
            raise ValueError(f"there is no seat {seat}: the setup's humans are {humans}")
        return seats[seat]


def _chase_for(setup: Setup, world: World, crew: Crew) -> Chase | None:
    if not setup.ghosts:
        return None
    chase = Chase(world, crew.posts[world.setup.player], exact=True)
    chase.skip_lap()
    return chase


def _within(value: float, name: str, most: float) -> float:
    number = finite(value, name)
    if not 0.0 <= number <= most:
        raise ValueError(f"{name} is {number}; it must be from 0 to {most:.0f}")
    return number
