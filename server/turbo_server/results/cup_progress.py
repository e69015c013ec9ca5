"""Counts a stored race toward its driver's cup against bots, and says how their cups stand."""

from sqlalchemy import Connection

from turbo_protocol.cups import BotCup, CupFinish, CupRace
from turbo_server.rooms.racing.bot_cups import CUPS, THE_PERSON, CupRules, points_after
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.rooms.racing.grid import entrant_key
from turbo_server.store import kept_cups
from turbo_server.store.kept_cups import CountedRace, KeptCup, Progress
from turbo_server.tables.playlists import table_and_route


def record_if_cup(db: Connection, race: FinishedRace) -> None:
    """Only a race that follows the latest counts, so of two tabs' the first to end does."""
    rules = next((cup for cup in CUPS if cup.name == race.cup), None)
    if rules is None or race.results is None or len(race.players) != 1:
        return
    ((row, player),) = race.players.items()
    kept = kept_cups.read(db, player, rules.name)
    if kept.latest != race.cup_follows:
        return
    order = [
        THE_PERSON if each.racer == row else str(entrant_key(each))
        for each in race.results.standings
    ]
    races = [*races_so_far(rules, kept), CountedRace(replay=race.replay_id, order=order)]
    finishes = [kept.trophy, _standing(races) if len(races) == len(rules.races) else None]
    trophy = min(filter(None, finishes), key=lambda each: (each.place, -each.points), default=None)
    kept = KeptCup(race.replay_id, Progress(races=races, car=race.setup.field[row]), trophy)
    kept_cups.write(db, player, rules.name, kept, race.owner, race.finished_at)


def races_so_far(rules: CupRules, kept: KeptCup) -> list[CountedRace]:
    """Those that the next race is added to. After a cup's last race, it begins again."""
    return kept.progress.races if len(kept.progress.races) < len(rules.races) else []


def as_it_stands(rules: CupRules, kept: KeptCup) -> BotCup:
    counted, races = kept.progress.races, []
    for number, (table, route) in enumerate(map(table_and_route, rules.races)):
        race = counted[number] if number < len(counted) else None
        place, replay = (race.order.index(THE_PERSON) + 1, race.replay) if race else (None, None)
        races.append(CupRace(table=table, route=route, laps=rules.laps, place=place, replay=replay))
    return BotCup(
        name=rules.name,
        title=rules.title,
        level=CUPS.index(rules) + 1,
        rivals=[rival.name for rival in rules.rivals],
        races=races,
        done=len(counted),
        standing=_standing(counted) if counted else None,
        trophy=kept.trophy,
    )


def _standing(races: list[CountedRace]) -> CupFinish:
    points = points_after([race.order for race in races])
    return CupFinish(place=list(points).index(THE_PERSON) + 1, points=points[THE_PERSON])
