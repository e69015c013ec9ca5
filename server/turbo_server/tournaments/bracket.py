"""A tournament as people are shown it."""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping

from turbo_protocol import tournaments as shown
from turbo_server.tables.playlists import table_and_route
from turbo_server.tournaments.tournament import Entrant, Tournament

_FEWEST_IN_A_CROWD = 3


def bracket_of(
    tournament: Tournament,
    asking_player: str,
    is_organiser: bool,
    watchable: Container[str],
    is_allowed_name: Callable[[str], bool],
) -> shown.Bracket:
    """`watchable` has the ids of the replays that are still stored."""
    you, rules = tournament.entrant_for(asking_player), tournament.rules
    yours = (
        heat.code
        for heat in tournament.open_heats()
        if you and not you.is_out and any(entry.entrant == you.id for entry in heat.entries)
    )
    entrants = {
        each.id: shown.Entrant(
            id=each.id,
            name=each.name if is_allowed_name(each.name) else f"Driver {each.id + 1}",
            withdrawn=each.is_out,
        )
        for each in tournament.entrants
    }
    return shown.Bracket(
        id=tournament.id,
        name=rules.name if is_allowed_name(rules.name) else "Tournament",
        phase=tournament.phase,
        tables=rules.tables,
        mode=rules.mode,
        laps=rules.laps,
        heat_size=rules.heat_size,
        entrants=[entrants[each.id] for each in tournament.entrants if not each.is_erased],
        rounds=[_round(tournament, n, entrants, watchable) for n in range(len(tournament.rounds))],
        rounds_to_come=[
            shown.RoundToCome(
                title=title, table=table_and_route(tournament.table_of(n))[0], heat_sizes=sizes
            )
            for n, (title, sizes) in enumerate(tournament.rounds_to_come(), len(tournament.rounds))
        ],
        champion=None if tournament.champion is None else entrants[tournament.champion],
        you=you.id if you else None,
        your_room=next(yours, None),
        your_name_is_blocked=you is not None and not is_allowed_name(you.name),
        is_organiser=is_organiser,
        crowds=_crowds(tournament.entrants) if is_organiser and not tournament.rounds else [],
    )


def _round(
    tournament: Tournament,
    number: int,
    entrants: Mapping[int, shown.Entrant],
    watchable: Container[str],
) -> shown.TournamentRound:
    heats = [
        shown.Heat(
            code=heat.code,
            over=heat.over,
            replay=heat.replay if heat.replay and heat.replay in watchable else None,
            can_run_again=heat.over and tournament.may_run_again(number),
            places=tournament.places_in(number, heat),
            drivers=[
                shown.HeatDriver(**vars(entrants[entry.entrant]), **vars(entry))
                for entry in heat.entries
            ],
        )
        for heat in tournament.rounds[number]
    ]
    table, route = table_and_route(tournament.table_of(number))
    title = tournament.round_title(number)
    return shown.TournamentRound(title=title, table=table, route=route, heats=heats)


def _crowds(entrants: list[Entrant]) -> list[list[int]]:
    by_owner: defaultdict[str, list[int]] = defaultdict(list)
    for entrant in entrants:
        by_owner[entrant.owner].append(entrant.id)
    crowds = [ids for owner, ids in by_owner.items() if owner and len(ids) >= _FEWEST_IN_A_CROWD]
    return sorted(crowds, key=len, reverse=True)
