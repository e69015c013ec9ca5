"""What is left of a race once it has ended."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

from racing_core import PHYSICS, Setup
from racing_core.race.recording.pose_recorder import RecordedPoses
from turbo_protocol.outbound import ERASED_NAME, Results


@dataclass(frozen=True, kw_only=True)
class FinishedRace:
    """All that the store and the listeners need of a race. It never changes."""

    replay_id: str
    """For a time trial that is still on, it starts with the id of its final replay."""
    number: int
    """Counted from 1 in its room."""
    mode: str
    results: Results | None
    """None if it was stopped before its finish, or is a time trial that is still on."""
    players: Mapping[int, str]
    """By grid row, the store's ids of those who may set records."""

    room_name: str
    private: bool
    public_rows: tuple[int, ...]
    """The grid rows whose laps may go on the public boards."""
    erasures_seen: int
    """The number of the last erasure before its start. Anyone erased since is left unnamed."""
    erased_rows: tuple[int, ...] = ()
    owner: str
    """Whose share of the disk it counts against."""

    setup: Setup
    input_log: bytes
    ticks: int
    interruptions: tuple[int, ...]
    """The ticks at which the race stood still. A lap that spans one sets no record."""
    poses: RecordedPoses | None = None
    """None if the race has to be simulated again to get them."""
    physics: int = PHYSICS

    cup: str = ""
    """The name of the cup against bots that it is a race of, if any."""
    cup_follows: str = ""
    """It counts toward that cup only if this is still the store's `KeptCup.latest`."""

    # A room has no clock and does not know its place in a cluster, so its node fills these in.
    finished_at: float = 0.0
    room_code: str = ""
    room_id: str = ""
    epoch: int = 0

    def describe(self) -> str:
        """For the log, so with nobody's name."""
        return f"race {self.number} of room {self.room_code} on {self.setup.table.name}"

    def without(self, erased_players: Container[str]) -> "FinishedRace":
        rows = tuple(row for row, player in self.players.items() if player in erased_players)
        if not rows:
            return self
        names = (ERASED_NAME if row in rows else name for row, name in enumerate(self.setup.names))
        return replace(
            self,
            results=self.results and self.results.with_erased(rows),
            players={row: player for row, player in self.players.items() if row not in rows},
            setup=replace(self.setup, names=tuple(names)),
            erased_rows=rows,
        )
