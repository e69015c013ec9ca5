"""How a race stands, and how it ended, as messages."""

from collections.abc import Sequence

from racing_core import Race
from turbo_protocol.outbound import Laps, RacerInfo, RacerLaps, Result, Results, Round
from turbo_server.rooms.trial import Target


def score_of(race: Race) -> Laps | Round:
    state = race.state()
    if state.duel:
        return Round.model_validate(state.duel, from_attributes=True)
    laps = [RacerLaps.model_validate(racer, from_attributes=True) for racer in state.racers]
    return Laps(racers=laps, lap_record=state.lap_record, closes_at=state.closes_at)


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
        )
        for row, (info, racer) in enumerate(zip(racers, state.racers, strict=True))
    ]
    standings.sort(key=lambda result: result.place)
    return Results(replay=replay, tick=state.tick, digest=race.digest(), standings=standings)


def by_best_lap(results: Results, targets: Sequence[Target]) -> Results:
    """A time trial's order, with its medals."""
    ordered = sorted(results.standings, key=lambda result: result.best_lap or float("inf"))
    standings = [
        each.model_copy(update={"place": n + 1, "medal": targets[each.racer].medal(each.best_lap)})
        for n, each in enumerate(ordered)
    ]
    return results.model_copy(update={"standings": standings})
