"""How a room stands, as its members are told."""

from turbo_protocol.outbound import RacerInfo, RoomInfo
from turbo_protocol.refusal import arguments_of, key_of
from turbo_server.rooms.people.admission import Admission
from turbo_server.rooms.people.host_role import HostRole
from turbo_server.rooms.people.roster import Roster, has_too_many_controllers
from turbo_server.rooms.policies.policy import RoomPolicy
from turbo_server.rooms.policies.standing import StandingPolicy
from turbo_server.rooms.racing.series import RaceSeries

_SMALL_ROOM_SEATS = 8
_ANNOUNCEMENTS_PER_SWEEP = 4


class Announcements:
    """Keeps a room from telling everyone the same thing twice, or too much at once.

    Each message lists every seat and goes to every seat. So when a crowd joins or gets ready
    together, all but the first few changes wait for the next sweep.
    """

    def __init__(self) -> None:
        self._last: RoomInfo | None = None
        self._since_sweep = 0

    @property
    def is_behind(self) -> bool:
        """Whether there is a change that the room has yet to be told."""
        return self._last is None

    def note_sweep(self) -> None:
        self._since_sweep = 0

    def put_off(self, seats: int) -> bool:
        """Whether a change that can wait should. If so, the next one is news whatever it says."""
        if seats <= _SMALL_ROOM_SEATS or self._since_sweep < _ANNOUNCEMENTS_PER_SWEEP:
            return False
        self._last = None
        return True

    def is_news(self, info: RoomInfo) -> bool:
        """If so, it counts as told."""
        if info == self._last:
            return False
        self._last, self._since_sweep = info, self._since_sweep + 1
        return True


def room_info(
    code: str,
    roster: Roster,
    series: RaceSeries,
    policy: RoomPolicy,
    host_role: HostRole,
    admission: Admission,
    starts_in: int | None,
) -> RoomInfo:
    seats, line_up = roster.seated(), policy.line_up()
    host, founder = host_role.host, host_role.present_founder()
    bots = [
        RacerInfo(**vars(bot), art=series.table.car(bot.car).art, seat=None)
        for bot in series.bots(line_up)
    ]
    racing = series.seats_in_race or line_up.starters
    people = (seat.person for seat in seats)
    cannot_start = policy.why_not_start(line_up)
    return RoomInfo(
        code=code,
        phase=series.phase,
        host=host.id if host else None,
        options=series.options,
        members=[m.info() for m in roster.members.values() if m.seats or m is host],
        seats=[seat.info() for seat in seats],
        spectators=roster.spectators(),
        cup=series.cup.info(people, series.options.teams) if series.cup else None,
        founder=founder.id if founder else None,
        screens=len(roster.screens()),
        shows_controllers=[member.id for member in roster.showing_controllers(racing)],
        too_many_controllers=has_too_many_controllers(racing),
        bots=bots,
        grid_size=line_up.size,
        queue=[seat.number for seat in line_up.queue],
        cannot_start=cannot_start,
        cannot_start_key=key_of(cannot_start),
        cannot_start_args=arguments_of(cannot_start),
        starts_in=starts_in,
        ballot=series.ballot.info(roster.driver_ids()),
        password_version=admission.password_version,
        standing=policy.kind == StandingPolicy.kind,
        message=policy.message,
        tournament=policy.tournament,
        takeover=policy.takeover_info(line_up),
        solo=policy.solo,
    )
