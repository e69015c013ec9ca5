"""The physics and the rules: what the digest covers and `PHYSICS` versions.

Drivers are outside it. They only set controls, so a better bot is not a different world.
"""

from racing_core.ledger import Ledger
from racing_core.maths import TICKS_PER_SECOND, to_seconds, to_ticks
from racing_core.race.events import Event, EventKind, Phase
from racing_core.race.placing import form_grid, put_back
from racing_core.race.racer import Racer
from racing_core.race.shunts import separate
from racing_core.race.timing import Timing, rank
from racing_core.setup import Setup
from racing_core.track.track import Track, track_of


class World:
    def __init__(self, setup: Setup) -> None:
        track: Track = track_of(setup.route)
        racers = [
            Racer(row, entrant, track, max(to_ticks(setup.patience), 1))
            for row, entrant in enumerate(setup.entrants())
        ]
        form_grid(racers)
        self.setup = setup
        self.track = track
        self.racers = racers
        self.timing = Timing(setup, racers)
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

    def step(self) -> list[Event]:
        events: list[Event] = []
        self.tick += 1
        if self.countdown_ticks > 0:
            # Held, not braked: the brake is also reverse, and would roll a car off the grid.
            self._run_lights(events)
        elif self.finished:
            self._roll_out()
        else:
            self._race(events)
        return events

    def enter(self, ledger: Ledger) -> None:
        self.tick = ledger.whole("tick", self.tick)
        self.countdown_ticks = ledger.whole("countdown_ticks", self.countdown_ticks)
        self.racing_ticks = ledger.whole("racing_ticks", self.racing_ticks)
        self.finished = ledger.flag("finished", self.finished)
        for racer in self.racers:
            racer.enter(ledger.page(f"racer {racer.row}"))

    def _race(self, events: list[Event]) -> None:
        self.racing_ticks += 1
        self._drive_cars()
        separate(self.racers, events)  # after driving, which is what made them overlap
        self._read_progress(events)
        rank(self.racers)
        self.finished = self.timing.over(self.time())

    def _run_lights(self, events: list[Event]) -> None:
        if self.countdown_ticks % TICKS_PER_SECOND == 0:
            events.append(Event(EventKind.LIGHT, None, to_seconds(self.countdown_ticks)))
        self.countdown_ticks -= 1
        if self.countdown_ticks == 0:
            events.append(Event(EventKind.GREEN))

    def _drive_cars(self) -> None:
        for racer in self.racers:
            racer.drive()

    def _read_progress(self, events: list[Event]) -> None:
        for racer in self.racers:
            before = racer.progress.distance
            if not racer.progress.follow(racer.car) or racer.wants_respawn:
                put_back(racer, racer.progress.rightful, self.racers)
                events.append(Event(EventKind.RESPAWN, racer.row))
            self.timing.credit(racer, before, self.time(), events)

    def _roll_out(self) -> None:
        """The result stands, and the cars come to rest."""
        for racer in self.racers:
            racer.controls.release()
        self._drive_cars()
