"""How a race stands, and how it ended, as messages."""

from collections.abc import Sequence

from racing_core import Ghost, Race
from racing_core.maths import LARGEST
from racing_core.race.duel_state import duel_state
from turbo_protocol.options import Medal
from turbo_protocol.outbound import Laps, RacerInfo, RacerLaps, Result, Results, Round, Split
from turbo_server.rooms.racing.time_trial import TimeTrial


def score_of(race: Race) -> Laps | Round:
    world = race.world
    if world.duel:
        return Round.model_validate(duel_state(world.duel), from_attributes=True)
    laps = [
        RacerLaps(
            lap_times=racer.lap_times(),
            finish_time=racer.finish_time(),
            lap_starts=racer.lap_starts() if world.setup.lap_restarts else [],
            penalty=racer.penalty,
            carried_laps=[int(lap) for lap in racer.carried_laps],
        )
        for racer in world.racers
    ]
    record = min(filter(None, (racer.best_lap() for racer in world.racers)), default=None)
    closes_at = world.timing.closes_at()
    return Laps(
        racers=laps, lap_record=record, closes_at=None if closes_at == LARGEST else closes_at
    )


def split_of(race: Race, row: int, ghost: Ghost | None) -> Split:
    """For the sector that the racer has just ended, at a timeline or at the line."""
    *earlier, latest = [lap for lap in race.world.racers[row].sector_times() if lap]
    sector = len(latest) - 1
    times = [lap[sector] for lap in earlier]
    if ghost:
        marks = [0.0, *map(ghost.time_at, race.world.venue.roads.timelines), ghost.lap_time]
        times.append(marks[sector + 1] - marks[sector])
    best = min(times, default=None)
    return Split(racer=row, sector=sector + 1, time=latest[sector], best=best)


def results_of(race: Race, racers: Sequence[RacerInfo], replay: str | None) -> Results:
    state = race.state()
    standings = [
        Result(
            **info.model_dump(),
            racer=row,
            place=racer.place,
            laps=racer.lap,
            finish_time=racer.finish_time,
            best_lap=racer.best_lap,
            points=state.duel.points[row] if state.duel else None,
            stand_in=round(race.world.racers[row].wheel_time.stand_in_share(), 3),
            bot=not racer.human,
            penalty=racer.penalty,
            assisted=race.drivers.slots[row].was_assisted,
        )
        for row, (info, racer) in enumerate(zip(racers, state.racers, strict=True))
    ]
    standings.sort(key=lambda result: result.place)
    return Results(replay=replay, tick=state.tick, digest=race.digest(), standings=standings)


def by_best_lap(results: Results, time_trial: TimeTrial | None) -> Results:
    """A time trial's order and medals, by the laps that people drove for themselves.

    Someone who had steering help in every lap still has their time, but comes after the others.
    One that was taken over has no `time_trial`. It has no medals, and every lap counts.
    """
    by_row = sorted(results.standings, key=lambda result: result.racer)
    times = time_trial.own_times() if time_trial else [result.best_lap for result in by_row]

    def medal_of(row: int) -> Medal | None:
        return time_trial.targets[row].medal(times[row]) if time_trial else None

    def lap_shown(result: Result) -> float | None:
        helped_lap = result.best_lap if result.assisted and not result.stand_in else None
        return times[result.racer] or helped_lap

    ordered = sorted(
        results.standings,
        key=lambda result: (times[result.racer] or LARGEST, lap_shown(result) or LARGEST),
    )
    standings = [
        each.model_copy(
            update={"place": n + 1, "best_lap": lap_shown(each), "medal": medal_of(each.racer)}
        )
        for n, each in enumerate(ordered)
    ]
    return results.model_copy(update={"standings": standings})
