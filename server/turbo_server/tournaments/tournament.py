"""A tournament's draw and progress. `bracket.py` says how it is shown.

It is stored as the JSON of `Tournament`, so the names of these fields never change.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from math import ceil, inf
from typing import Literal

from pydantic import BaseModel

from turbo_protocol import Refusal
from turbo_protocol.outbound import ERASED_NAME, Result
from turbo_protocol.refusal_wording import say, untranslated
from turbo_protocol.tournaments import MAX_ENTRANTS, NewTournament, TournamentPhase
from turbo_server.rooms.people.names import same_name
from turbo_server.rooms.policies.plans import HeatPlan, options_on

ID_LETTERS = 8

# A heat that is run again gets the next letter, so that its old room and result count for nothing.
_DRAW_LETTERS = "HJKMNPSTWXYZBCDFG"
_HEAT_CODE = re.compile(rf"([A-Z]{{{ID_LETTERS}}})R\d[A-Z]\d\d")  # too long for a standing room
_MOST_BARRED = 64
_MOST_STAND_IN = 0.5
_ERASED_PLAYER = "erased "
HEATS_TITLE = "Heats"
LAST_ROUNDS_TITLES = ("Final", "Semi-finals", "Quarter-finals")


def tournament_of_heat(code: str) -> str | None:
    """The tournament's id, if that room code is a heat's."""
    match = _HEAT_CODE.fullmatch(code)
    return match[1] if match else None


class Entrant(BaseModel):
    """One driver who has signed up."""

    id: int
    player: str
    name: str
    owner: str = ""
    """The short hash of the address that they signed up from. It is dropped at the start."""
    withdrawn: bool = False

    @property
    def is_erased(self) -> bool:
        return self.player.startswith(_ERASED_PLAYER)

    @property
    def is_out(self) -> bool:
        return self.withdrawn or self.is_erased


class Entry(BaseModel):
    """One entrant in one heat."""

    entrant: int
    place: int | None = None
    finish_time: float | None = None
    best_lap: float | None = None
    points: int | None = None
    stand_in: bool = False
    stand_in_share: float = 0.0
    assisted: bool = False
    art: str | None = None
    color: str | None = None
    through: bool = False

    def take_result(self, result: Result) -> None:
        self.place, self.finish_time = result.place, result.finish_time
        self.best_lap, self.points = result.best_lap, result.points
        self.stand_in, self.stand_in_share = result.stand_in > _MOST_STAND_IN, result.stand_in
        self.assisted, self.art, self.color = result.assisted, result.art, result.color


class Heat(BaseModel):
    """One race. If nobody comes to it, nobody goes through."""

    code: str
    entries: list[Entry]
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
    barred: list[str] = []
    """The owners whose sign-ups the organiser has cleared."""
    runs_again: int = 0

    def sign_up(self, player: str, name: str, owner: str = "") -> None:
        """For someone who has signed up already, it changes their name."""
        self._require_sign_up()
        if self.entrant_for(player):
            self.rename(player, name)
            return
        self._require_free_name(name, player)
        if owner in self.barred:
            raise Refusal("forbidden", say("network_barred"))
        if len(self.entrants) >= MAX_ENTRANTS:
            raise Refusal("room_full", say("places_taken", count=MAX_ENTRANTS))
        self.entrants.append(Entrant(id=self.signed_up, player=player, name=name, owner=owner))
        self.signed_up += 1

    def rename(self, player: str, name: str) -> None:
        self._require_free_name(name, player)
        if entrant := self.entrant_for(player):
            entrant.name = name

    def withdraw(self, entrant_id: int, asking_player: str | None) -> None:
        """With no `asking_player`, it is the organiser who asks."""
        entrant = next((each for each in self.entrants if each.id == entrant_id), None)
        if entrant is None or asking_player not in (None, entrant.player):
            raise Refusal(
                "forbidden",
                untranslated("only the organiser or that entrant can take their name off"),
            )
        if self.phase == "finished":
            raise Refusal("wrong_moment", say("tournament_over"))
        if self.phase == "sign_up":
            self.entrants.remove(entrant)
        entrant.withdrawn = True

    def clear_sign_ups(self, alongside: int | None, organisers_owner: str) -> None:
        """Everyone's, or those from that entrant's address, which may then sign nobody else up."""
        self._require_sign_up()
        if alongside is None:
            self.entrants, self.barred = [], []
            return
        owner = next((each.owner for each in self.entrants if each.id == alongside), "")
        if not owner:
            raise Refusal(
                "not_found", untranslated(f"there is no entrant {alongside} whose address is known")
            )
        self.entrants = [each for each in self.entrants if each.owner != owner]
        if owner != organisers_owner:  # the organiser's own is often everyone's
            self.barred = [*self.barred, owner][-_MOST_BARRED:]

    def erase(self, player: str) -> list[str]:
        """Returns the name that they had, if they had signed up."""
        entrant = self.entrant_for(player)
        if entrant is None:
            return []
        if self.phase == "sign_up":
            self.entrants.remove(entrant)
        name, entrant.name = entrant.name, ERASED_NAME
        entrant.player = f"{_ERASED_PLAYER}{entrant.id}"
        return [name]

    def start(self, best_laps: Mapping[str, float], banned: Collection[str] = ()) -> None:
        """Seeds go by `best_laps`, which are by player id, and then by who signed up first."""
        self._require_sign_up()
        able = [each for each in self.entrants if not (each.is_out or each.player in banned)]
        if len(able) < 2:
            raise Refusal("wrong_moment", say("needs_entrants"))
        self.entrants = sorted(able, key=lambda entrant: best_laps.get(entrant.player, inf))
        self.phase, self.barred = "racing", []
        for entrant in self.entrants:
            entrant.owner = ""
        self._draw_round([entrant.id for entrant in self.entrants])

    def open_heats(self) -> list[Heat]:
        return [heat for heats in self.rounds[-1:] for heat in heats if not heat.over]

    def plan_of(self, code: str) -> HeatPlan | None:
        """None unless that heat has yet to be run."""
        heat = self._open_heat(code)
        if heat is None:
            return None
        rules, in_heat = self.rules, [self._entrant(entry.entrant) for entry in heat.entries]
        entry = self.table_of(len(self.rounds) - 1)
        race = rules.model_copy(update={"max_cars": max(rules.max_cars, len(in_heat))})
        return HeatPlan(
            options=options_on(entry, race, name=rules.name, auto_start=False, private=True),
            countdown=rules.check_in_seconds,
            message=self._heat_title(heat),
            tournament=self.id,
            entrants={each.player: each.name for each in in_heat if not each.is_out},
        )

    def record(
        self, code: str, replay: str, standings: Sequence[Result], players: Mapping[int, str]
    ) -> None:
        """The places are the race's own. `players` has the ids that are known, by grid row."""
        heat = self._open_heat(code)
        if heat is None:
            raise Refusal(
                "wrong_moment", untranslated("its heat has another result, or has been called off")
            )
        people = [each for each in standings if not each.bot]
        entries = self.entries_of(heat, [(players.get(each.racer), each.name) for each in people])
        for entry, result in zip(entries, people, strict=True):
            if entry:
                entry.take_result(result)
        for entry in self.going_through(heat, entries):
            entry.through = True
        heat.entries.sort(key=lambda entry: entry.place or inf)
        heat.replay = replay
        self._end_heat(heat)

    def entries_of(
        self, heat: Heat, drivers: Sequence[tuple[str | None, str]]
    ) -> list[Entry | None]:
        """For each player id and name, their entry. A program has no id, nor has anyone erased."""
        unclaimed = [(entry, self._entrant(entry.entrant)) for entry in heat.entries]

        def claim(player: str | None, name: str) -> Entry | None:
            for index, (_, entrant) in enumerate(unclaimed):
                if entrant.player == player if player else entrant.name == name:
                    return unclaimed.pop(index)[0]
            return None

        return [claim(*driver) for driver in drivers]

    def going_through(self, heat: Heat, best_first: Sequence[Entry | None]) -> list[Entry]:
        """For a heat of the newest round. A no-show leaves the number of places as it was."""
        able = [entry for entry in best_first if entry and self.may_go_on(entry)]
        return able[: self.places_in(len(self.rounds) - 1, heat)]

    def may_go_on(self, entry: Entry) -> bool:
        """From the newest round. Whoever wins the final is champion, even if they have left."""
        return len(self.rounds[-1]) == 1 or not self._entrant(entry.entrant).is_out

    def places_in(self, round_number: int, heat: Heat) -> int:
        return 1 if len(self.rounds[round_number]) == 1 else _better_half(len(heat.entries))

    def end_unraced(self, codes: Collection[str]) -> None:
        for heat in self.open_heats():
            if heat.code in codes:
                self._end_heat(heat)

    def may_run_again(self, round_number: int) -> bool:
        """Only until a later round has a result."""
        later = self.rounds[round_number + 1 :]
        has_letter = self.runs_again + 1 < len(_DRAW_LETTERS)
        return has_letter and not any(heat.replay for heats in later for heat in heats)

    def run_again(self, code: str) -> None:
        """Any later round is dropped, and is drawn afresh after it."""
        over = [
            (number, heats.index(heat))
            for number, heats in enumerate(self.rounds)
            for heat in heats
            if heat.code == code and heat.over
        ]
        if not over:
            raise Refusal("not_found", untranslated("no heat with that code is over"))
        ((number, index),) = over
        if not self.may_run_again(number):
            most = len(_DRAW_LETTERS) - 1
            cause = say("no_rerun", count=most)
            raise Refusal("wrong_moment", cause)
        self.runs_again += 1
        self.phase, self.champion, self.rounds = "racing", None, self.rounds[: number + 1]
        entrants = [entry.entrant for entry in self.rounds[number][index].entries]
        self.rounds[number][index] = self._new_heat(number, index, entrants)

    def entrant_for(self, player: str) -> Entrant | None:
        return next((each for each in self.entrants if each.player == player), None)

    def table_of(self, round_number: int) -> str:
        return self.rules.tables[round_number % len(self.rules.tables)]

    def round_title(self, number: int) -> str:
        """By how many rounds would follow it if everyone turned up."""
        sizes = [len(heat.entries) for heat in self.rounds[number]]
        through = sum(map(_better_half, sizes)) if len(sizes) > 1 else 0
        return _round_title(number, following=len(self._heat_sizes_from(through)))

    def rounds_to_come(self) -> list[tuple[str, list[int]]]:
        """The title and the heats' sizes of each, if everyone who is still in turns up."""
        if self.phase != "racing" or len(self.rounds[-1]) == 1:
            return []
        through = sum(
            len(self.going_through(heat, [e for e in heat.entries if e.through or not heat.over]))
            for heat in self.rounds[-1]
        )
        rounds = self._heat_sizes_from(through)
        return [
            (_round_title(len(self.rounds) + n, following=len(rounds) - n - 1), sizes)
            for n, sizes in enumerate(rounds)
        ]

    def _heat_sizes_from(self, drivers: int) -> list[list[int]]:
        """Round by round, from one of that many drivers to the final."""
        if drivers < 2:
            return []
        sizes = [len(heat) for heat in self._deal(range(drivers))]
        through = sum(map(_better_half, sizes)) if len(sizes) > 1 else 0
        return [sizes, *self._heat_sizes_from(through)]

    def _deal(self, seeds: Sequence[int]) -> list[list[int]]:
        """Seeds are dealt back and forth across the heats, so that the heats are even."""
        count = ceil(len(seeds) / self.rules.heat_size)
        order = [*range(count), *reversed(range(count))]
        return [
            [entrant for seed, entrant in enumerate(seeds) if order[seed % len(order)] == index]
            for index in range(count)
        ]

    def _draw_round(self, seeds: list[int]) -> None:
        number, dealt = len(self.rounds), self._deal(seeds)
        self.rounds.append([self._new_heat(number, *each) for each in enumerate(dealt)])

    def _new_heat(self, round_number: int, index: int, entrants: list[int]) -> Heat:
        code = f"{self.id}R{round_number + 1}{_DRAW_LETTERS[self.runs_again]}{index + 1:02}"
        return Heat(code=code, entries=[Entry(entrant=entrant) for entrant in entrants])

    def _end_heat(self, heat: Heat) -> None:
        heat.over = True
        if self.open_heats():
            return
        heats = self.rounds[-1]
        through = [entry.entrant for entry in _best_first(heats) if entry.through]
        if len(heats) > 1:
            through = [each for each in through if not self._entrant(each).is_out]
        if len(through) > 1:
            self._draw_round(through)
        else:
            self.phase, self.champion = "finished", through[0] if through else self._best_so_far()

    def _best_so_far(self) -> int | None:
        """For when nobody is left to race: whoever did best in the last round that was raced."""
        placed = [entry.entrant for heats in self.rounds[::-1] for entry in _best_first(heats)]
        return min(placed, key=lambda each: self._entrant(each).is_out, default=None)

    def _heat_title(self, heat: Heat) -> str:
        heats, title = self.rounds[-1], self.round_title(len(self.rounds) - 1)
        if len(heats) == 1:
            return f"{title}. The winner is the champion."
        number, through = heats.index(heat) + 1, _better_half(len(heat.entries))
        return f"{title}: race {number} of {len(heats)}. The first {through} go through."

    def _open_heat(self, code: str) -> Heat | None:
        return next((heat for heat in self.open_heats() if heat.code == code), None)

    def _entrant(self, entrant_id: int) -> Entrant:
        return next(each for each in self.entrants if each.id == entrant_id)

    def _require_free_name(self, name: str, player: str) -> None:
        if any(same_name(name, other.name) for other in self.entrants if other.player != player):
            raise Refusal("bad_name", say("name_taken"))

    def _require_sign_up(self) -> None:
        if self.phase != "sign_up":
            raise Refusal("wrong_moment", say("tournament_begun"))


def _better_half(drivers: int) -> int:
    return ceil(drivers / 2)


def _round_title(number: int, following: int) -> str:
    if number == 0 and following:
        return HEATS_TITLE
    return (
        LAST_ROUNDS_TITLES[following]
        if following < len(LAST_ROUNDS_TITLES)
        else f"Round {number + 1}"
    )


def _best_first(heats: list[Heat]) -> list[Entry]:
    """Those who have a place in a round."""
    placed = (entry for heat in heats for entry in heat.entries if entry.place)
    return sorted(placed, key=lambda entry: (entry.place, entry.stand_in, entry.finish_time or inf))
