"""A tournament's draw and progress. Like a room, it is told the time.

It is stored as the JSON of `Tournament`, so the names of these fields never change.
"""

import re
from collections.abc import Mapping, Sequence
from math import ceil, inf
from typing import Any, Literal

from pydantic import BaseModel

from turbo_protocol import Refusal, tournaments
from turbo_protocol.options import OptionChanges
from turbo_protocol.outbound import Result
from turbo_protocol.tournaments import MAX_ENTRANTS, Bracket, NewTournament, TournamentPhase
from turbo_server.rooms.people.names import same_name
from turbo_server.rooms.racing.series import table_and_route
from turbo_server.rooms.timetable import RoomPlan

ID_LETTERS = 8

_HEAT_CODE = re.compile(rf"([A-Z]{{{ID_LETTERS}}})R\dH\d\d")  # too long for a standing room's
_LEAST_CHECK_IN_SECONDS = 10.0
_LOOK_AGAIN_SECONDS = 10.0
_MOST_STAND_IN = 0.5
_TITLES = ("Final", "Semi-finals", "Quarter-finals")


def tournament_of_heat(code: str) -> str | None:
    """The tournament's id, if that room code is a heat's."""
    match = _HEAT_CODE.fullmatch(code)
    return match[1] if match else None


class Entrant(BaseModel):
    """One driver who has signed up."""

    id: int
    player: str
    name: str


class Entry(BaseModel):
    """One entrant in one heat."""

    entrant: int
    place: int | None = None
    finish_time: float | None = None
    stand_in: bool = False
    through: bool = False


class Heat(BaseModel):
    """One race. If its room is twice found empty after `check_at`, nobody goes through."""

    code: str
    entries: list[Entry]
    starts_by: float
    check_at: float
    found_empty: bool = False
    over: bool = False
    replay: str | None = None


class Tournament(BaseModel):
    """The better half of each heat goes through, until one heat is left: the final."""

    format: Literal[1] = 1
    id: str
    organiser_key: str
    rules: NewTournament
    entrants: list[Entrant] = []
    signed_up: int = 0  # ever
    phase: TournamentPhase = "sign_up"
    rounds: list[list[Heat]] = []
    champion: int | None = None

    def sign_up(self, player: str, name: str) -> None:
        self._require_sign_up()
        own = self._entrant_for(player)
        if any(same_name(name, other.name) for other in self.entrants if other is not own):
            raise Refusal("bad_name", "someone has signed up under that name; choose another")
        if own:
            own.name = name
        elif len(self.entrants) >= MAX_ENTRANTS:
            raise Refusal("room_full", f"all {MAX_ENTRANTS} places are taken")
        else:
            self.entrants.append(Entrant(id=self.signed_up, player=player, name=name))
            self.signed_up += 1

    def withdraw(self, entrant_id: int, asking_player: str | None) -> None:
        """With no `asking_player`, it is the organiser who asks."""
        self._require_sign_up()
        entrant = next((each for each in self.entrants if each.id == entrant_id), None)
        if entrant is None or asking_player not in (None, entrant.player):
            raise Refusal("forbidden", "only the organiser or that entrant can take their name off")
        self.entrants.remove(entrant)

    def erase(self, player: str, blank_name: str) -> None:
        if entrant := self._entrant_for(player):
            entrant.player, entrant.name = f"erased {entrant.id}", f"{blank_name} {entrant.id}"

    def start(self, best_laps: Mapping[str, float], now: float) -> None:
        """Seeds go by `best_laps`, which are by player id, and then by who signed up first."""
        self._require_sign_up()
        if len(self.entrants) < 2:
            raise Refusal("wrong_moment", "a tournament needs two drivers or more")
        self.entrants.sort(key=lambda entrant: best_laps.get(entrant.player, inf))
        self.phase = "racing"
        self._draw_round([entrant.id for entrant in self.entrants], now)

    def open_heats(self) -> list[Heat]:
        return [heat for heats in self.rounds[-1:] for heat in heats if not heat.over]

    def plan_of(self, code: str, now: float) -> RoomPlan | None:
        """None unless that heat has yet to be run."""
        heat = self._open_heat(code)
        if heat is None:
            return None
        rules, in_heat = self.rules, [entry.entrant for entry in heat.entries]
        extras: dict[str, Any] = {"items": rules.items, "moving": rules.moving, "private": True}
        return RoomPlan(
            options=OptionChanges(name=rules.name, laps=rules.laps, auto_start=False, **extras),
            playlist=[self._table_of(len(self.rounds) - 1)],
            countdown=max(heat.starts_by - now, _LEAST_CHECK_IN_SECONDS),
            message=self._heat_title(heat),
            tournament=self.id,
            entrants={each.player: each.name for each in self.entrants if each.id in in_heat},
        )

    def record(self, code: str, replay: str, standings: Sequence[Result], now: float) -> None:
        """Anyone who left most of the driving to a bot is placed behind those who drove."""
        heat = self._open_heat(code)
        if heat is None:
            return
        entries = {self._entrant(entry.entrant).name: entry for entry in heat.entries}
        raced = sorted(
            (result for result in standings if result.name in entries),
            key=lambda result: (result.stand_in > _MOST_STAND_IN, result.place),
        )
        going_through = 1 if len(self.rounds[-1]) == 1 else ceil(len(entries) / 2)
        for place, result in enumerate(raced, 1):
            entry = entries[result.name]
            entry.place, entry.finish_time = place, result.finish_time
            entry.stand_in = result.stand_in > _MOST_STAND_IN
            entry.through = place <= going_through
        heat.entries.sort(key=lambda entry: entry.place or inf)
        heat.replay = replay
        self._end_heat(heat, now)

    def note_room(self, code: str, in_use: bool, now: float) -> None:
        """The second look gives a result that is on its way to the store time to arrive."""
        heat = self._open_heat(code)
        if heat is None or now < heat.check_at:
            return
        if heat.found_empty and not in_use:
            self._end_heat(heat, now)
        heat.found_empty, heat.check_at = not in_use, now + _LOOK_AGAIN_SECONDS

    def bracket(self, asking_player: str) -> Bracket:
        you = self._entrant_for(asking_player)
        yours = (
            heat.code
            for heat in self.open_heats()
            if you and any(entry.entrant == you.id for entry in heat.entries)
        )
        shown = {each.id: tournaments.Entrant(id=each.id, name=each.name) for each in self.entrants}
        return Bracket(
            id=self.id,
            name=self.rules.name,
            phase=self.phase,
            laps=self.rules.laps,
            entrants=list(shown.values()),
            rounds=[self._shown_round(number, shown) for number in range(len(self.rounds))],
            champion=None if self.champion is None else shown[self.champion],
            you=you.id if you else None,
            your_room=next(yours, None),
        )

    def _shown_round(
        self, number: int, entrants: Mapping[int, tournaments.Entrant]
    ) -> tournaments.TournamentRound:
        heats = [
            tournaments.Heat(
                code=heat.code,
                over=heat.over,
                replay=heat.replay,
                drivers=[
                    tournaments.HeatDriver(**vars(entrants[entry.entrant]), **vars(entry))
                    for entry in heat.entries
                ],
            )
            for heat in self.rounds[number]
        ]
        table, route = table_and_route(self._table_of(number))
        title = self._round_title(number)
        return tournaments.TournamentRound(title=title, table=table, route=route, heats=heats)

    def _draw_round(self, seeds: list[int], now: float) -> None:
        """Seeds are dealt back and forth across the heats, so that the heats are even."""
        count = ceil(len(seeds) / self.rules.heat_size)
        order = [*range(count), *reversed(range(count))]
        starts_by = now + self.rules.check_in_seconds
        self.rounds.append(
            [
                Heat(
                    code=f"{self.id}R{len(self.rounds) + 1}H{number + 1:02}",
                    entries=[
                        Entry(entrant=entrant)
                        for seed, entrant in enumerate(seeds)
                        if order[seed % len(order)] == number
                    ],
                    starts_by=starts_by,
                    check_at=starts_by,
                )
                for number in range(count)
            ]
        )

    def _end_heat(self, heat: Heat, now: float) -> None:
        heat.over = True
        if self.open_heats():
            return
        through = sorted(
            (entry for each in self.rounds[-1] for entry in each.entries if entry.through),
            key=lambda entry: (entry.place, entry.finish_time or inf),
        )
        if len(through) > 1:
            self._draw_round([entry.entrant for entry in through], now)
        else:
            self.phase, self.champion = "finished", through[0].entrant if through else None

    def _round_title(self, number: int) -> str:
        """By how many rounds would follow it if everyone turned up."""
        sizes, following = [len(heat.entries) for heat in self.rounds[number]], 0
        while len(sizes) > 1:
            through = sum(ceil(size / 2) for size in sizes)
            count = ceil(through / self.rules.heat_size)
            sizes, following = [len(range(n, through, count)) for n in range(count)], following + 1
        if number == 0 and following:
            return "Heats"
        return _TITLES[following] if following < len(_TITLES) else f"Round {number + 1}"

    def _heat_title(self, heat: Heat) -> str:
        heats, title = self.rounds[-1], self._round_title(len(self.rounds) - 1)
        if len(heats) == 1:
            return f"{title}. The winner is the champion."
        number, through = heats.index(heat) + 1, ceil(len(heat.entries) / 2)
        return f"{title}: race {number} of {len(heats)}. The first {through} go through."

    def _table_of(self, round_number: int) -> str:
        return self.rules.tables[round_number % len(self.rules.tables)]

    def _open_heat(self, code: str) -> Heat | None:
        return next((heat for heat in self.open_heats() if heat.code == code), None)

    def _entrant(self, entrant_id: int) -> Entrant:
        return next(each for each in self.entrants if each.id == entrant_id)

    def _entrant_for(self, player: str) -> Entrant | None:
        return next((each for each in self.entrants if each.player == player), None)

    def _require_sign_up(self) -> None:
        if self.phase != "sign_up":
            raise Refusal("wrong_moment", "the tournament has begun")
