"""A time trial: each driver against their own best lap and the record."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Literal

from racing_core import TICKS_PER_SECOND, Ghost, Race, Setup
from racing_core.race.ghosts.ghost_tracker import GhostTracker
from racing_core.race.recording.tape import ANGLE_STEPS, PLACE_STEPS
from turbo_protocol.modes import MOST_ON_A_SCREEN
from turbo_protocol.options import Medal
from turbo_protocol.outbound import Gaps, GhostLap, Ghosts, Medals, Notice

_GAP_TICKS = TICKS_PER_SECOND // 8
_POSES_PER_SECOND = 15
_MOST_POSES = 1000
# A lap's gap fades out early in the next lap, and until then it tells of the ghost that it beat.
_SECRET_GAP_TICKS = 4 * TICKS_PER_SECOND


@dataclass
class LapTargets:
    """The laps that one player tries to beat, in one car on one route."""

    best: Ghost | None = None
    is_best_secret: bool = False
    """Whether the best may be from a private room: this one as it was, or any in the store."""
    record: Ghost | None = None
    holder: str = ""
    medals: Medals | None = None
    # Making a message takes milliseconds, and each restart sends the same ones again.
    _messages: dict[str, GhostLap] = field(default_factory=dict, compare=False)

    def message(self, kind: Literal["best", "record"], name: str, ghost: Ghost) -> GhostLap:
        known = self._messages.get(kind)
        if known is None or (known.name, known.time) != (name, ghost.lap_time):
            known = self._messages[kind] = _ghost_message(kind, name, ghost)
        return known

    def laps(self, best: Ghost | None) -> list[GhostLap]:
        """That best lap, and the record if it is faster."""
        laps = [self.message("best", "", best)] if best else []
        if self.record and _beats(self.record, best):
            laps.append(self.message("record", self.holder, self.record))
        return laps

    def update(self, known: "LapTargets") -> None:
        """Take what the store knows. It may lack the last lap, so the faster best is kept."""
        if _beats(known.best, self.best):
            self.best, self.is_best_secret = known.best, True
        self.record, self.holder, self.medals = known.record, known.holder, known.medals

    def medal(self, time: float | None) -> Medal | None:
        medals: tuple[Medal, ...] = ("gold", "silver", "bronze")
        if time is None or self.medals is None:
            return None
        return next((medal for medal in medals if time <= getattr(self.medals, medal)), None)


@dataclass(frozen=True)
class TargetsWanted:
    """A request to the store for each driver's `LapTargets`."""

    race_number: int
    setup: Setup
    players: tuple[str, ...]
    """By grid row."""


class TimeTrial:
    """Follows each car's laps against its ghosts, and reports the gaps. It has no bots."""

    def __init__(self, race: Race, targets: Sequence[LapTargets]) -> None:
        self.targets = targets
        self.new_best_rows: list[int] = []  # until someone takes them, to ask for their `ghosts`
        self.has_unsaved_best = False
        self._race = race
        self._unread_rows: set[int] = set()
        self._secret_until_ticks = [0] * len(targets)  # for each row's gap
        self._trackers = [
            GhostTracker(race.world, slot, exact=False) for slot in race.drivers.slots
        ]
        for tracker, target in zip(self._trackers, targets, strict=True):
            tracker.skip_lap()
            tracker.best, tracker.rival = target.best, target.record

    def update_targets(self, row: int, known: LapTargets) -> Ghosts:
        target, tracker = self.targets[row], self._trackers[row]
        target.update(known)
        tracker.best, tracker.rival = target.best, target.record
        return self.ghosts(row)

    def before_step(self) -> None:
        for tracker in self._trackers:
            tracker.before_step()

    def after_step(self, notices: list[Notice]) -> None:
        for row, tracker in enumerate(self._trackers):
            if tracker.after_step(count_bots=False):
                target = self.targets[row]
                if target.is_best_secret:
                    self._secret_until_ticks[row] = self._race.tick + _SECRET_GAP_TICKS
                target.best, target.is_best_secret = tracker.best, False
                self.new_best_rows.append(row)
                self.has_unsaved_best = True
                self._unread_rows.add(row)
        if self._race.tick % _GAP_TICKS == 0 and self._race.phase == "racing":
            gaps = [
                tracker.gap() if tracker.running() and row not in self._unread_rows else None
                for row, tracker in enumerate(self._trackers)
            ]
            if any(gap is not None for gap in gaps):
                notices.append(Gaps(gaps=gaps))

    def restore_own_times(self, own_times: Sequence[float | None]) -> None:
        for tracker, time in zip(self._trackers, own_times, strict=True):
            tracker.own_time = time

    def own_times(self) -> list[float | None]:
        """Each driver's best lap of this race with no bot or steering help in it."""
        return [tracker.own_time for tracker in self._trackers]

    def medals_won(self) -> list[Medal | None]:
        """By grid row."""
        return [each.medal(time) for each, time in zip(self.targets, self.own_times(), strict=True)]

    def ghosts(self, row: int) -> Ghosts:
        """Reading a new ghost takes milliseconds, so it is done here and never in a step."""
        self._unread_rows.discard(row)
        target = self.targets[row]
        return Ghosts(racer=row, laps=target.laps(target.best), medals=target.medals)

    def ghosts_for_spectators(self, row: int) -> Ghosts:
        """The medals, the public record, and a best lap only if it was driven in this room."""
        target = self.targets[row]
        laps = target.laps(None if target.is_best_secret else target.best)
        if len(self.targets) > MOST_ON_A_SCREEN:  # every car's poses for every spectator add up
            laps = [lap.model_copy(update={"poses": []}) for lap in laps]
        return Ghosts(racer=row, laps=laps, medals=target.medals)

    def rows_with_secret_gaps(self) -> list[int]:
        """A gap and a lap time together give away the time of the ghost."""
        return [
            row
            for row, target in enumerate(self.targets)
            if target.is_best_secret or self._race.tick < self._secret_until_ticks[row]
        ]


def without_rows(gaps: Gaps, rows: Collection[int]) -> Gaps:
    return Gaps(gaps=[None if row in rows else gap for row, gap in enumerate(gaps.gaps)])


def _beats(ghost: Ghost | None, other: Ghost | None) -> bool:
    return ghost is not None and (other is None or ghost.lap_time < other.lap_time)


def _ghost_message(kind: Literal["best", "record"], name: str, ghost: Ghost) -> GhostLap:
    spans = min(ceil(ghost.lap_time * _POSES_PER_SECOND), _MOST_POSES)
    poses = []
    for n in range(spans + 1):
        pose = ghost.pose(ghost.lap_time * n / spans)
        poses += [pose.x * PLACE_STEPS, pose.y * PLACE_STEPS, pose.heading * ANGLE_STEPS]
    return GhostLap(kind=kind, name=name, time=ghost.lap_time, poses=[round(v) for v in poses])
