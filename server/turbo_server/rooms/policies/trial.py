"""A time trial for one."""

from typing import Any

from turbo_protocol.outbound import Notice
from turbo_server.rooms.policies.solo import RoomParts, SoloPlan, SoloPolicy
from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.rooms.racing.solo_trial import SoloTrial

# Less than a race's time limit, so that a forgotten tab leaves nothing in the history.
_IDLE_SECONDS = 10 * 60.0
_FIRST_COUNTDOWN_SECONDS = 2.0  # while the page paints the table
_COUNTDOWN_SECONDS = 0.5


class TrialPlan(SoloPlan):
    """A route to drive against the clock, and the ghost to chase."""

    kind = "trial"

    ghost: str


class TrialPolicy(SoloPolicy[TrialPlan]):
    """Its driver always has a ghost, and is told after each lap how that went."""

    kind = "trial"
    plan_type = TrialPlan
    has_stand_ins = False

    def __init__(self, parts: RoomParts, plan: TrialPlan) -> None:
        super().__init__(parts, plan)
        self._series.trials.choice = plan.ghost

    def setup_changes(self) -> dict[str, Any]:
        is_first = not self._series.races_started
        return {"countdown": _FIRST_COUNTDOWN_SECONDS if is_first else _COUNTDOWN_SECONDS}

    def notices_so_far(self, room_race: RoomRace) -> list[Notice]:
        trial = room_race.time_trial
        return [trial.status()] if isinstance(trial, SoloTrial) else []

    def chase(self, ghost: str) -> None:
        self.plan = self.plan.model_copy(update={"ghost": ghost})
        self._series.chase(ghost)

    def reason_to_close(self, now: float) -> str | None:
        seat = self.seat
        if seat and self._series.phase == "racing" and now - seat.member.active_at > _IDLE_SECONDS:
            return "nobody has driven in it for ten minutes"
        return super().reason_to_close(now)
