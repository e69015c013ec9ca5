"""Who hears what of a race.

A driver's splits and stored best lap, and the gap to that lap, go only to the screens that they
drive by. Spectators get the times to beat that are no secret.
"""

from turbo_protocol.outbound import Gaps, Ghosts, Notice, Split
from turbo_server.rooms.people.roster import Member, Roster
from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.rooms.racing.time_trial import TimeTrial, without_rows

Addressed = tuple[Member | None, Notice]
"""A notice for one member or, with None, for all."""


def addressed(roster: Roster, room_race: RoomRace, notices: list[Notice]) -> list[Addressed]:
    post: list[Addressed] = []
    for notice in notices:
        if isinstance(notice, Split):
            post += [(viewer, notice) for viewer in _viewers(roster, room_race, notice.racer)]
        elif isinstance(notice, Ghosts) and room_race.time_trial:
            spectators = _spectators(roster.present())
            post += _ghosts(roster, room_race, room_race.time_trial, notice, spectators)
        elif isinstance(notice, Gaps) and room_race.time_trial:
            post += _gaps(roster, room_race, room_race.time_trial, notice)
        else:
            post.append((None, notice))
    return post


def race_so_far(roster: Roster, room_race: RoomRace, only: Member | None) -> list[Addressed]:
    """For one member who has just arrived or, as the race goes on after a pause, for all."""
    return _race_so_far(roster, room_race, only, _spectators([only] if only else roster.present()))


def race_at_start(roster: Roster, room_race: RoomRace) -> list[Addressed]:
    """Spectators get a trial's times to beat from the store's answers, which come a car at a time.

    Every car's for every spectator at once would hold up the tick.
    """
    return _race_so_far(roster, room_race, None, [])


def _race_so_far(
    roster: Roster, room_race: RoomRace, only: Member | None, spectators: list[Member]
) -> list[Addressed]:
    post: list[Addressed] = [(only, notice) for notice in room_race.notices_so_far()]
    if trial := room_race.time_trial:
        for row in room_race.seat_at_row:
            ghosts = _ghosts(roster, room_race, trial, trial.ghosts(row), spectators)
            post += [(member, notice) for member, notice in ghosts if only in (None, member)]
    return post


def _viewers(roster: Roster, room_race: RoomRace, row: int) -> list[Member]:
    return roster.viewers_of(room_race.seat_at_row[row].member, room_race.seats)


def _spectators(members: list[Member]) -> list[Member]:
    return [member for member in members if not member.seats]


def _ghosts(
    roster: Roster, room_race: RoomRace, trial: TimeTrial, own: Ghosts, spectators: list[Member]
) -> list[Addressed]:
    viewers = _viewers(roster, room_race, own.racer)
    post: list[Addressed] = [(viewer, own) for viewer in viewers]
    if others := [each for each in spectators if each not in viewers]:
        public = trial.ghosts_for_spectators(own.racer)
        post += [(spectator, public) for spectator in others]
    return post


def _gaps(roster: Roster, room_race: RoomRace, trial: TimeTrial, gaps: Gaps) -> list[Addressed]:
    secret_rows = set(trial.rows_with_secret_gaps())
    if not secret_rows:
        return [(None, gaps)]
    rows_seen_by: dict[Member, set[int]] = {}
    for row in secret_rows:
        for viewer in _viewers(roster, room_race, row):
            rows_seen_by.setdefault(viewer, set()).add(row)
    post: list[Addressed] = [
        (viewer, without_rows(gaps, secret_rows - rows)) for viewer, rows in rows_seen_by.items()
    ]
    public = without_rows(gaps, secret_rows)
    return post + [(each, public) for each in roster.present() if each not in rows_seen_by]
