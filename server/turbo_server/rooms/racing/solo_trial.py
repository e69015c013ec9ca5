"""A time trial for one: a single ghost of the driver's choice, and a report on each lap."""

from collections.abc import Sequence
from dataclasses import dataclass

from racing_core import Race
from racing_core.race.recording.tape import TICKS_PER_FRAME
from racing_core.replay.laps import LapFault
from turbo_protocol.outbound import Ghosts, Notice
from turbo_protocol.trials import LapReport, TrialStatus
from turbo_server.rooms.racing.lap_trace import LapTrace
from turbo_server.rooms.racing.rival import Rival
from turbo_server.rooms.racing.time_trial import LapTargets, TimeTrial, is_of_another_person

_ROW = 0


@dataclass(frozen=True)
class _EndedLap:
    """What a lap's report needs from the moment that it ended."""

    number: int
    time: float
    fault: LapFault | None
    standing_start: bool
    earlier_best: float | None
    against: Rival | None
    trace: LapTrace | None


class SoloTrial(TimeTrial):
    """It judges a lap as `laps_of` will judge the replay, so no medal is shown and then not kept.

    Its tracker is given no best lap, and so measures the gap to whichever ghost is chased.
    """

    def __init__(
        self, race: Race, targets: LapTargets, interruptions: Sequence[int], is_recorded: bool
    ) -> None:
        """`interruptions` is the race's own list, which grows."""
        self._interruptions = interruptions
        self._is_recorded = is_recorded
        self._chased: Rival | None = None
        super().__init__(race, [targets])
        self._slot = race.drivers.slots[_ROW]
        self._laps = len(self._slot.racer.crossings)
        self._ended: list[_EndedLap] = []
        self._own_time: float | None = None
        self._trace: LapTrace | None = None
        self._begin_lap(standing_start=race.world.racing_ticks == 0)
        if race.world.racing_ticks:  # restored in the middle of a lap
            self._trace = None

    def before_step(self) -> None:
        super().before_step()
        racer, lap_time = self._slot.racer, self._trackers[_ROW].lap_time()
        if self._race.world.countdown_ticks > 0 or lap_time < 0.0:  # it stands on the grid
            self._begin_lap(standing_start=True)
        elif self._trace is not None:
            line = self._laps * self._race.track.length
            self._trace.follow(lap_time, racer.progress.distance - line)
        self._was_assisted |= self._slot.assisted

    def restore_own_times(self, own_times: Sequence[float | None]) -> None:
        self._own_time = own_times[_ROW]
        self.targets[_ROW].note_time(self._own_time)

    def own_times(self) -> list[float | None]:
        return [self._own_time]

    def ghosts(self, row: int) -> Ghosts:
        laps = [self._chased.message] if self._chased else []
        return Ghosts(racer=row, laps=laps, medals=self.targets[row].medals)

    def news(self, row: int) -> list[Notice]:
        ended, self._ended = self._ended, []
        self._aim(row)
        if best := self.targets[row].best:
            best.time_at(0.0)  # splits go by it, and the first look is too slow for a step
        return [*map(self._report, ended), self.ghosts(row), self.status()]

    def status(self) -> TrialStatus:
        targets = self.targets[_ROW]
        own, record = targets.own_rival(), targets.record_to_beat()
        offered = [each for each in (*targets.medal_laps, own, record, targets.chosen) if each]
        return TrialStatus(
            ghost=targets.choice,
            chasing=self._chased.target() if self._chased else None,
            gone=targets.is_chosen_gone,
            targets=[each.target() for each in sorted(offered, key=lambda each: -each.time)],
            best=targets.best_time,
            medal=targets.medal(targets.best_time),
            recorded=self._is_recorded,
        )

    def _aim(self, row: int) -> None:
        self._chased = _chased_of(self.targets[row])
        tracker = self._trackers[row]
        tracker.best, tracker.rival = None, self._chased.ghost if self._chased else None

    def _judge_laps(self) -> None:
        tracker, racer, targets = self._trackers[_ROW], self._slot.racer, self.targets[_ROW]
        tracker.after_step(count_bots=False)
        if len(racer.crossings) == self._laps:
            return
        self._laps, time, fault = len(racer.crossings), racer.lap_times()[-1], self._fault()
        standing_start = self._standing_start and self._race.track.closed
        facts = standing_start, targets.best_time, self._chased, self._trace
        self._ended.append(_EndedLap(self._laps, time, fault, *facts))
        if fault is None:
            self._own_time = min(time, self._own_time or time)
            self.has_unsaved_best |= targets.note_time(time)
            if tracker.best and (targets.best is None or time < targets.best.lap_time):
                targets.best, targets.is_best_secret = tracker.best, False
        self.new_best_rows.append(_ROW)
        self._begin_lap(standing_start=False)
        tracker.best = None

    def _begin_lap(self, standing_start: bool) -> None:
        self._standing_start = standing_start
        self._first_tick = self._race.tick
        self._was_assisted = self._slot.assisted and not standing_start
        self._was_held = self._slot.racer.hold_ticks > 0 and not standing_start
        self._trace = LapTrace(self._race.track)

    def _fault(self) -> LapFault | None:
        if self._was_assisted:
            return "assisted"
        if self._was_held:
            return "carried"
        since = self._first_tick - TICKS_PER_FRAME
        was_stopped = self._trace is None or any(tick >= since for tick in self._interruptions)
        return "interrupted" if was_stopped else None

    def _report(self, lap: _EndedLap) -> LapReport:
        targets, against, counts = self.targets[_ROW], lap.against, lap.fault is None
        medal = targets.medal(lap.time) if counts else None
        is_best = counts and (lap.earlier_best is None or lap.time < lap.earlier_best)
        following = targets.next_to_beat()
        return LapReport(
            lap=lap.number,
            time=lap.time,
            fault=lap.fault,
            standing_start=lap.standing_start,
            new_best=is_best,
            earlier_best=lap.earlier_best,
            medal=medal,
            new_medal=is_best and medal != targets.medal(lap.earlier_best),
            against=against.target() if against else None,
            beaten=counts and against is not None and _beats(lap.time, against),
            stretches=lap.trace.stretches(lap.time, against.ghost) if lap.trace and against else [],
            next=following.target() if following else None,
        )


def _chased_of(targets: LapTargets) -> Rival | None:
    """A choice that there is no lap for gets the next one to beat."""
    if is_of_another_person(targets.choice) and not targets.is_chosen_gone:
        return targets.chosen
    named = [*targets.medal_laps, targets.own_rival(), targets.record_to_beat()]
    chosen = (each for each in named if each and each.choice == targets.choice)
    return next(chosen, None) or targets.next_to_beat()


def _beats(time: float, rival: Rival) -> bool:
    """A medal is won by equalling its time."""
    return time <= rival.time if rival.medal else time < rival.time
