"""Cups against bots: rooms on no clock, with their races put in a real store."""

from contextlib import closing
from dataclasses import replace

import pytest

from racing_core.tables import load_setup
from tests.server.rooms.room_helpers import (
    CATALOGUE,
    OVAL,
    join,
    restarted,
    run,
    run_to_results,
)
from tests.server.web.site import running_site
from turbo_protocol import Refusal
from turbo_protocol.inbound import Choose, Start
from turbo_server.erasing import erase_everywhere
from turbo_server.opening import open_database
from turbo_server.results import cup_progress, stored_races, waiting_format
from turbo_server.results.listeners import Listeners
from turbo_server.results.replay_jobs import BuiltReplay
from turbo_server.rooms import store_answers
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.rooms.policies.bot_cup import CupPolicy, plan_cup
from turbo_server.rooms.racing.bot_cups import CUPS, cup_named
from turbo_server.rooms.room import Room
from turbo_server.settings import Settings
from turbo_server.store import kept_cups
from turbo_server.tables.catalogue import TableCatalogue
from turbo_server.tables.playlists import table_and_route

ADA = player_of_device("ada")
TEASPOON = cup_named("teaspoon")
# The first cup's tables by name, each with a short road so that its races are quick.
SHORT = TableCatalogue({name: load_setup(OVAL) for name in TEASPOON.races})


@pytest.fixture(autouse=True)
def short_races(monkeypatch):
    """A race would wait twenty minutes for a parked car."""
    monkeypatch.setattr(CupPolicy, "setup_changes", lambda _: {"laps": 1, "time_limit": 20.0})


@pytest.fixture
def database():
    with closing(open_database(Settings())) as database:
        yield database


def enter(database, name="Ada"):
    """As the route opens it, but with the coach on for a simulated driver to follow."""
    with database.reading() as db:
        kept = kept_cups.read(db, ADA, "teaspoon")
    earlier = [race.order for race in cup_progress.races_so_far(TEASPOON, kept)]
    plan = plan_cup(TEASPOON, earlier, kept.latest, kept.progress.car)
    options = plan.options.model_copy(update={"coach": True, "items": False})
    room = Room("BCDFG", SHORT, 3, recording=True, now=0.0)
    room.run_solo(plan.model_copy(update={"options": options}))
    room.series.seed = 1
    return room, join(room, name, token=room.admission.founder_token, device="ada")


def finish(room, driver, parked=False):
    """The race as it would wait for the store."""
    run_to_results(room, **{"parked" if parked else "driving": [driver]})
    (race,) = room.take_store_requests()
    return waiting_format.unpack(waiting_format.pack(race))


def store(database, room, race):
    listeners = Listeners([cup_progress.record_if_cup], [])
    with database.writing() as db:
        _, saved = stored_races.add(db, race, BuiltReplay(b"", [], []), listeners, 10**6)
    store_answers.race_saved(race.number, saved, room)


def drive(database, room, driver, parked=False):
    race = finish(room, driver, parked)
    store(database, room, race)
    return race


def kept(database):
    with database.reading() as db:
        return cup_progress.as_it_stands(TEASPOON, kept_cups.read(db, ADA, "teaspoon"))


def standings(room):
    return [(row.name, row.points) for row in room.info().cup.standings]


def own_standing(room):
    rows = enumerate(room.info().cup.standings, 1)
    return next({"place": n, "points": row.points} for n, row in rows if row.person is not None)


def test_a_cup_goes_on_in_another_room_with_its_points_and_keeps_the_best_finish(database):
    room, ada = enter(database)
    drive(database, room, ada)
    room = restarted(room)
    room.series.recording = True
    ada = join(room, token=ada.token)
    assert room.current_race is None
    room.handle(ada, Choose(seat=0, car="brute"), 0.0)
    room.handle(ada, Start(), 0.0)
    store(database, room, drive(database, room, ada))  # a repeat counts for nothing
    assert (kept(database).done, kept(database).trophy) == (2, None)

    later, ada = enter(database)
    assert standings(later) == standings(room)
    assert (later.current_race.options.table, later.info().seats[0].car) == ("sandpit", "brute")
    setup = later.current_race.race.world.setup
    assert list(setup.names) == [name for name, _ in reversed(standings(room))]
    skills = dict(zip(setup.names, setup.skills, strict=True))
    assert skills == {"Ada": None} | {bot.name: bot.skill for bot in TEASPOON.rivals}
    drive(database, later, ada)
    best = kept(database).trophy
    assert best.model_dump() == own_standing(later)

    room, ada = enter(database, name="Crumb")
    for done in 1, 2, 3:
        drive(database, room, ada, parked=True)
        assert (kept(database).done, vars(kept(database).standing)) == (done, own_standing(room))
        room.handle(ada, Start(), 0.0)
    assert kept(database).standing.place == 6 > best.place
    assert kept(database).trophy == best


def test_a_race_counts_only_if_it_follows_what_the_store_has(database):
    first, second = enter(database), enter(database)
    counted = drive(database, *first, parked=True).replay_id
    for _ in range(2):
        drive(database, *second)
        second[0].handle(second[1], Start(), 0.0)
    assert [race.replay for race in kept(database).races] == [counted, None, None]

    for undo in (
        lambda db: kept_cups.start_over(db, ADA, "teaspoon"),
        lambda db: erase_everywhere(db, ADA),
    ):
        room, ada = enter(database)
        race = finish(room, ada)
        with pytest.raises(Refusal, match="still being stored"):
            room.handle(ada, Start(), 0.0)
        with database.writing() as db:
            undo(db)
        store(database, room, race)
        assert kept(database).done == 0


def test_a_race_that_the_store_loses_is_driven_again_and_then_counts(database):
    room, ada = enter(database)
    store_answers.race_lost(finish(room, ada), room)
    room.handle(ada, Start(), 0.0)
    assert room.current_race.options.table == "desk"
    drive(database, room, ada)
    assert kept(database).done == room.info().cup.done == 1


def test_no_bot_drives_for_someone_who_is_away_and_their_race_is_run_again(database, monkeypatch):
    monkeypatch.setattr(CupPolicy, "setup_changes", lambda _: {"laps": 1})
    room, ada = enter(database)
    room.drop(ada, 0.0)
    run(room, 600)
    assert [racer.speed for racer in room.current_race.race.state().racers if racer.human] == [0]
    room.sweep(5.0)
    assert room.phase == "racing"
    room.advance(60 * 120)  # by when a bot has finished
    room.sweep(20.0)
    assert (room.current_race, room.take_store_requests()) == (None, [])
    join(room, token=ada.token, now=20.0)
    assert (room.phase, room.info().cup.done) == ("racing", 0)


def test_every_cup_is_on_the_shipped_tables_and_none_is_offered_without_them():
    shipped = TableCatalogue.shipped()
    for cup in CUPS:
        assert cup.is_raceable(shipped)
        assert not cup.is_raceable(CATALOGUE)
        assert not replace(cup, races=("desk/nowhere",)).is_raceable(shipped)
        assert len({table_and_route(race)[0] for race in cup.races}) == len(cup.races)


async def test_the_routes_open_the_next_race_and_start_a_cup_over():
    async with running_site(recording=True, catalogue=SHORT) as site:
        ada = {"headers": {"x-device": "ada"}}

        async def next_race():
            room = (await site.http.post("/api/cups/teaspoon/rooms", **ada)).json()
            client = await site.join(room, "", token=room["token"], hello={"device": "ada"})
            return client, (await client.until_heard("race"))["table"]

        async def places(**asker):
            (cup,) = (await site.http.get("/api/cups", **asker)).json()["cups"]
            return [race["place"] for race in cup["races"]]

        client, table = await next_race()
        while not client.heard("results"):
            site.tick(240)
            await client.settle()
        await client.until_heard("saved")
        assert (table, await places(**ada), await places()) == ("desk", [6, None, None], [None] * 3)
        assert (await next_race())[1] == "breakfast"
        await site.http.delete("/api/cups/teaspoon/progress", **ada)
        assert ((await next_race())[1], await places(**ada)) == ("desk", [None] * 3)
        for name, code in ("pepper", "no_table"), ("egg", "not_found"):
            assert (await site.http.post(f"/api/cups/{name}/rooms", **ada)).json()["code"] == code
