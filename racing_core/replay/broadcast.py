"""A replay's gaps and moments, from its tape alone, so that they outlast a change of physics."""

from typing import Final

from racing_core.maths import nearest, to_seconds
from racing_core.race.broadcast.gaps import GapTimer
from racing_core.race.broadcast.moment import Moment
from racing_core.race.broadcast.moment_finder import TICKS_PER_LOOK, MomentFinder
from racing_core.race.broadcast.standing import NOT_FINISHED, Standing
from racing_core.race.events import Event, EventKind
from racing_core.race.recording.pose_recorder import clocks_of
from racing_core.race.recording.tape import PLACE_STEPS, TICKS_PER_FRAME, Tape
from racing_core.replay.replay_data import ReplayData
from racing_core.setup import Setup
from racing_core.track.roads import roads_of

_KINDS: Final = {str(kind): kind for kind in EventKind}


class TapedCar:
    """Fills in one car's standing from its tape and its result, and keeps the gaps that it gets."""

    def __init__(self, standing: Standing, tape: Tape, finish_time: float | None) -> None:
        self.standing = standing
        self.gaps: list[float] = []  # by frame
        self.laps_down: list[int] = []
        self._xs, self._ys = tape.column("x"), tape.column("y")
        self._distances, self._places = tape.column("distance"), tape.column("place")
        self._finish_time = finish_time

    def read(self, frame: int) -> None:
        car = self.standing
        car.x = float(self._xs[frame]) / PLACE_STEPS
        car.y = float(self._ys[frame]) / PLACE_STEPS
        car.distance = float(self._distances[frame]) / PLACE_STEPS
        car.place = self._places[frame]

    def drive_on(self, frames: float) -> None:
        """The race's last few ticks come after the tape's last frame."""
        last_frame = self._distances[-1] - self._distances[max(len(self._distances) - 2, 0)]
        self.standing.distance += frames * float(last_frame) / PLACE_STEPS

    def finish(self) -> None:
        time = self._finish_time
        self.standing.crossed = NOT_FINISHED if time is None else time - self.standing.penalty


class ReplayBroadcast:
    """Plays a replay through once, and keeps all that its spectators would have been told."""

    def __init__(self, setup: Setup, data: ReplayData) -> None:
        pole = max([tape.column("distance")[0] for tape in data.tapes])
        track = roads_of(setup.route).track
        self._timer = GapTimer(setup, track, len(data.tapes), float(pole) / PLACE_STEPS)
        self._finder = MomentFinder(setup, self._timer)
        self._carry_penalty: float = setup.view.carry_penalty if setup.view else 0.0
        self._events = data.events
        self._events_read = 0
        self.cars = [
            TapedCar(car, data.tapes[car.row], data.results[car.row]["finish_time"])
            for car in self._timer.standings
        ]
        self.moments: list[Moment] = []  # the best first
        self.penalties: list[tuple[int, int, float]] = []  # tick, grid row and seconds
        self._play(data, data.clocks[clocks_of(setup).index("racing")])

    def _play(self, data: ReplayData, racing_ticks: list[int]) -> None:
        for frame, racing in enumerate(racing_ticks):
            tick, now = frame * TICKS_PER_FRAME, to_seconds(racing)
            self._read_events(tick)
            for car in self.cars:
                car.read(frame)
            self._measure(now)
            for car in self.cars:
                car.gaps.append(car.standing.gap)
                car.laps_down.append(car.standing.laps_down)
            if tick % TICKS_PER_LOOK == 0:
                self.moments += self._finder.look(tick, now, False)
        ticks_left = data.ticks - (len(racing_ticks) - 1) * TICKS_PER_FRAME
        self._read_events(data.ticks)
        for car in self.cars:
            car.drive_on(float(ticks_left) / float(TICKS_PER_FRAME))
            car.standing.place = data.results[car.standing.row]["place"]
        end = to_seconds(racing_ticks[-1] + ticks_left)
        self._measure(end)
        self.moments += self._finder.look(data.ticks, end, True)
        self.moments = [moment for moment in self.moments if self._stands(moment)]
        self.moments.sort(key=lambda moment: -moment.weight)

    def _stands(self, moment: Moment) -> bool:
        """A car that a stand-in drove loses its win at the end."""
        return moment.kind != "photo_finish" or self.cars[moment.racers[0]].standing.place == 1

    def _measure(self, now: float) -> None:
        self._timer.follow(max([car.standing.distance for car in self.cars]), now)
        self._timer.measure(now)

    def _read_events(self, until_tick: int) -> None:
        events = self._events
        while self._events_read < len(events) and events[self._events_read][0] <= until_tick:
            tick, name, row, value = events[self._events_read]
            self._events_read += 1
            if name in _KINDS and row is not None:
                self._read_event(tick, Event(_KINDS[name], row, float(value)), row)

    def _read_event(self, tick: int, event: Event, row: int) -> None:
        self._finder.note(tick, event)
        if event.kind is EventKind.FINISH:
            self.cars[row].finish()
        elif event.kind is EventKind.CATCH_UP and self._carry_penalty > 0.0:
            # An event's value is stored rounded, and a penalty is the least one plus whole seconds.
            seconds = self._carry_penalty + event.value - float(nearest(self._carry_penalty))
            self.cars[row].standing.penalty += seconds
            self.penalties.append((tick, row, seconds))
