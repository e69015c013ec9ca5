"""A cup for one person against bots, which goes on from where the store has it."""

from dataclasses import replace
from typing import Any

from turbo_protocol import Refusal
from turbo_protocol.options import RoomOptions
from turbo_protocol.outbound import Announcement, CupStanding, Notice
from turbo_protocol.refusal_wording import say
from turbo_server.rooms.people.roster import Seat
from turbo_server.rooms.policies.solo import RoomParts, SoloPlan, SoloPolicy
from turbo_server.rooms.racing.bot_cups import THE_PERSON, CupRules, cup_named, points_after
from turbo_server.rooms.racing.cup import Cup
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.rooms.racing.grid import entrant_key
from turbo_server.rooms.racing.pacing import TICKS_PER_PACING
from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.tables.playlists import table_and_route

_AWAY = Announcement(text="You were away, so this race starts again.")


class CupPlan(SoloPlan):
    """A cup, as the store had it when the room opened."""

    kind = "cup"

    cup: str
    earlier: list[list[str]]
    """The finishing order of each race so far."""
    follows: str
    """As `FinishedRace.cup_follows`, for the room's first race."""


def plan_cup(rules: CupRules, earlier: list[list[str]], follows: str, car: str | None) -> CupPlan:
    table, route = table_and_route(rules.races[len(earlier)])
    options = RoomOptions(
        name=rules.title,
        table=table,
        route=route,
        laps=rules.laps,
        cup=len(rules.races),
        bots=len(rules.rivals),
        rubber_band=rules.close_racing,
    )
    return CupPlan(options=options, car=car, cup=rules.name, earlier=earlier, follows=follows)


class CupPolicy(SoloPolicy[CupPlan]):
    """`start` begins the next race, or the same one again if it has no result yet."""

    kind = "cup"
    plan_type = CupPlan
    has_stand_ins = False
    watches_steps = True

    def __init__(
        self, parts: RoomParts, plan: CupPlan, follows: str = "", counted: str | None = None
    ) -> None:
        super().__init__(parts, plan)
        self._rules = cup_named(plan.cup)
        self._follows = follows or plan.follows
        self._counted = counted  # the replay id of the race whose result is on show
        parts.series.named_bots = self._rules.rivals

    def review(self, now: float) -> None:
        super().review(now)
        if (seat := self.seat) and self.plan.earlier and not self._series.races_started:
            self._carry_points_over(seat)

    def wants_a_race(self) -> bool:
        """After a result, even a restart of the server leaves the next race to its driver."""
        seat = self.seat
        is_watching = seat is not None and not seat.member.hidden
        return super().wants_a_race() and is_watching and self._counted is None

    def start_race(self) -> RoomRace:
        """The store must have each race before the next, or it could not count them in order."""
        series = self._series
        if series.current_race and series.current_race.awaits_store:
            raise Refusal("wrong_moment", say("race_storing"))
        self._turn_to_next_race()
        room_race = super().start_race()
        self._follows, self._counted = self._counted or self._follows, None
        return room_race

    def reason_to_restart(self, room_race: RoomRace, now: float) -> Announcement | None:
        """No bot drives for them, so a lost connection or a locked phone would put them last."""
        racers, seat = room_race.race.world.racers, self.seat
        is_away = seat is None or seat.member.hidden or not seat.member.connected
        finishers = [racer for racer in racers if racer.finished]
        is_lost = bool(finishers) and not any(racer.human for racer in finishers)
        return _AWAY if is_away and is_lost else None

    def after_step(self, room_race: RoomRace, notices: list[Notice]) -> None:
        if self._rules.paces_alongside and room_race.race.tick % TICKS_PER_PACING == 0:
            self._rules.pace_rivals(room_race.race)

    def marked(self, race: FinishedRace) -> FinishedRace:
        return replace(race, cup=self.plan.cup, cup_follows=self._follows)

    def note_result(self, room_race: RoomRace) -> None:
        self._counted = room_race.replay_id or ""
        self._turn_to_next_race()

    def note_lost_result(self) -> None:
        self._counted = ""
        self._turn_to_next_race()

    def save(self) -> dict[str, Any]:
        return super().save() | {"follows": self._follows, "counted": self._counted}

    def _turn_to_next_race(self) -> None:
        cup = self._series.cup
        self._series.turn_to(self._rules.races[cup.done if cup and not cup.over else 0])

    def _carry_points_over(self, seat: Seat) -> None:
        series, cup = self._series, Cup(len(self._rules.races))
        bots = {entrant_key(bot): bot for bot in series.bots(self.line_up())}
        for name, points in points_after(self.plan.earlier).items():
            if driver := seat.person if name == THE_PERSON else bots.get(name):
                cup.rows[entrant_key(driver)] = CupStanding(
                    name=driver.name,
                    color=driver.color,
                    art=series.table.car(driver.car).art,
                    points=points,
                    person=seat.person.id if name == THE_PERSON else None,
                )
        cup.done = len(self.plan.earlier)
        series.cup, series.standings = cup, cup.order()
