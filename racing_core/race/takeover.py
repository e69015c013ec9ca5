"""A recorded race in which people have taken over cars.

It stays the recorded race, to the bit, until one of them drives otherwise than their car did. So
far every car plays its recording, and the rules go by the people who were in it then. From that
step on, bots drive the other cars and the rules go by the people who are in it now.
"""

from racing_core.encoding.state_visitor import StateVisitor
from racing_core.race.drivers import Drivers, DriverSlot
from racing_core.race.recording.input_log import (
    DRIVE_ENTRY_BYTES,
    RESPAWN,
    RESTART,
    USE_ITEM,
    apply_input_word,
    input_word_of,
    long_at,
)
from racing_core.race.wheel_time import WheelTime
from racing_core.race.world import World


class Takeover:
    """Plays the rest of a recording, and hands the race to its drivers when they depart from it."""

    def __init__(self, world: World, drivers: Drivers) -> None:
        self.as_recorded = True
        self._world = world
        self._drivers = drivers
        self._log = b""
        self._last_tick = 0
        self._read_bytes = 0
        self._words = [0 for _ in world.racers]
        self._people: list[int] = []  # the grid rows that the rules take for people's

    def begin(self, log: bytes, last_tick: int, recorded_people: list[int]) -> None:
        """`log` is an input log with no digests, which begins with every car's word for now."""
        self._log, self._last_tick = log, last_tick
        self._set_people(recorded_people)
        self._read_words()
        for slot in self._drivers.slots:
            slot.set_driving(not slot.racer.human)
            slot.set_assisted(False)
            slot.own_controls.set_word(self._words[slot.racer.row])
            slot.apply_own_controls()

    def before_step(self) -> None:
        """Call once the people and the bots have set their controls."""
        if not self.as_recorded or self._world.finished:
            return
        self._read_words()
        has_run_out = self._world.tick >= self._last_tick
        if has_run_out or any(self._departs(seat) for seat in self._drivers.seats):
            self._hand_over()
        else:
            for racer in self._world.racers:
                apply_input_word(racer, self._words[racer.row])

    def visit_recording(self, visitor: StateVisitor) -> None:
        """It is apart from the state, as it can be large and never changes."""
        self._log = visitor.blob("log", self._log)
        self._last_tick = visitor.whole("last_tick", self._last_tick)

    def visit_state(self, visitor: StateVisitor) -> None:
        self.as_recorded = visitor.flag("as_recorded", self.as_recorded)
        self._read_bytes = visitor.whole("read_bytes", self._read_bytes)
        self._words = _visit_wholes(visitor, "words", self._words)
        self._set_people(_visit_wholes(visitor, "people", self._people))

    def _read_words(self) -> None:
        log, at = self._log, self._read_bytes
        while at < len(log) and long_at(log, at + 1) <= self._world.tick:
            self._words[log[at]] = long_at(log, at + 5)
            at += DRIVE_ENTRY_BYTES
        self._read_bytes = at

    def _departs(self, seat: DriverSlot) -> bool:
        """A press that is left out is no departure, since a socket cannot time one to the tick."""
        if seat.driving:
            return False
        recorded = self._words[seat.racer.row]
        new_presses = input_word_of(seat) & ~recorded & (RESPAWN | RESTART | USE_ITEM)
        return new_presses != 0 or not seat.racer.controls.is_word(recorded)

    def _hand_over(self) -> None:
        """A car that is already home is nobody's, or it would end the race or start its clock."""
        self.as_recorded = False
        for slot in self._drivers.slots:
            slot.racer.wheel_time = WheelTime()
            slot.set_driving(slot.driving)
            slot.set_assisted(slot.assisted)
        racers = [seat.racer for seat in self._drivers.seats]
        self._set_people([racer.row for racer in racers if not racer.finished])
        self._world.timing.reset_extra_time()

    def _set_people(self, rows: list[int]) -> None:
        self._people = rows
        self._world.set_people([racer for racer in self._world.racers if racer.row in rows])


def _visit_wholes(visitor: StateVisitor, name: str, values: list[int]) -> list[int]:
    return [int(each) for each in visitor.reals(name, [float(value) for value in values])]
