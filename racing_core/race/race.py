"""The race as its users see it: commands in, state and events out."""

from collections.abc import Mapping
from dataclasses import replace
from math import floor
from typing import Final

from racing_core.drive import Drive
from racing_core.encoding.state_visitor import NamedReader, NamedWriter, StateVisitor
from racing_core.maths import finite
from racing_core.race import saving
from racing_core.race.broadcast.gaps import GapTimer, front_of
from racing_core.race.broadcast.standing import Standing
from racing_core.race.drivers import Drivers, DriverSlot
from racing_core.race.events import Event, EventKind, Phase
from racing_core.race.ghosts.ghost import Ghost
from racing_core.race.ghosts.ghost_tracker import GhostTracker
from racing_core.race.ground_queries import BestLine, GroundPoint, best_line, ground_at
from racing_core.race.recording.input_log import InputLog
from racing_core.race.state import RaceState, race_state
from racing_core.race.takeover import Takeover
from racing_core.race.world import World
from racing_core.setup import Setup
from racing_core.track.track import Track

_MOST_SPEED: Final = 1000.0
_LONGEST_ADVANCE_SECONDS: Final = 3600.0


class Race:
    """One race. The same setup and the same commands at the same ticks give the same bits."""

    def __init__(self, setup: Setup) -> None:
        world = World(setup)
        drivers = Drivers(world)
        self.world = world
        self.drivers = drivers
        self.recording: InputLog | None = None
        self.takeover: Takeover | None = None
        self.gap_timer = _gap_timer_for(world)
        self._setup = setup
        self._ghost_tracker = _ghost_tracker_for(setup, world, drivers)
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
        return self._ghost_tracker.best if self._ghost_tracker else None

    @ghost.setter
    def ghost(self, ghost: Ghost | None) -> None:
        if self._ghost_tracker is None:
            raise ValueError("ghosts are off; call ghosts(True) first")
        self._ghost_tracker.best = ghost

    def step(self) -> list[Event]:
        """Run 1/120 of a second, and return what happened in it."""
        self.decide()
        return self.move()

    def decide(self) -> None:
        """The first half of a step, after which every car's controls are set."""
        self.drivers.decide()
        if self.takeover is not None:
            self.takeover.before_step()
        if self.recording is not None:
            self.recording.before_step()

    def move(self) -> list[Event]:
        """The second half of a step, which moves the cars and applies the rules."""
        tracker = self._ghost_tracker
        if tracker is not None:
            tracker.before_step()
        events = self.world.step()
        self.gap_timer.follow(front_of(self.world.racers), self.world.time())
        if self.recording is not None:
            self.recording.after_step(events)
        if tracker is not None and tracker.after_step(count_bots=True) and tracker.best:
            events.append(Event(EventKind.GHOST, self.world.setup.player, tracker.best.lap_time))
        return events

    def advance(self, seconds: float) -> list[Event]:
        """Run the steps that fall in `seconds` at the set `speed`, carrying over the remainder."""
        seconds = _checked_range(seconds, "seconds", _LONGEST_ADVANCE_SECONDS)
        self._owed_ticks += seconds * self._speed * 120.0
        steps = floor(self._owed_ticks + 1e-9)
        self._owed_ticks -= float(steps)
        return [event for _ in range(steps) for event in self.step()]

    def state(self) -> RaceState:
        return race_state(self.world, self.drivers, self._ghost_tracker)

    def standings(self) -> list[Standing]:
        """By grid row, with the gaps to the leader. The next call changes them."""
        return self.gap_timer.measure_racers(self.world.racers, self.world.time())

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
        slot = self._slot(seat)
        throttle_share = finite(throttle, "throttle")
        brake_share = finite(brake, "brake")
        steer_share = finite(steer, "steer")
        if not slot.driving:
            slot.own_controls.set(throttle_share, brake_share, steer_share, bool(handbrake))
            slot.apply_own_controls()

    def drive(
        self, throttle: object, brake: object, steer: object, handbrake: object = False
    ) -> None:
        """The controls of seat 0."""
        self.drive_seat(0, throttle, brake, steer, handbrake)

    def set_drive_steps(
        self, seat: int, throttle: int, brake: int, steer: int, handbrake: bool
    ) -> None:
        """`set_drive` in the wire's whole numbers: pedals 0 to 255, and steer -127 to 127."""
        slot = self._slot(seat)
        if not (0 <= throttle <= 255 and 0 <= brake <= 255 and -127 <= steer <= 127):
            raise ValueError(
                f"throttle, brake and steer are {throttle}, {brake} and {steer}; "
                "the pedals must be from 0 to 255, and steer from -127 to 127"
            )
        if not slot.driving:
            slot.own_controls.set_steps(throttle, brake, steer, handbrake)
            slot.apply_own_controls()

    def respawn(self, seat: int = 0) -> None:
        """At the next step, stand the car on the road facing the right way, no further on."""
        racer = self._slot(seat).racer
        if self.phase is Phase.RACING:
            racer.wants_respawn = True

    def use_item(self, seat: int = 0) -> None:
        """At the next step, use the item held, if any. A driver who is out drops their pea."""
        slot = self._slot(seat)
        if self.phase is Phase.RACING and self.world.affected and not slot.driving:
            slot.racer.effects.wants_item = True

    def restart_lap(self, seat: int = 0) -> None:
        """At the next step, stand the car on the grid for a second, and then time its lap anew."""
        racer = self._slot(seat).racer
        if not self.world.setup.lap_restarts:
            raise ValueError("laps cannot be restarted; set lap_restarts in the setup")
        if self.phase is Phase.RACING:
            racer.wants_restart = True

    def forfeit(self, seat: int = 0) -> None:
        """At the next step, take the car out for good, unless it has finished. It places last."""
        racer = self._slot(seat).racer
        if not self.world.setup.forfeits:
            raise ValueError("cars cannot forfeit; set forfeits in the setup")
        if self.phase is not Phase.FINISHED:
            racer.wants_forfeit = True

    def auto(self, on: bool = True, seat: int = 0) -> None:
        """Hand a person's car to a bot, or back. The seat's drives are ignored meanwhile."""
        slot = self._slot(seat)
        if slot.driving != on:
            slot.set_driving(on)
            slot.stall_watch.reset()
            slot.help.reset()
            slot.own_controls.release()
            slot.racer.controls.release()

    def assist(self, on: bool = True, seat: int = 0) -> None:
        """Turn steering help on or off. A lap with any help in it sets no record."""
        slot = self._slot(seat)
        if slot.assisted == bool(on):
            return
        slot.set_assisted(bool(on))
        slot.help.reset()
        if not slot.driving:
            slot.stall_watch.reset()
            slot.apply_own_controls()

    def speed(self, times: float) -> None:
        """How fast `advance` runs the race. A step is 1/120 of a second whatever this is."""
        self._speed = _checked_range(times, "speed", _MOST_SPEED)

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
            self._ghost_tracker = _ghost_tracker_for(self._setup, self.world, self.drivers)

    def record(self) -> None:
        """Keep every drive and command until a new race starts, for `Replay.of`."""
        if self.takeover is not None:
            raise ValueError("the race was taken over from a replay, so it cannot be recorded")
        if self.tick > 0:
            raise ValueError(f"the race is at tick {self.tick}; a recording must start at tick 0")
        self.recording = InputLog(self.world, self.drivers.slots)

    def setup(self, changes: Mapping[str, object] | None = None, /, **more: object) -> None:
        """Change the named keys of the table form, and no others, and start a new race.

        Raises SetupError, leaving this race as it was, if the result cannot be raced.
        """
        # The one import that runs upward: a race that never calls this needs no pydantic.
        from racing_core.tables.loading import revise

        self._start(revise(self._setup, {**(changes or {}), **more}))

    def digest(self) -> str:
        """A hash of every car, control, lap and clock. What bots are thinking is left out."""
        return self.world.digest()

    def save(self) -> bytes:
        """Everything needed to go on from this tick, the setup included."""
        writer = NamedWriter()
        self.visit_state(writer)
        return saving.pack(self._setup, writer.entries)

    @staticmethod
    def restore(data: bytes) -> "Race":
        """The race that was saved, to the bit. Raises SaveError if `data` is not one."""
        setup, state = saving.unpack(data)
        try:
            return _race_from(setup, state)
        except (ValueError, TypeError, LookupError, ArithmeticError) as error:
            raise saving.SaveError(f"the save is damaged: {error}") from None

    def __reduce__(self) -> tuple[object, tuple[bytes, dict[str, object]]]:
        """A pickle holds a save, so it is the same whether the core is compiled or not."""
        return _unpickle, (self.save(), self._unsaved_state())

    def __deepcopy__(self, memo: object) -> "Race":
        """The copy shares the setup and the venue, which never change."""
        writer = NamedWriter()
        self.visit_state(writer)
        race = _race_from(self._setup, writer.entries)
        race._visit_unsaved_state(NamedReader(self._unsaved_state()))
        return race

    def _unsaved_state(self) -> dict[str, object]:
        writer = NamedWriter()
        self._visit_unsaved_state(writer)
        return writer.entries

    def _visit_unsaved_state(self, visitor: StateVisitor) -> None:
        """What a copy keeps and a save does not, since the race goes on the same without it."""
        self.gap_timer.visit_state(visitor.section("gaps"))
        if visitor.flag("is_recording", self.recording is not None):
            recording = self.recording or InputLog(self.world, self.drivers.slots)
            recording.visit_state(visitor.section("recording"))
            self.recording = recording

    def _start(self, setup: Setup) -> None:
        same_lap = (setup.table, setup.route) == (self._setup.table, self._setup.route)
        ghost = self.ghost if same_lap else None
        self.world = World(setup)
        self.drivers = Drivers(self.world)
        self.recording = None
        self.takeover = None
        self.gap_timer = _gap_timer_for(self.world)
        self._setup = setup
        self._ghost_tracker = _ghost_tracker_for(setup, self.world, self.drivers)
        if self._ghost_tracker:
            self._ghost_tracker.best = ghost
        self._owed_ticks = 0.0

    def visit_state(self, visitor: StateVisitor) -> None:
        self.world.visit_state(visitor.section("world"))
        self.visit_state_outside_world(visitor)
        if self.takeover is not None:
            self.takeover.visit_recording(visitor.section("recording"))

    def visit_state_outside_world(self, visitor: StateVisitor) -> None:
        self.drivers.visit_state(visitor.section("crew"))
        if self._ghost_tracker:
            self._ghost_tracker.visit_state(visitor.section("chase"))
        if self.takeover is not None:
            self.takeover.visit_state(visitor.section("takeover"))
        self._speed = visitor.real("speed", self._speed)
        self._owed_ticks = visitor.real("owed_ticks", self._owed_ticks)

    def _slot(self, seat: int) -> DriverSlot:
        seats = self.drivers.seats
        if not 0 <= seat < len(seats):
            humans = list(self.world.setup.humans)
            raise ValueError(f"there is no seat {seat}: the setup's humans are {humans}")
        return seats[seat]


def _race_from(setup: Setup, state: object) -> Race:
    race, reader = Race(setup), NamedReader(state)
    if reader.has("recording"):
        race.takeover = Takeover(race.world, race.drivers)
    race.visit_state(reader)
    return race


def _unpickle(save: bytes, unsaved_state: dict[str, object]) -> Race:
    """Pickles name this function, so it must keep its name and its module."""
    race = Race.restore(save)
    race._visit_unsaved_state(NamedReader(unsaved_state))
    return race


def _gap_timer_for(world: World) -> GapTimer:
    return GapTimer(world.setup, world.track, len(world.racers), front_of(world.racers))


def _ghost_tracker_for(setup: Setup, world: World, drivers: Drivers) -> GhostTracker | None:
    if not setup.ghosts:
        return None
    tracker = GhostTracker(world, drivers.slots[world.setup.player], exact=True)
    tracker.skip_lap()
    return tracker


def _checked_range(value: float, name: str, most: float) -> float:
    number = finite(value, name)
    if not 0.0 <= number <= most:
        raise ValueError(f"{name} is {number}; it must be from 0 to {most:.0f}")
    return number
