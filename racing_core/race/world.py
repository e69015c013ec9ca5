"""The physics and the rules: what the digest covers and `PHYSICS` versions.

Drivers are outside it. They only set controls, so a better bot is not a different world.
"""

from typing import Final

from racing_core.car import CAR_LENGTH
from racing_core.ledger import Hasher, Ledger
from racing_core.maths import TICKS_PER_SECOND, to_seconds, to_ticks
from racing_core.race.events import Event, EventKind, Phase
from racing_core.race.match import Match
from racing_core.race.placing import Marshal
from racing_core.race.racer import Racer
from racing_core.race.screen import Screen
from racing_core.race.shunts import dent, separate
from racing_core.race.tabletop import Tabletop
from racing_core.race.timing import Timing, rank
from racing_core.race.venue import venue_of
from racing_core.race.zones import Steward
from racing_core.setup import Setup, ViewRules

_SEARCH_TICKS: Final = 24
_WALKING_SPEED: Final = 20.0


class World:
    def __init__(self, setup: Setup) -> None:
        setup = setup.alone() if setup.solo else setup
        venue = venue_of(setup)
        roads = venue.roads
        racers = [
            Racer(row, entrant, roads, max(to_ticks(setup.patience), 1))
            for row, entrant in enumerate(setup.entrants())
        ]
        marshal = Marshal(venue, racers, not setup.no_contact)
        if setup.duel and setup.duel.abreast:
            marshal.line_up_abreast(-CAR_LENGTH, 0)
        else:
            marshal.form_grid(setup.route.grid)
        view = setup.view or (ViewRules() if setup.duel else None)
        self.setup = setup
        self.venue = venue
        self.track = roads.track
        self.racers = racers
        self.timing = Timing(setup, racers)
        self._marshal = marshal
        self.advised: bool = setup.advise is not None
        self._contact: bool = not setup.no_contact
        self._tabletop = Tabletop(venue.layout, marshal) if venue.layout else None
        self._steward = Steward(roads.zones) if roads.zones else None
        self._damage: bool = setup.damage
        self._roaming: bool = setup.free_roam
        self.screen = Screen(view, racers, marshal) if view else None
        self.match = Match(setup.duel, racers, marshal) if setup.duel else None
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

    def warns(self, racer: Racer) -> bool:
        """Whether the view is about to leave the car behind."""
        if self.screen is None or self.finished or self.countdown_ticks > 0:
            return False
        return not (self.match and self.match.duel.pause_ticks) and self.screen.warns(racer)

    def step(self) -> list[Event]:
        events: list[Event] = []
        self.tick += 1
        if self.countdown_ticks > 0:
            # Held, not braked: the brake is also reverse, and would roll a car off the grid.
            self._run_lights(events)
            # However short the countdown, the view is with the cars by the green light.
            self._frame_view(arrive=self.countdown_ticks == 0)
        elif self.finished:
            self._roll_out(events)
        else:
            self._race(events)
        return events

    def enter(self, ledger: Ledger) -> None:
        """An option's state is entered only when it is on, so that off means off."""
        self.tick = ledger.whole("tick", self.tick)
        self.countdown_ticks = ledger.whole("countdown_ticks", self.countdown_ticks)
        self.racing_ticks = ledger.whole("racing_ticks", self.racing_ticks)
        self.finished = ledger.flag("finished", self.finished)
        for racer in self.racers:
            racer.enter(ledger.page(f"racer {racer.row}"))
            if self._tabletop or self.screen:
                racer.enter_mishaps(ledger.page(f"mishaps {racer.row}"))
            if self._damage:
                racer.damage = ledger.real(f"damage {racer.row}", racer.damage)
        if self.screen:
            self.screen.view.enter(ledger.page("view"))
        if self.match:
            self.match.duel.enter(ledger.page("duel"))

    def enter_racer(self, racer: Racer, ledger: Ledger) -> None:
        """All of one racer, whatever the race's options."""
        racer.enter(ledger)
        racer.enter_mishaps(ledger)
        racer.damage = ledger.real("damage", racer.damage)

    def digest(self) -> str:
        hasher = Hasher()
        self.enter(hasher)
        return hasher.digest()

    def parts(self) -> list[object]:
        parts: list[object] = [self, self.racers, self.timing, self._tabletop]
        for r in self.racers:
            parts += [r, r.car, r.controls, r.ground, r.progress, r.crossings, r.splits]
        return parts

    def _race(self, events: list[Event]) -> None:
        self.racing_ticks += 1
        self._drive_cars(events)
        if self._contact:
            separate(self.racers, events)  # after driving, which is what made them overlap
        self._meet_course(events)  # after shunts, so that none can push a car through a wall
        if self._damage:
            dent(self.racers, events)
        self._read_progress(events)
        self._frame_view()  # after progress: the view follows the leader
        if self.match and self.screen:
            self._play_round(self.match, self.screen, events)
        elif self._roaming:
            self.finished = self.timing.out_of_time(self.time())
        else:
            self._play_laps(events)

    def _run_lights(self, events: list[Event]) -> None:
        if self.countdown_ticks % TICKS_PER_SECOND == 0:
            events.append(Event(EventKind.LIGHT, None, to_seconds(self.countdown_ticks)))
        self.countdown_ticks -= 1
        if self.countdown_ticks == 0:
            events.append(Event(EventKind.GREEN))

    def _drive_cars(self, events: list[Event]) -> None:
        tabletop = self._tabletop
        for racer in self.racers:
            racer.before = racer.progress.distance
            if tabletop is not None:
                tabletop.drive(racer, events)
            elif not racer.parked():
                racer.feel_road()
                racer.car.step(racer.controls, racer.ground)

    def _meet_course(self, events: list[Event]) -> None:
        tabletop = self._tabletop
        if tabletop is not None:
            for racer in self.racers:
                tabletop.meet(racer, events)

    def _read_progress(self, events: list[Event]) -> None:
        tabletop = self._tabletop
        for racer in self.racers:
            if racer.parked():
                racer.hold_ticks = max(racer.hold_ticks - 1, 0)
            elif tabletop is not None and racer.fall_ticks > 0:
                tabletop.recover(racer, events)
            elif not self._follow(racer) or racer.wants_respawn:
                self._marshal.put_back(racer, racer.progress.rightful)
                events.append(Event(EventKind.RESPAWN, racer.row))
            if self._steward is not None:
                self._steward.watch(racer, self.tick, events)

    def _follow(self, racer: Racer) -> bool:
        if self._roaming:
            racer.progress.roam(racer.car, self.tick % _SEARCH_TICKS == racer.row)
            return True
        return racer.progress.follow(racer.car)

    def _frame_view(self, arrive: bool = False) -> None:
        if self.screen is not None:
            self.screen.frame(arrive)

    def _play_laps(self, events: list[Event]) -> None:
        if self.screen is not None:
            self.screen.enforce(events)
        now = self.time()
        for racer in self.racers:
            self.timing.credit(racer, now, events)
        rank(self.racers)
        self.finished = self.timing.over(now)

    def _play_round(self, match: Match, screen: Screen, events: list[Event]) -> None:
        if match.duel.pause_ticks == 0:
            screen.enforce(events)
            match.judge(self.racers[screen.view.followed], events)
        elif match.rest():
            self.countdown_ticks = match.duel.countdown_ticks
        self.finished = match.settle(self.timing.out_of_time(self.time()), events)

    def _roll_out(self, events: list[Event]) -> None:
        """The result stands, and the cars come to rest."""
        for racer in self.racers:
            short_of_road = not self.track.closed and racer.car.forward() > _WALKING_SPEED
            racer.controls.set(0.0, 1.0 if short_of_road else 0.0, 0.0, False)
        self._drive_cars(events)
        self._meet_course(events)
        for racer in self.racers:
            racer.fall_ticks += 1 if racer.fall_ticks > 0 else 0
