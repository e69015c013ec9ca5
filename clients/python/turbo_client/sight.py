"""What a bot sees, and how that is made from snapshots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from racing_core import BodyState, Drive, Track
from racing_core.setup import MAIN_ROUTE
from turbo_protocol import Snapshot
from turbo_protocol.api import Guide, Part, TableDrawing
from turbo_protocol.outbound import BodyInfo
from turbo_protocol.snapshot import RacerSnapshot

TICKS_PER_DECISION = 4


class LinePoint(NamedTuple):
    """A point of the best line, and the best speed there for the bot's car."""

    x: float
    y: float
    speed: float


@dataclass(frozen=True)
class Sight:
    """What a bot sees: its car, its distance along and across the track, and the whole race."""

    me: RacerSnapshot
    along: float
    lateral: float
    track: Track
    snapshot: Snapshot
    table: str = ""
    route: str = MAIN_ROUTE
    course: TableDrawing | None = None
    bodies: Sequence[BodyState] = field(default_factory=list)
    best_line: Sequence[LinePoint] = field(default_factory=list)
    fixed_obstacles: Sequence[Part] = field(default_factory=list)


class UseItem(NamedTuple):
    """A bot returns its drive in this, to use the item that its car holds as well."""

    drive: Drive


Bot = Callable[[Sight], Drive | UseItem]


def fixed_obstacles(course: TableDrawing, bodies: Sequence[BodyInfo]) -> list[Part]:
    """A loose obstacle is one of the bodies in a race where things move, and otherwise fixed."""
    homes = {(body.x, body.y) for body in bodies}
    return [part for part in course.obstacles if not (part.loose and (part.x, part.y) in homes)]


class BotRunner:
    """Turns one race's snapshots into sights, and asks a bot to drive thirty times a second."""

    def __init__(
        self,
        bot: Bot,
        seat: int,
        track: Track,
        course: TableDrawing,
        guide: Guide,
        bodies: list[BodyInfo],
    ) -> None:
        self._bot = bot
        self._seat = seat
        self._track = track
        self._course = course
        self._line = [
            LinePoint(x, y, v) for (x, y, _), v in zip(guide.dashes, guide.speeds, strict=True)
        ]
        self._bodies = [
            BodyState(
                kind=b.kind, x=b.x, y=b.y, vx=0, vy=0, radius=b.radius, phase=b.phase, owner=b.owner
            )
            for b in bodies
        ]
        self._fixed_obstacles = fixed_obstacles(course, bodies)
        self._along = 0.0
        self._placings = -1
        self._next_tick = 0

    def decide(self, snapshot: Snapshot) -> tuple[Drive | None, bool]:
        """The drive, if one is due, and whether to use an item."""
        me = next((racer for racer in snapshot.racers if racer.seat == self._seat), None)
        if me is None or snapshot.tick < self._next_tick:
            return None, False
        # A car that has been put down somewhere else is searched for along the whole track.
        near = self._along if me.placings == self._placings else None
        self._along, lateral = self._track.locate(me.x, me.y, near)
        self._placings = me.placings
        self._next_tick = snapshot.tick + TICKS_PER_DECISION
        course, bodies = self._course, self._bodies_in(snapshot)
        table = course.name, course.route, course, bodies, self._line, self._fixed_obstacles
        answer = self._bot(Sight(me, self._along, lateral, self._track, snapshot, *table))
        if isinstance(answer, UseItem):
            return answer.drive, me.item is not None or me.out
        return answer, False

    def _bodies_in(self, snapshot: Snapshot) -> list[BodyState]:
        bodies = list(self._bodies)
        for now in snapshot.bodies:
            bodies[now.index] = replace(
                bodies[now.index], x=now.x, y=now.y, vx=now.vx, vy=now.vy, phase=now.phase
            )
        return [body for body in bodies if body.phase != "hidden"]
