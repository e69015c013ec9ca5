"""A newcomer's first minute: a drive with a coach, and then a gentle race."""

from typing import Any

from racing_core import TICKS_PER_SECOND
from turbo_protocol import Refusal, inbound
from turbo_protocol.options import RoomOptions
from turbo_protocol.outbound import Notice
from turbo_protocol.refusal_wording import untranslated
from turbo_server.rooms.lesson.coach import Coach
from turbo_server.rooms.policies.solo import RoomParts, SoloPlan, SoloPolicy
from turbo_server.rooms.racing.pacing import TICKS_PER_PACING, pace_bots
from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.tables.lesson_table import LESSON_TABLE

_BOTH: dict[str, Any] = {
    "name": "Driving lesson",
    "moving": False,
    "reactions": False,
    "auto_start": False,
}
_DRIVE = RoomOptions(table=LESSON_TABLE, mode="free_roam", **_BOTH)
_FIRST_RACE = RoomOptions(table="breakfast", laps=1, bots=3, skill=0.0, **_BOTH)
_PACES_ALONGSIDE = (0.85, 0.55, 0.35)  # as `pace_bots` takes them
_PRAISE_TICKS = 2 * TICKS_PER_SECOND  # between the last step and the race


class LessonPlan(SoloPlan):
    """Every lesson is the same."""

    kind = "lesson"

    options: RoomOptions = _DRIVE


class LessonPolicy(SoloPolicy[LessonPlan]):
    """Its first race is the drive, which is not recorded. Every later one is an ordinary race."""

    kind = "lesson"
    plan_type = LessonPlan
    has_stand_ins = False  # or a bot would take the lesson for someone who had looked away
    watches_steps = True

    def __init__(
        self, parts: RoomParts, plan: LessonPlan, coach: dict[str, Any] | None = None
    ) -> None:
        super().__init__(parts, plan)
        self._coach = Coach(**coach or {})
        self._praise_ticks = 0
        self._has_news = False

    def prepare(self) -> None:
        self._series.set_options(_DRIVE)

    def check(self, request: inbound.RoomRequest) -> None:
        if not isinstance(request, inbound.Skip):
            super().check(request)

    def skip(self, whole: bool) -> None:
        drive = self._drive
        if drive is None:
            raise Refusal(
                "wrong_moment", untranslated("the lesson is over, so there is nothing to skip")
            )
        if whole:
            self._coach.skip_all()
        else:
            self._coach.skip_step(drive.race.world.racers[0])
        self._has_news = True
        if self._coach.is_over:
            self._series.stop()

    def pass_time(self, now: float) -> None:
        if self._drive and self._praise_ticks >= _PRAISE_TICKS:
            self._series.stop()

    def start_race(self) -> RoomRace:
        """A `start` in mid-lesson goes back to the beginning of the step that is on."""
        if self._coach.is_over:
            self._series.set_options(_FIRST_RACE)
            return super().start_race()
        drive = super().start_race()
        self._coach.begin_drive(drive.race.world.racers[0])
        return drive

    def after_step(self, room_race: RoomRace, notices: list[Notice]) -> None:
        world = room_race.race.world
        if room_race.options.table != LESSON_TABLE:
            if world.tick % TICKS_PER_PACING == 0:
                pace_bots(room_race.race, _PACES_ALONGSIDE)
            return
        self._praise_ticks += self._coach.is_over
        has_changed = world.countdown_ticks == 0 and self._coach.watch(world.racers[0])
        if has_changed or self._has_news:
            self._has_news = False
            notices.extend(self.notices_so_far(room_race))

    def notices_so_far(self, room_race: RoomRace) -> list[Notice]:
        return [self._coach.status(racing=room_race.options.table != LESSON_TABLE)]

    def reason_to_close(self, now: float) -> str | None:
        if (drive := self._drive) and drive.results:
            return "the lesson ran out of time"
        return super().reason_to_close(now)

    def save(self) -> dict[str, Any]:
        return super().save() | {"coach": self._coach.save()}

    @property
    def _drive(self) -> RoomRace | None:
        room_race = self._series.current_race
        return room_race if room_race and room_race.options.table == LESSON_TABLE else None
