"""How a race stands, and how it ended, as messages."""

from collections.abc import Sequence

from racing_core import Ghost, Race
from racing_core.maths import LARGEST
from racing_core.race.drivers import DriverSlot
from racing_core.race.duel_state import duel_state
from racing_core.race.racer import Racer
from turbo_protocol.outbound import Laps, RacerInfo, RacerLaps, Result, Results, Round, Split
from turbo_server.rooms.racing.time_trial import TimeTrial


def score_of(race: Race, time_trial: TimeTrial | None) -> Laps | Round:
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
        racers=laps,
        lap_record=record,
        closes_at=None if closes_at == LARGEST else closes_at,
        by_best_lap=trial_order(race, time_trial) if time_trial else [],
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
            stand_in=_stand_in_share(race.world.racers[row]),
            bot=not racer.human,
            penalty=racer.penalty,
            assisted=race.drivers.slots[row].was_assisted,
        )
        for row, (info, racer) in enumerate(zip(racers, state.racers, strict=True))
    ]
    standings.sort(key=lambda result: result.place)
    return Results(replay=replay, tick=state.tick, digest=race.digest(), standings=standings)


def trial_order(race: Race, time_trial: TimeTrial | None) -> list[tuple[int, float | None]]:
    """Each grid row and its lap, the best first, by the laps that people drove for themselves.

    Someone who had steering help in every lap still has their time, but comes after the others.
    A trial that was taken over has no `time_trial`, and every lap counts.
    """
    slots = race.drivers.slots
    times = time_trial.own_times() if time_trial else [slot.racer.best_lap() for slot in slots]
    shown = [time or _helped_lap(slot) for time, slot in zip(times, slots, strict=True)]
    rows = sorted(
        range(len(slots)),
        key=lambda row: (times[row] or LARGEST, shown[row] or LARGEST, slots[row].racer.place),
    )
    return [(row, shown[row]) for row in rows]


def by_best_lap(results: Results, race: Race, time_trial: TimeTrial | None) -> Results:
    """In a time trial's order, and with its medals."""
    at_row = {result.racer: result for result in results.standings}
    medals = time_trial.medals_won() if time_trial else [None] * len(at_row)
    standings = [
        at_row[row].model_copy(update={"place": place, "best_lap": lap, "medal": medals[row]})
        for place, (row, lap) in enumerate(trial_order(race, time_trial), 1)
    ]
    return results.model_copy(update={"standings": standings})


def _helped_lap(slot: DriverSlot) -> float | None:
    return slot.racer.best_lap() if slot.was_assisted and not _stand_in_share(slot.racer) else None


def _stand_in_share(racer: Racer) -> float:
    return round(racer.wheel_time.stand_in_share(), 3)
