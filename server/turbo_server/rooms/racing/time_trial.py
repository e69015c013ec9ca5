"""A time trial: each driver against their own best lap and the record."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from math import inf

from racing_core import TICKS_PER_SECOND, Ghost, Race, Setup
from racing_core.race.ghosts.ghost_tracker import GhostTracker
from turbo_protocol.modes import MOST_ON_A_SCREEN
from turbo_protocol.options import Medal
from turbo_protocol.outbound import Gaps, GhostLap, Ghosts, Medals, Notice
from turbo_protocol.trials import GhostKind
from turbo_server.rooms.racing.rival import Rival

_GAP_TICKS = TICKS_PER_SECOND // 8
# A lap's gap fades out early in the next lap, and until then it tells of the ghost that it beat.
_SECRET_GAP_TICKS = 4 * TICKS_PER_SECOND


def is_of_another_person(choice: str) -> bool:
    """Whether that choice of ghost is a board's entry or a challenge."""
    return ":" in choice


@dataclass
class LapTargets:
    """The laps that one player tries to beat, in one car on one route."""

    best: Ghost | None = None
    is_best_secret: bool = False
    """Whether the best may be from a private room: this one as it was, or any in the store."""
    record: Ghost | None = None
    holder: str = ""
    medals: Medals | None = None
    medal_laps: list[Rival] = field(default_factory=list)
    """Gold first."""
    best_time: float | None = None
    """Of their best lap that counts, which may have no ghost."""
    choice: str = ""
    """The ghost that the driver of a trial for one has asked for."""
    chosen: Rival | None = None
    """That lap, if it is another person's."""
    is_chosen_gone: bool = False
    is_fresh: bool = False
    """Whether the store has answered since the last change that it may have an answer to."""
    _has_seen_erasure: bool = False
    # Each restart sends the same messages again.
    _rivals: dict[str, Rival] = field(default_factory=dict, compare=False)

    def own_rival(self) -> Rival | None:
        return self._rival("best", "own", "", self.best) if self.best else None

    def record_rival(self) -> Rival | None:
        return self._rival("record", "record", self.holder, self.record) if self.record else None

    def record_to_beat(self) -> Rival | None:
        record = self.record_rival()
        return record if record and record.time < (self.best_time or inf) else None

    def next_to_beat(self) -> Rival | None:
        """The slowest medal that is still to win, then the record, and then their own best."""
        unwon = [lap for lap in self.medal_laps if lap.time < (self.best_time or inf)]
        return unwon[-1] if unwon else self.record_to_beat() or self.own_rival()

    def laps(self, with_best: bool) -> list[GhostLap]:
        """Their best lap, and the record if it is faster."""
        best, record = self.own_rival() if with_best else None, self.record_rival()
        laps = [best.message] if best else []
        if record and (best is None or record.time < best.time):
            laps.append(record.message)
        return laps

    def note_time(self, time: float | None) -> bool:
        """True if it is their best."""
        if time is None or time >= (self.best_time or inf):
            return False
        self.best_time, self.is_fresh = time, False
        return True

    def choose(self, choice: str) -> None:
        if choice != self.choice:
            self.choice, self.chosen, self.is_chosen_gone = choice, None, False
            self.is_fresh &= not is_of_another_person(choice)

    def update(self, known: "LapTargets") -> None:
        """Take what the store knows. It may lack the last lap, so the faster best is kept.

        A board's entry is replaced when its driver improves, so one that is chased is kept too.
        """
        if _beats(known.best, self.best):
            self.best, self.is_best_secret = known.best, True
        self.note_time(known.best.lap_time if known.best else None)
        self.note_time(known.best_time)
        self.record, self.holder, self.medals = known.record, known.holder, known.medals
        self.medal_laps = known.medal_laps
        if known.choice == self.choice:
            is_kept = self.chosen and self.chosen.kind == "lap" and not self._has_seen_erasure
            self.chosen, self.is_fresh = self.chosen if is_kept else known.chosen, True
            self.is_chosen_gone = is_of_another_person(self.choice) and self.chosen is None

    def forget_other_people(self) -> None:
        self.record, self.holder, self.chosen, self.is_fresh = None, "", None, False
        self._rivals.pop("record", None)
        self._has_seen_erasure = True  # an answer from before it may still be on its way

    def medal(self, time: float | None) -> Medal | None:
        return self.medals.won_by(time) if self.medals and time is not None else None

    def _rival(self, kind: GhostKind, choice: str, name: str, ghost: Ghost) -> Rival:
        known = self._rivals.get(kind)
        if known is None or (known.name, known.time) != (name, ghost.lap_time):
            known = self._rivals[kind] = Rival(ghost, kind, choice, name)
        return known


@dataclass(frozen=True)
class TargetsWanted:
    """A request to the store for each driver's `LapTargets`."""

    race_number: int
    setup: Setup
    players: tuple[str, ...]
    """By grid row."""
    choice: str = ""
    """As in `LapTargets`."""


class TimeTrial:
    """Follows each car's laps against its ghosts, and reports the gaps. It has no bots."""

    def __init__(self, race: Race, targets: Sequence[LapTargets]) -> None:
        self.targets = targets
        self.new_best_rows: list[int] = []  # until someone takes them, to ask for their `news`
        self.has_unsaved_best = False
        self._race = race
        self._unread_rows: set[int] = set()
        self._secret_until_ticks = [0] * len(targets)  # for each row's gap
        self._trackers = [
            GhostTracker(race.world, slot, exact=False) for slot in race.drivers.slots
        ]
        for row, tracker in enumerate(self._trackers):
            tracker.skip_lap()
            self._aim(row)

    def news(self, row: int) -> list[Notice]:
        """Once a car has set a best lap, or its targets have changed. Never call it in a step."""
        self._aim(row)
        return [self.ghosts(row)]

    def before_step(self) -> None:
        for tracker in self._trackers:
            tracker.before_step()

    def after_step(self, notices: list[Notice]) -> None:
        self._judge_laps()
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
        laps = target.laps(with_best=True)
        bronze = target.medal_laps[-1].message if target.medal_laps and not laps else None
        return Ghosts(racer=row, laps=laps, medals=target.medals, medal_lap=bronze)

    def ghosts_for_spectators(self, row: int) -> Ghosts:
        """The medals, the public record, and a best lap only if it was driven in this room."""
        target = self.targets[row]
        laps = target.laps(with_best=not target.is_best_secret)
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

    def _aim(self, row: int) -> None:
        """With no best lap, the gap is to the record, or else to the bronze medal's lap."""
        target, tracker = self.targets[row], self._trackers[row]
        rival = target.record_rival() or next(reversed(target.medal_laps), None)
        tracker.best, tracker.rival = target.best, rival.ghost if rival else None

    def _judge_laps(self) -> None:
        for row, tracker in enumerate(self._trackers):
            if tracker.after_step(count_bots=False):
                target = self.targets[row]
                if target.is_best_secret:
                    self._secret_until_ticks[row] = self._race.tick + _SECRET_GAP_TICKS
                target.best, target.is_best_secret = tracker.best, False
                self.new_best_rows.append(row)
                self.has_unsaved_best = True
                self._unread_rows.add(row)


def without_rows(gaps: Gaps, rows: Collection[int]) -> Gaps:
    return Gaps(gaps=[None if row in rows else gap for row, gap in enumerate(gaps.gaps)])


def _beats(ghost: Ghost | None, other: Ghost | None) -> bool:
    return ghost is not None and (other is None or ghost.lap_time < other.lap_time)
