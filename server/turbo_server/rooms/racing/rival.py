"""A lap that a time trial's driver chases."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

from racing_core import Ghost
from racing_core.race.recording.tape import ANGLE_STEPS, PLACE_STEPS
from turbo_protocol.options import Medal
from turbo_protocol.outbound import GhostLap
from turbo_protocol.trials import GhostKind, Target

_POSES_PER_SECOND = 15
_MOST_POSES = 1000


@dataclass(frozen=True)
class Rival:
    """A ghost, and what a driver is told of it. Rooms may share one."""

    ghost: Ghost
    kind: GhostKind
    choice: str
    """What a client gives to chase it."""
    name: str = ""
    medal: Medal | None = None

    @property
    def time(self) -> float:
        return self.ghost.lap_time

    def target(self) -> Target:
        return Target(
            ghost=self.choice, kind=self.kind, time=self.time, medal=self.medal, name=self.name
        )

    @cached_property
    def message(self) -> GhostLap:
        """The first look at a ghost takes milliseconds, so a step must never be the first."""
        spans = min(ceil(self.time * _POSES_PER_SECOND), _MOST_POSES)
        poses = []
        for n in range(spans + 1):
            pose = self.ghost.pose(self.time * n / spans)
            poses += [pose.x * PLACE_STEPS, pose.y * PLACE_STEPS, pose.heading * ANGLE_STEPS]
        whole = [round(value) for value in poses]
        return GhostLap(
            kind=self.kind, name=self.name, time=self.time, poses=whole, medal=self.medal
        )
