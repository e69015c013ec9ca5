"""A heat that is waiting or racing, as people are shown it. It names entrants only by their ids."""

from turbo_protocol.tournaments import LiveDriver, LiveHeat
from turbo_server.rooms.heat_progress import CarProgress, HeatProgress
from turbo_server.tournaments.tournament import Heat, Tournament

_FINISHING_SECONDS = 12.0  # time enough for a screen to hear of it, and to cut to the heat


def live_heat(tournament: Tournament, heat: Heat, progress: HeatProgress) -> LiveHeat:
    came = tournament.entries_of(heat, [(player, "") for player in progress.present])
    present, race = [entry.entrant for entry in came if entry], progress.race
    if race is None:
        starts_in = progress.starts_in
        return LiveHeat(code=heat.code, stage="waiting", present=present, starts_in=starts_in)
    entries = tournament.entries_of(heat, [(car.player, car.name) for car in race.cars])
    through = {entry.entrant for entry in tournament.going_through(heat, entries)}
    entered = [(entry, car) for entry, car in zip(entries, race.cars, strict=True) if entry]
    able = [car for entry, car in entered if tournament.may_go_on(entry)]
    inside, outside = able[: len(through)], able[len(through) :]
    return LiveHeat(
        code=heat.code,
        stage="finished" if race.over else "racing",
        present=present,
        lap=race.lap,
        drivers=[
            LiveDriver(
                entrant=entry.entrant,
                racer=car.row,
                place=car.place,
                color=car.color,
                finished=car.finished,
                stand_in=car.stand_in,
                may_go_on=tournament.may_go_on(entry),
                through=entry.entrant in through,
            )
            for entry, car in entered
        ],
        margin=_margin(inside[-1], outside[0]) if inside and outside else None,
        finishing=not race.over and any(map(_is_about_to_finish, inside)),
    )


def _margin(last_in: CarProgress, first_out: CarProgress) -> float | None:
    """None if there is no fight between them, as one is home or only a bot drives it."""
    if last_in.gap is None or first_out.gap is None:
        return None
    if last_in.finished or last_in.stand_in != first_out.stand_in:
        return None
    return round(first_out.gap - last_in.gap, 2)


def _is_about_to_finish(car: CarProgress) -> bool:
    return not car.finished and car.seconds_to_finish <= _FINISHING_SECONDS
