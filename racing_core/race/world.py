"""The physics and the rules: what the digest covers and `PHYSICS` versions.

Bots are outside it. They only set controls, so changing a bot needs no new physics version.
"""

from typing import Final

from racing_core.encoding.state_visitor import FlatWriter, StateVisitor
from racing_core.maths import TICKS_PER_SECOND, to_seconds, to_ticks
from racing_core.race.bodies.bodies import Bodies
from racing_core.race.events import Event, EventKind, Phase
from racing_core.race.modes.duel import DuelMode
from racing_core.race.modes.laps import LapsMode
from racing_core.race.modes.mode import Mode
from racing_core.race.modes.roam import RoamMode
from racing_core.race.racer import Racer
from racing_core.race.rules.collisions import apply_damage, collide_cars
from racing_core.race.rules.course_effects import CourseEffects
from racing_core.race.rules.placing import Placer
from racing_core.race.rules.slipstream import update_slipstreams
from racing_core.race.rules.timing import Timing
from racing_core.race.rules.zones import ZoneRules
from racing_core.race.venue import venue_of
from racing_core.setup import Setup

_WALKING_SPEED: Final = 20.0
_RESTART_HOLD_TICKS: Final = TICKS_PER_SECOND


class World:
    """Every car, clock and rule of one race. `step` runs it on from the cars' controls."""

    def __init__(self, setup: Setup) -> None:
        setup = setup.alone() if setup.solo else setup
        venue = venue_of(setup)
        roads = venue.roads
        layout = venue.fixed_layout if setup.moving else venue.layout
        affected: bool = setup.has_effects
        racers = [
            Racer(row, entrant, roads, max(to_ticks(setup.patience), 1), affected)
            for row, entrant in enumerate(setup.entrants())
        ]
        placer = Placer(venue, racers, setup)
        timing = Timing(setup, racers)
        mode = _choose_mode(setup, racers, placer, timing)
        bodies = Bodies(setup, venue, racers, mode.view)
        placer.keep_clear_of(bodies)
        self.setup = setup
        self.venue = venue
        self.track = roads.track
        self.racers = racers
        self.timing = timing
        self.view = mode.view
        self.duel = mode.duel
        self.bodies = bodies if bodies.all else None
        self.affected = affected
        self.advised: bool = setup.advise is not None
        self._mode = mode
        self._placer = placer
        self._contact: bool = not setup.no_contact
        self._course_effects = CourseEffects(layout, placer) if layout else None
        self._zone_rules = ZoneRules(roads.zones) if roads.zones else None
        self._damage: bool = setup.damage
        self._lap_restarts: bool = setup.lap_restarts
        self._forfeits: bool = setup.forfeits
        self._shunts: bool = setup.shunts
        self._slipstream: bool = setup.slipstream and not setup.no_contact
        self._penalties: bool = setup.view is not None and setup.view.carry_penalty > 0.0
        self.tick = 0
        self.countdown_ticks = max(to_ticks(setup.countdown), 1)
        self.racing_ticks = 0
        self.finished = False

    def phase(self) -> Phase:
        if self.finished:
            return Phase.FINISHED
        return Phase.COUNTDOWN if self.countdown_ticks > 0 else Phase.RACING

    def time(self) -> float:
        return to_seconds(self.racing_ticks)

    def falling(self, racer: Racer) -> float:
        """How far through a fall the car is, from 0 to 1."""
        layout = self.venue.layout
        if layout is None or racer.fall_ticks == 0:
            return 0.0
        return min(float(racer.fall_ticks - 1) / float(layout.fall_ticks), 1.0)

    def revs(self, racer: Racer) -> float:
        return racer.car.revs(racer.controls, self.countdown_ticks > 0 or not racer.grounded())

    def contact_radius(self, racer: Racer) -> float:
        """0 while other cars pass through it."""
        return racer.car.radius if self._contact and racer.solid() else 0.0

    def warns(self, racer: Racer) -> bool:
        """Whether the view is about to leave the car behind."""
        return not self.finished and self.countdown_ticks <= 0 and self._mode.warns(racer)

    def set_people(self, people: list[Racer]) -> None:
        """Whom the race waits for and the view follows, in place of the setup's `humans`."""
        self.timing.set_people(people)
        self._mode.set_people(people)

    def step(self) -> list[Event]:
        events: list[Event] = []
        self.tick += 1
        if self._forfeits and not self.finished:
            self._take_out_forfeits(events)
        if self.bodies is not None:
            self.bodies.move()
        if self.countdown_ticks > 0:
            # The cars are not stepped at all. Braking would not hold them, as it is also reverse.
            self._count_down(events)
            # However short the countdown, the view is with the cars by the green light.
            self._mode.move_view(snap=self.countdown_ticks == 0)
        elif self.finished:
            self._coast_after_finish(events)
        else:
            self._race(events)
        return events

    def visit_state(self, visitor: StateVisitor) -> None:
        """An option's state is visited only when it is on, so a new option moves no old digest."""
        self.tick = visitor.whole("tick", self.tick)
        self.countdown_ticks = visitor.whole("countdown_ticks", self.countdown_ticks)
        self.racing_ticks = visitor.whole("racing_ticks", self.racing_ticks)
        self.finished = visitor.flag("finished", self.finished)
        for racer in self.racers:
            racer.visit_state(visitor.section(f"racer {racer.row}"))
            if self._course_effects or self.view:
                racer.visit_course_and_view_state(visitor.section(f"mishaps {racer.row}"))
            if self._damage:
                racer.damage = visitor.real(f"damage {racer.row}", racer.damage)
            if self._lap_restarts:
                racer.visit_restarts(visitor.section(f"restarts {racer.row}"))
            if self.affected:
                racer.effects.visit_state(visitor.section(f"effects {racer.row}"))
            if self._penalties:
                racer.visit_penalty(visitor.section(f"penalty {racer.row}"))
            if self._forfeits:
                racer.visit_forfeit(visitor.section(f"forfeit {racer.row}"))
        self._mode.visit_state(visitor)
        self.timing.visit_state(visitor)
        if self.bodies is not None:
            self.bodies.visit_state(visitor.section("bodies"))

    def visit_racer(self, racer: Racer, visitor: StateVisitor) -> None:
        """All of one racer, whatever the race's options."""
        racer.visit_state(visitor)
        racer.visit_course_and_view_state(visitor)
        racer.damage = visitor.real("damage", racer.damage)

    def digest(self) -> str:
        writer = FlatWriter()
        self.visit_state(writer)
        return writer.digest()

    def _race(self, events: list[Event]) -> None:
        """One step between the green light and the finish."""
        self.racing_ticks += 1
        self._placer.begin_step()
        self.timing.count_wheel_time()
        if self.affected:
            self._update_effects(events)
        self._drive_cars(events)
        if self._contact:  # after driving, which is what made them overlap
            collide_cars(self.racers, self._shunts, events)
        if self.bodies is not None:
            self.bodies.touch_cars(events)
        self._collide_with_course(events)  # after cars, so none is pushed through a wall
        if self._damage:
            apply_damage(self.racers, events)
        self._update_progress(events)
        if self._lap_restarts:
            self._restart_laps(events)
        self._mode.move_view(snap=False)  # after progress, because the view follows the leader
        self.finished = self._mode.score(self.time(), events)
        self.countdown_ticks = self._mode.countdown_ticks_due()

    def _take_out_forfeits(self, events: list[Event]) -> None:
        for racer in self.racers:
            if racer.wants_forfeit and not (racer.forfeited or racer.finished):
                racer.forfeit()
                events.append(Event(EventKind.OUT, racer.row))

    def _count_down(self, events: list[Event]) -> None:
        if self.countdown_ticks % TICKS_PER_SECOND == 0:
            events.append(Event(EventKind.LIGHT, None, to_seconds(self.countdown_ticks)))
        self.countdown_ticks -= 1
        if self.countdown_ticks == 0:
            events.append(Event(EventKind.GREEN))

    def _update_effects(self, events: list[Event]) -> None:
        if self.bodies is not None:
            self.bodies.use_items(events)
        if self._slipstream:
            update_slipstreams(self.racers, self.tick)
        for racer in self.racers:
            racer.effects.wants_item = False
            racer.effects.count_down()

    def _drive_cars(self, events: list[Event]) -> None:
        course_effects = self._course_effects
        for racer in self.racers:
            racer.previous_distance = racer.progress.distance
            if course_effects is not None:
                course_effects.drive(racer, events)
            elif not racer.parked():
                racer.read_ground()
                racer.car.step(racer.controls, racer.ground)

    def _collide_with_course(self, events: list[Event]) -> None:
        course_effects = self._course_effects
        if course_effects is not None:
            for racer in self.racers:
                course_effects.collide(racer, events)

    def _update_progress(self, events: list[Event]) -> None:
        course_effects = self._course_effects
        for racer in self.racers:
            if racer.parked():
                racer.hold_ticks = max(racer.hold_ticks - 1, 0)
            elif course_effects is not None and racer.fall_ticks > 0:
                course_effects.continue_fall(racer, events)
            elif not self._mode.update_progress(racer, self.tick) or racer.wants_respawn:
                self._put_back(racer, events)
            if self._zone_rules is not None:
                self._zone_rules.update(racer, self.tick, events)

    def _restart_laps(self, events: list[Event]) -> None:
        for racer in self.racers:
            if racer.wants_restart and not (racer.finished or racer.forfeited):
                self._placer.put_on_grid(racer, self.setup.route.grid)
                racer.hold_ticks = _RESTART_HOLD_TICKS
                racer.restart_lap(to_seconds(self.racing_ticks + _RESTART_HOLD_TICKS))
                events.append(Event(EventKind.RESPAWN, racer.row))
            racer.wants_restart = False

    def _put_back(self, racer: Racer, events: list[Event]) -> None:
        if self._placer.can_search():
            self._placer.put_back(racer, racer.progress.valid_distance)
            events.append(Event(EventKind.RESPAWN, racer.row))

    def _coast_after_finish(self, events: list[Event]) -> None:
        """The result stands, and the cars come to rest."""
        for racer in self.racers:
            racer.effects.calm()
            running_out_of_road = not self.track.closed and racer.car.forward() > _WALKING_SPEED
            racer.controls.set(0.0, 1.0 if running_out_of_road else 0.0, 0.0, False)
        self._drive_cars(events)
        self._collide_with_course(events)
        for racer in self.racers:
            racer.fall_ticks += 1 if racer.fall_ticks > 0 else 0


def _choose_mode(setup: Setup, racers: list[Racer], placer: Placer, timing: Timing) -> Mode:
    if setup.duel:
        return DuelMode(setup, setup.duel, racers, placer, timing)
    if setup.free_roam:
        return RoamMode(setup, racers, placer, timing)
    return LapsMode(setup, racers, placer, timing)
