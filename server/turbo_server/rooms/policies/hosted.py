"""A room that somebody opened, and that its host runs."""

from turbo_protocol.modes import MODES
from turbo_protocol.options import DRAFT_PREFIX
from turbo_server.rooms.people.host_role import HostRole
from turbo_server.rooms.people.roster import HOLD_SECONDS, Roster
from turbo_server.rooms.policies.policy import RoomPolicy
from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.rooms.racing.series import RaceSeries


class HostedPolicy(RoomPolicy):
    """Anyone may sit. A race starts when the host says so, or when all are ready."""

    kind = "hosted"
    has_host = True

    def __init__(self, roster: Roster, series: RaceSeries, host_role: HostRole) -> None:
        super().__init__(roster, series)
        self._host_role = host_role

    def review(self, now: float) -> None:
        series = self._series
        self._host_role.review(now, series.phase == "racing" and MODES[series.options.mode].ends)

    def note_result(self, room_race: RoomRace) -> None:
        series = self._series
        if series.options.vote and not room_race.options.table.startswith(DRAFT_PREFIX):
            series.open_ballot([t for t in series.tables_to_follow() if t != series.options.table])
        elif series.cup and MODES[room_race.options.mode].cup:
            series.turn_to_cups_next_table()

    def reason_to_close(self, now: float) -> str | None:
        if self._roster.members or self._host_role.awaits_founder(now, HOLD_SECONDS):
            return None
        return "everyone left"
