"""A time trial: each driver against their own best lap and the record."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal

from racing_core import TICKS_PER_SECOND, Ghost, Race
from racing_core.race.chase import Chase
from racing_core.race.tape import ANGLE_STEPS, PLACE_STEPS
from turbo_protocol.options import Medal
from turbo_protocol.outbound import Gaps, GhostLap, Ghosts, Medals, Notice

_GAP_TICKS = TICKS_PER_SECOND // 8
_POSES_PER_SECOND = 15
_MOST_POSES = 1000


@dataclass
class Target:
    """What one player is after, in one car on one route. It outlives a restart."""

    best: Ghost | None = None
    record: Ghost | None = None
    holder: str = ""
    medals: Medals | None = None

    def learn(self, known: "Target") -> None:
        """The store may not have heard of the last lap yet, so the faster of each is kept."""
        if _beats(known.best, self.best):
            self.best = known.best
        self.record, self.holder, self.medals = known.record, known.holder, known.medals

    def medal(self, time: float | None) -> Medal | None:
        medals: tuple[Medal, ...] = ("gold", "silver", "bronze")
        if time is None or self.medals is None:
            return None
        return next((medal for medal in medals if time <= getattr(self.medals, medal)), None)


class Trial:
    def __init__(self, race: Race, targets: Sequence[Target]) -> None:
        self.targets = targets
        self._race = race
        self._chases = [Chase(race.world, post, exact=False) for post in race.crew.posts]
        for chase, target in zip(self._chases, targets, strict=True):
            chase.skip_lap()
            chase.best, chase.rival = target.best, target.record

    def learn(self, row: int, known: Target) -> Ghosts:
        target, chase = self.targets[row], self._chases[row]
        target.learn(known)
        chase.best, chase.rival = target.best, target.record
        return self.ghosts(row)

    def before_step(self) -> None:
        for chase in self._chases:
            chase.before_step()

    def after_step(self, notices: list[Notice]) -> None:
        for row, chase in enumerate(self._chases):
            if chase.after_step(count_bots=False):
                self.targets[row].best = chase.best
                notices.append(self.ghosts(row))
        if self._race.tick % _GAP_TICKS == 0 and self._race.phase == "racing":
            gaps = [chase.gap() if chase.running() else None for chase in self._chases]
            if any(gap is not None for gap in gaps):
                notices.append(Gaps(gaps=gaps))

    def remember(self, own_times: Sequence[float | None]) -> None:
        for chase, time in zip(self._chases, own_times, strict=True):
            chase.own_time = time

    def own_times(self) -> list[float | None]:
        return [chase.own_time for chase in self._chases]

    def ghosts(self, row: int) -> Ghosts:
        target = self.targets[row]
        laps = [_lap("best", "", target.best)] if target.best else []
        if target.record and _beats(target.record, target.best):
            laps.append(_lap("record", target.holder, target.record))
        return Ghosts(racer=row, laps=laps, medals=target.medals)


def _beats(ghost: Ghost | None, other: Ghost | None) -> bool:
    return ghost is not None and (other is None or ghost.lap_time < other.lap_time)


def _lap(kind: Literal["best", "record"], name: str, ghost: Ghost) -> GhostLap:
    spans = min(ceil(ghost.lap_time * _POSES_PER_SECOND), _MOST_POSES)
    poses = []
    for n in range(spans + 1):
        pose = ghost.pose(ghost.lap_time * n / spans)
        poses += [pose.x * PLACE_STEPS, pose.y * PLACE_STEPS, pose.heading * ANGLE_STEPS]
    return GhostLap(kind=kind, name=name, time=ghost.lap_time, poses=[round(v) for v in poses])
