"""When a room's next race starts without anyone sending `start`."""

from turbo_protocol.options import RoomOptions
from turbo_server.rooms.people.roster import Roster
from turbo_server.rooms.people.start_countdown import StartCountdown
from turbo_server.rooms.policies.policy import RoomPolicy
from turbo_server.rooms.racing.line_up import attentive_members


def review_start(
    policy: RoomPolicy, roster: Roster, options: RoomOptions, countdown: StartCountdown, now: float
) -> bool:
    """Between races. Brings the countdown up to date, and says whether the race is due."""
    line_up = policy.line_up()
    can_start = policy.why_not_start(line_up) is None
    starts_itself = can_start and options.auto_start
    awaited = attentive_members(line_up.starters if starts_itself else [], now)
    # Someone in the queue may ask too, or a grid of sleepers would keep them waiting for ever.
    may_ask = roster.seated() if starts_itself and options.open_to_all else []
    planned_at = policy.planned_start(now) if can_start else None
    countdown.update(attentive_members(may_ask, now), now, planned_at)
    due = all(member.ready for member in awaited) or countdown.seconds_left == 0
    on_time = planned_at is not None and now >= planned_at
    return on_time or (due and any(member.connected for member in awaited))
