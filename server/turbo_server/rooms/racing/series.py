"""What a room races, one race after another."""

import secrets
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from copy import deepcopy
from random import Random
from typing import Any

from racing_core.setup import MAIN_ROUTE
from turbo_protocol import Refusal, inbound
from turbo_protocol.modes import MODES
from turbo_protocol.options import DRAFT_PREFIX, OptionChanges, RoomOptions, RoomPhase
from turbo_protocol.outbound import Results
from turbo_protocol.refusal_wording import untranslated
from turbo_server.rooms.people import teams
from turbo_server.rooms.people.roster import Roster, Seat
from turbo_server.rooms.racing.ballot import CHOICES, Ballot
from turbo_server.rooms.racing.cup import Cup
from turbo_server.rooms.racing.grid import (
    Bot,
    Entrant,
    EntrantKey,
    NamedBot,
    bots_for,
    entrant_key,
    grid_order,
)
from turbo_server.rooms.racing.line_up import LineUp
from turbo_server.rooms.racing.race_setup import race_setup_keys, why_too_few
from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.rooms.racing.store_requests import FateWanted, StoreRequest
from turbo_server.rooms.racing.trial_series import TrialSeries
from turbo_server.tables.catalogue import PreparedTable, TableCatalogue
from turbo_server.tables.playlists import require_raceable, suits, table_and_route


class Contest:
    """The race and the cup that a series has under way, which its roster must ask about.

    A roster that held the series itself would make a reference cycle, and a closed room would stay
    in memory until a full garbage collection.
    """

    def __init__(self) -> None:
        self.race: RoomRace | None = None
        self.cup: Cup | None = None

    def vacate(self, seat: int) -> None:
        if self.race:
            self.race.vacate(seat)

    def people_with_a_result(self) -> set[EntrantKey]:
        """Those who have a row in the cup, or a car in the race."""
        racing = self.race.seats if self.race else []
        return {*(self.cup.rows if self.cup else ()), *(seat.person.id for seat in racing)}


class RaceSeries:
    """A room's options, its current race, and its cup."""

    def __init__(
        self, catalogue: TableCatalogue, roster: Roster, contest: Contest, recording: bool
    ) -> None:
        self._roster = roster
        self._contest = contest
        self.catalogue = catalogue
        self.options = RoomOptions(table=catalogue.default)
        self.table = catalogue.table(catalogue.default)
        self.generated_cup_tables: list[PreparedTable] = []  # held, so that they stay in memory
        self.recording = recording
        self.closed_reason: str | None = None  # why no race may start, whoever is seated
        self.named_bots: Sequence[NamedBot] = ()  # in place of the usual ones
        self.ballot = Ballot()
        self.standings: list[EntrantKey] = []  # after the last race, the best first
        self.seed = secrets.randbits(32)  # of every draw by lot
        self.races_started = 0
        self.deals = 0  # of teams
        self.erasures_seen = 0  # the number of the last one that has been applied to this room
        self.raced_fingerprint = ""  # of the current race's table; a cup moves `table` on sooner
        self.trials = TrialSeries()
        self._cup_before_race: Cup | None = None
        self._store_requests: list[StoreRequest] = []

    @property
    def current_race(self) -> RoomRace | None:
        return self._contest.race

    @current_race.setter
    def current_race(self, room_race: RoomRace | None) -> None:
        self._contest.race = room_race

    @property
    def cup(self) -> Cup | None:
        return self._contest.cup

    @cup.setter
    def cup(self, cup: Cup | None) -> None:
        self._contest.cup = cup

    @property
    def phase(self) -> RoomPhase:
        return "racing" if self.current_race and not self.current_race.announced else "lobby"

    @property
    def seats_in_race(self) -> Sequence[Seat]:
        """There are none between races."""
        return self.current_race.seats if self.current_race and self.phase == "racing" else []

    def kind_of_race(self) -> object:
        """What someone is ready for."""
        options = self.options
        return options.table, options.route, options.mode, options.catch_up

    def holds_seats(self) -> bool:
        """An absent driver's seat is held until its race or its cup is over."""
        cup, anyone_here = self.cup, bool(self._roster.present())
        mid_cup = cup is not None and not cup.over and (cup.done > 0 or anyone_here)
        return self.phase == "racing" or mid_cup

    def require_phase(self, phase: RoomPhase, otherwise: str) -> None:
        if self.phase != phase:
            raise Refusal("wrong_moment", otherwise)

    def configure(self, changes: OptionChanges) -> None:
        """A table that is chosen here ends any vote."""
        changes = self._with_planned_table(changes)
        options = changes.applied_to(self.options)
        same_table = options.table == self.options.table
        table = self.table if same_table else self.catalogue.table(options.table)
        require_raceable(table, options.route, options.mode)
        if self.cup and options.cup != self.options.cup:
            self.cup.set_length(options.cup)
        if changes.table or not options.vote:
            self.ballot = Ballot()
        self.options, self.table = options, table
        self._hold_cup_tables()

    def deal_teams(self, line_up: LineUp) -> None:
        self.deals += 1
        groups = [[seat.person for seat in seats] for seats in (line_up.starters, line_up.queue)]
        teams.deal(groups, self.options.teams, Random(f"{self.seed} teams {self.deals}"))

    def reset_cup(self) -> None:
        self.cup = None
        with suppress(Refusal):
            self.configure(OptionChanges(cup_tables=self.options.cup_tables))

    def bots(self, line_up: LineUp) -> list[Bot]:
        people, colors = [seat.person for seat in line_up.starters], self._roster.free_colors()
        count = self._count_bots(line_up)
        return bots_for(
            self.table.setup, count, people, colors, self.options.teams, self.named_bots
        )

    def settle_choices(self) -> None:
        """Gives everyone a team, and a car that this table has. A table's own car stays behind."""
        cars = [spec.id for spec in self.table.setup.cars]
        people = [seat.person for seat in self._roster.seated()]
        for person in people:
            if person.car not in cars:
                person.car = cars[0]
        teams.place_newcomers(people, self.options.teams)

    def why_not_start(self, line_up: LineUp) -> str | None:
        cars = len(line_up.starters) + self._count_bots(line_up)
        return self.closed_reason or why_too_few(self.options, cars)

    def set_options(self, options: RoomOptions) -> None:
        """A table or route that this server no longer has is replaced by the default."""
        try:
            table = self.catalogue.table(options.table)
            table.on(options.route)
            self.options, self.table = options, table
        except Refusal:
            self.options = options.model_copy(
                update={"table": self.catalogue.default, "route": MAIN_ROUTE}
            )
        self._hold_cup_tables()

    def start(self, next_line_up: Callable[[], LineUp], setup_changes: dict[str, Any]) -> RoomRace:
        """The line-up is asked for again after the vote, whose table may hold fewer cars."""
        if reason := self.why_not_start(next_line_up()):
            raise Refusal("wrong_moment", reason)
        self.stop()
        number = self.races_started + 1
        chance = Random(f"{self.seed} {number}")
        drawn_by_lot = self._close_ballot(chance)
        self.settle_choices()
        line_up = next_line_up()
        seats = line_up.starters
        options, mode = self.options, MODES[self.options.mode]
        if mode.cup and (self.cup is None or self.cup.over or not self.cup.done):
            self.cup = Cup(options.cup) if options.cup > 1 else None
        people = [seat.person for seat in seats]
        if self.cup:  # whoever has a seat again is no longer banned
            self.cup.banned.difference_update(seat.person.id for seat in self._roster.seated())
        grid: list[Entrant] = [*people, *self.bots(line_up)]
        if not mode.against_clock:  # where all start from the same place
            grid = grid_order(grid, self.standings, chance)
        setup = self.table.ready_to_race(options.route)
        keys = race_setup_keys(setup, options, grid, people, chance.getrandbits(31)) | setup_changes
        room_race = RoomRace(number, setup, options, seats, keys, [each.team for each in grid])
        room_race.drawn_by_lot = drawn_by_lot
        room_race.erasures_seen = self.erasures_seen
        if self.recording and mode.ends and not options.table.startswith(DRAFT_PREFIX):
            room_race.record()
        self.make_current(room_race)
        return room_race

    def make_current(self, room_race: RoomRace) -> None:
        self.stop()
        self.current_race, self.races_started = room_race, room_race.number
        options = room_race.options
        same_table = options.table == self.options.table
        table = self.table if same_table else self.catalogue.table(options.table)
        self.raced_fingerprint = table.fingerprint(options.route)
        is_trial = MODES[options.mode].against_clock and room_race.race.takeover is None
        if is_trial and (wanted := self.trials.begin(room_race)):
            self._store_requests.append(wanted)

    def press(self, button: inbound.Button) -> None:
        if isinstance(button, inbound.RestartLap) and not MODES[self.options.mode].against_clock:
            raise Refusal(
                "wrong_moment", untranslated("only in a time trial can a lap be restarted")
            )
        if self.current_race:
            self.current_race.press(button)

    def chase(self, ghost: str) -> None:
        """For a trial for one. The store's answer brings the ghost."""
        self.trials.choice = ghost
        room_race = self.current_race
        if room_race and room_race.time_trial:
            room_race.time_trial.targets[0].choose(ghost)
            self._store_requests.append(self.trials.wanted(room_race))

    def stop(self, counts_as_turn: bool = False) -> None:
        """Roaming or a time trial counts as a turn however it ends."""
        room_race, self.current_race = self.current_race, None
        if room_race is None:
            return
        if unsaved := room_race.abandon():
            self._store_requests.append(unsaved)
        mode = MODES[room_race.options.mode]
        if room_race.results is None and (counts_as_turn or mode.against_clock or not mode.ends):
            self._count_turns(room_race)

    def ban_from_cup(self, seats: Sequence[Seat]) -> None:
        if self.cup:
            with_a_result = self.people_with_a_result()
            self.cup.ban([seat.person.id for seat in seats if seat.person.id in with_a_result])

    def erase(self, people: Collection[int]) -> bool:
        """Takes their names out of the cup and the race. True if they were in the race."""
        for cup in (self.cup, self._cup_before_race):
            if cup:
                cup.erase(people)
        return self.current_race is not None and self.current_race.erase(people)

    def forget_record_holders(self) -> None:
        """One of them may have been erased. A time trial that is on looks its records up again."""
        self.trials.forget_other_people()
        room_race = self.current_race
        if room_race and room_race.time_trial and (self.trials.choice or not room_race.results):
            self._store_requests.append(self.trials.wanted(room_race))

    def ask_store(self, request: FateWanted) -> None:
        self._store_requests.append(request)

    def take_store_requests(self) -> list[StoreRequest]:
        """Each is given out once."""
        if self.current_race is not None and (finished := self.current_race.begin_saving()):
            self._store_requests.append(finished)
        requests = self._store_requests
        if requests:
            self._store_requests = []
        return requests

    def save_laps_so_far(self) -> None:
        if self.current_race and (so_far := self.current_race.take_laps_so_far()):
            self._store_requests.append(so_far)

    def count_results(self, room_race: RoomRace, results: Results) -> None:
        self._count_turns(room_race)
        mode = MODES[room_race.options.mode]
        if not mode.against_clock:
            self.standings = [entrant_key(result) for result in results.standings]
        self._cup_before_race = None
        if self.cup and mode.cup:
            self._cup_before_race = deepcopy(self.cup)
            self.cup.record(results)
            self.standings = self.cup.order()

    def people_with_a_result(self) -> set[EntrantKey]:
        return self._contest.people_with_a_result()

    def tables_to_follow(self) -> list[str]:
        """The listed tables after this one, without any that the mode cannot be raced on."""
        listed, options = self.catalogue.listed, self.options
        return [n for n in self.catalogue.after(options.table) if suits(listed[n], options.mode)]

    def turn_to_cups_next_table(self) -> None:
        usable = self.tables_to_follow()
        held = [table.setup.table.name for table in self.generated_cup_tables]  # all are loops
        planned = [name for name in self._planned_tables(self.options) if name in usable + held]
        for name in (planned or usable)[:1]:
            self.turn_to(name)

    def turn_to(self, entry: str) -> None:
        """`entry` is as in a playlist."""
        table, route = table_and_route(entry)
        with suppress(Refusal):
            self.configure(OptionChanges(table=table, route=route))

    def open_ballot(self, entries: list[str]) -> None:
        """If nobody votes, the first of its choices is raced."""
        chance = Random(f"{self.seed} ballot {self.races_started}")
        if choices := chance.sample(entries, min(CHOICES, len(entries))):
            self.turn_to(choices[0])
            self.ballot = Ballot(choices)

    def uncount_results(self) -> None:
        """The current race's result has been lost, so the cup runs that race again."""
        if self.cup and self._cup_before_race:
            self.cup, self._cup_before_race = self._cup_before_race, None

    def forget_private_past(self) -> None:
        """For a room that opens to strangers, who must not learn who raced in it before."""
        self.stop()
        self.trials.make_bests_secret()
        if self.cup:
            self.cup.drop_people_but([seat.person.id for seat in self._roster.seated()])

    def _hold_cup_tables(self) -> None:
        """One that could not be fetched is passed over, as a listed table that has gone is."""
        names = filter(self.catalogue.is_generated, self.options.cup_tables)
        fetched = [self.catalogue.fetched.get(name) for name in names]
        self.generated_cup_tables = [table for table in fetched if table is not None]

    def _planned_tables(self, options: RoomOptions) -> list[str]:
        """What is left of the host's choice for this cup or, if it is over, for the next."""
        return options.cup_tables[self.cup.done if self.cup and not self.cup.over else 0 :]

    def _with_planned_table(self, changes: OptionChanges) -> OptionChanges:
        """A new list of a cup's tables also sets the table of its next race."""
        for name in changes.cup_tables or []:
            if name not in self.catalogue.listed and not self.catalogue.is_generated(name):
                known = ", ".join([*self.catalogue.listed, "or a generated table"])
                raise Refusal(
                    "no_table",
                    untranslated(f"cup_tables has {name!r}; each must be one of {known}"),
                )
        planned = self._planned_tables(changes.applied_to(self.options))
        if changes.cup_tables and planned and not changes.table:
            return changes.model_copy(update={"table": planned[0]})
        return changes

    def _count_turns(self, room_race: RoomRace) -> None:
        for seat in self._roster.seated():
            seat.person.races_sat_out += 1
        for seat in room_race.seats:
            seat.person.races += 1
            seat.person.races_sat_out = 0

    def _count_bots(self, line_up: LineUp) -> int:
        free = line_up.size - len(line_up.starters)
        return min(self.options.bots, free) if MODES[self.options.mode].bots else 0

    def _close_ballot(self, chance: Random) -> bool:
        """True if it was a tie, which is drawn by lot."""
        if leaders := self.ballot.leaders(self._roster.driver_ids()):
            self.turn_to(chance.choice(leaders))
        self.ballot = Ballot()
        return len(leaders) > 1
