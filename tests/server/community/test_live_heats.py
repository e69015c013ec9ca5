"""What a tournament's screen is told of heats that have no result yet."""

from types import SimpleNamespace

import pytest

from tests.server.community.helpers import site_with_console
from tests.server.rooms.room_helpers import empty_room, join, pass_seconds
from turbo_protocol.inbound import Choose
from turbo_protocol.tournaments import NewTournament
from turbo_server.rooms.enforcing import enforce
from turbo_server.rooms.heat_progress import progress_of
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.tournaments.bracket import bracket_of
from turbo_server.tournaments.live_heat import live_heat
from turbo_server.tournaments.tournament import Tournament


class FirstHeat:
    """The first of two heats of five, in a real room. Its drivers are known by entrant id."""

    def __init__(self, **options):
        race = {"laps": 1, "coach": True, "items": False, "moving": False} | options
        rules = NewTournament(name="Cup", tables=["oval"], heat_size=5, check_in_seconds=10, **race)
        self.tournament = Tournament(id="BCDFGHJK", organiser_key="", rules=rules)
        for n in range(10):
            self.tournament.sign_up(player_of_device(f"device {n}"), f"Driver {n}")
        self.tournament.start({})
        self.heat = self.tournament.open_heats()[0]
        self.room, self.now, self.members = empty_room(recording=True), 0.0, {}
        self.room.run_by(self.tournament.plan_of(self.heat.code), self.now)

    def arrive(self, *entrants):
        self.members |= {n: join(self.room, "Anyone", device=f"device {n}") for n in entrants}

    def live(self):
        return live_heat(self.tournament, self.heat, progress_of(self.room))

    def run_until(self, stage, driving=()):
        """Returns how it stood after each second."""
        seen, drivers = [], [self.members[n] for n in driving]
        while not seen or seen[-1].stage != stage:
            assert len(seen) < 600
            self.now = pass_seconds(self.room, self.now, 1, driving=drivers)
            seen.append(self.live())
        return seen

    def record(self):
        """Returns the heat's drivers in the bracket, by entrant id."""
        race = self.room.current_race.begin_saving()
        self.tournament.record(self.heat.code, "replay", race.results.standings, race.players)
        bracket = bracket_of(self.tournament, "", False, (), lambda name: True)
        return {driver.id: driver for driver in bracket.rounds[0].heats[0].drivers}


def through(live):
    return {driver.entrant for driver in live.drivers if driver.through}


def test_the_line_skips_bots_and_stand_ins_and_a_no_show_costs_no_place():
    heat = FirstHeat(bots=3, laps=2)
    heat.arrive(0, 3, 4, 7)
    heat.room.handle(heat.members[3], Choose(seat=heat.members[3].seats[0], assist=True), 0.0)
    waiting = heat.live()
    assert (waiting.stage, waiting.present, waiting.starts_in) == ("waiting", [0, 3, 4, 7], 10)

    heat.run_until("racing")
    *racing, finished = heat.run_until("finished", driving=[3, 4, 7])
    assert [through(each) for each in racing[5:]] == [{3, 4, 7}] * len(racing[5:])
    assert {each.margin for each in racing[5:]} == {None}, "nobody fights a stand-in for a place"
    assert (racing[0].lap, racing[-1].lap) == (1, 2)
    assert [each.finishing for each in (racing[0], racing[-1], finished)] == [False, True, False]

    drivers = heat.record()
    assert {n for n, driver in drivers.items() if driver.through} == through(finished) == {3, 4, 7}
    assert [n for n, driver in drivers.items() if driver.assisted] == [3]
    assert (drivers[0].stand_in, drivers[0].stand_in_share > 0.9) == (True, True)
    assert (drivers[8].place, drivers[8].color) == (None, None)
    assert all(drivers[each.entrant].color == each.color for each in finished.drivers)


def test_a_stand_in_is_not_shown_behind_bots_that_it_would_be_placed_ahead_of():
    heat = FirstHeat(bots=3, skill=0.0, laps=2)
    heat.arrive(0)
    heat.run_until("racing")
    pass_seconds(heat.room, heat.now, 15)
    (driver,) = heat.live().drivers
    on_the_road = heat.room.current_race.race.world.racers[driver.racer].place
    assert driver.stand_in
    assert driver.place == on_the_road < 4


@pytest.mark.parametrize("mode", ["race", "duel", "time_trial"])
def test_a_driver_who_is_taken_out_in_mid_race_is_never_shown_going_through(mode):
    heat, everyone = FirstHeat(mode=mode, bots=0), [0, 3, 4, 7, 8]
    heat.arrive(*everyone)
    heat.run_until("racing")
    heat.now = pass_seconds(heat.room, heat.now, 5, driving=list(heat.members.values()))
    before = heat.live()
    assert (before.margin is not None) == (mode == "race")
    leader = before.drivers[0].entrant
    heat.tournament.withdraw(leader, None)
    seen = heat.run_until("finished", driving=everyone)
    assert all(len(through(each)) == 3 and leader not in through(each) for each in seen)
    assert any(each.finishing for each in seen)
    assert {n for n, driver in heat.record().items() if driver.through} == through(seen[-1])


def test_a_driver_who_is_erased_in_mid_race_keeps_their_car_and_gives_up_their_place():
    heat, player = FirstHeat(bots=0), player_of_device("device 3")
    heat.arrive(0, 3, 4, 7)
    heat.run_until("racing")
    heat.tournament.erase(player)
    rules = SimpleNamespace(erasures=[(1, player)], maintenance=None, is_allowed_name=bool)
    rules.require_not_banned = rules.require_allowed_name = rules.is_player_banned = lambda *_: None
    enforce(heat.room, rules, heat.now)
    live = heat.live()
    assert {each.entrant for each in live.drivers if not each.may_go_on} == {3}
    assert through(live) == {0, 4, 7}


async def test_looking_takes_no_place_in_a_room_and_tells_no_names():
    async with site_with_console(recording=True) as site:
        made = (await site.http.post("/api/tournaments", json={"name": "Cup"})).json()
        path = f"/api/tournaments/{made['id']}"
        for name in ("Ada", "Bo"):
            await site.http.post(
                f"{path}/entrants", json={"name": name}, headers={"x-device": name}
            )
        organiser = {"authorization": f"Bearer {made['token']}", "x-device": "Bo"}
        code = (await site.http.post(f"{path}/start", headers=organiser)).json()["your_room"]
        room = (await site.http.get(f"/api/rooms/{code}")).json()
        await site.join(room, hello={"device": "Bo"})
        await site.join(room, "", role="spectator", hello={"device": "Ada"})
        answer = await site.http.get(f"{path}/live", headers={"x-device": "Ada"})
        (heat,) = answer.json()["heats"]
        assert (heat["code"], heat["stage"], heat["present"]) == (code, "waiting", [1])
        assert "Bo" not in answer.text
        assert len(site.node.registry.rooms[code].room.roster.members) == 2
        assert (await site.http.get("/api/tournaments/BCDFGHJK/live")).status_code == 404
