"""Challenges and cups in the store: their bounds, and what carries or clears them."""

from contextlib import closing

import pytest
from sqlalchemy import func, insert, select

from tests.server.store.test_store import save_race
from turbo_protocol import Refusal
from turbo_protocol.cups import CupFinish
from turbo_server.erasing import erase_everywhere
from turbo_server.opening import open_database
from turbo_server.restoring.replacing import restore
from turbo_server.settings import Settings
from turbo_server.store import challenges, kept_cups, move_store, records, schema
from turbo_server.store.copies.backup import back_up
from turbo_server.store.error import StoreError
from turbo_server.store.kept_cups import CountedRace, KeptCup, Progress
from turbo_server.store.saved_tables import uploads

KEPT = KeptCup(
    "a",
    Progress(races=[CountedRace(replay="a", order=["", "Crumb"])]),
    CupFinish(place=2, points=24),
)
WITH_A_PLAYER = [table for table in schema.metadata.sorted_tables if "player" in table.c]


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    url = None if request.param == "sqlite" else request.getfixturevalue("postgres").empty()
    with closing(open_database(Settings(database_url=url))) as database:
        yield database


def share(database, player, owner="", now=0.0, name=""):
    with database.writing() as db:
        return challenges.share(db, "x", player, name, owner, now)


def found(database, *ids):
    with database.reading() as db:
        return [lap and (lap.time, lap.ghost) for lap in (challenges.find(db, id) for id in ids)]


def keep_everything(database, *players):
    save_race(database, "a", *((player, 9.0) for player in players))
    with database.writing() as db:
        for player in players:
            kept_cups.write(db, player, "teaspoon", KEPT, "", 0.0)
            db.execute(
                insert(schema.daily_drives).values(player=player, day="2026-12-31", owner="")
            )
    return [share(database, player) for player in players]


def tables_naming(database, player):
    with database.reading() as db:
        counts = {t.name: select(func.count()).where(t.c.player == player) for t in WITH_A_PLAYER}
        return {name for name, count in counts.items() if db.scalar(count)}


def test_a_link_stays_its_lap_when_that_is_beaten_and_its_replay_is_cleared_away(database):
    save_race(database, "a", ("ada", 9.0))
    first = share(database, "ada")
    assert share(database, "ada", name="Ada") == first
    save_race(database, "b", ("ada", 8.0), public=False)
    second = share(database, "ada")
    save_race(database, "c", ("ada", 7.0), max_total_bytes=150)
    assert found(database, first, second) == [(9.0, b"a"), (8.0, b"b")]
    with pytest.raises(Refusal, match="no lap"):
        share(database, "bo")


def test_the_operators_change_to_an_entry_or_a_table_reaches_its_challenges(database):
    ada, bo = keep_everything(database, "ada", "bo")
    with database.writing() as db:
        entry = next(row.id for row in records.list_all(db, None) if row.player == "ada")
        records.rename(db, entry, "Polite")
        assert [challenges.find(db, id).name for id in (ada, bo)] == ["Polite", "x"]
        records.remove(db, entry)
        assert [challenges.find(db, id) is None for id in (ada, bo)] == [True, False]
        uploads.add(db, uploads.Upload("x", "X", b"{}", ""), 0.0)
        uploads.remove(db, "x")
        assert challenges.find(db, bo) is None


def test_a_person_or_an_address_with_too_many_links_loses_only_their_own(database, monkeypatch):
    monkeypatch.setattr(challenges, "MOST_PER_PLAYER", 2)
    monkeypatch.setattr(challenges, "MOST_BYTES", 6 * 4096)
    own, flood = [], [f"flood {n}" for n in range(8)]
    for now, name in enumerate("abc"):
        save_race(database, name, ("ada", 9.0 - now))
        own.append(share(database, "ada", "home", now))
    save_race(database, "d", *((player, 9.0) for player in flood))
    flooded = [share(database, player, "away", 10 + now) for now, player in enumerate(flood)]
    assert list(map(bool, found(database, *own))) == [False, True, True]
    assert list(map(bool, found(database, *flooded))) == [False] * 4 + [True] * 4


def test_an_address_with_too_many_cups_loses_its_own_oldest(database, monkeypatch):
    monkeypatch.setattr(kept_cups, "MOST_KEPT", 4)
    with database.writing() as db:
        for now, owner in enumerate(["home"] + ["away"] * 8):
            kept_cups.write(db, f"player {now}", "teaspoon", KEPT, owner, now)
        while kept_cups.delete_excess(db):
            pass
        assert [n for n in range(9) if kept_cups.of_player(db, f"player {n}")] == [0, 6, 7, 8]


def test_an_erased_player_is_left_in_no_table_but_that_of_erasures(database):
    keep_everything(database, "ada", "bo")
    with database.writing() as db:
        erase_everywhere(db, "ada")
    assert tables_naming(database, "ada") == {"erasures"}
    assert tables_naming(database, "bo") == {"records", "challenges", "kept_cups", "daily_drives"}


def test_they_come_back_from_a_backup_and_move_to_postgres_without_the_erased(
    data_dir, tmp_path, postgres
):
    with closing(open_database(Settings())) as database:
        links = keep_everything(database, "ada", "bo")
        back_up(database, backup := tmp_path / "store.backup")
        with database.writing() as db:
            erase_everywhere(db, "ada")
    restore(backup, data_dir)
    target = open_database(Settings(database_url=postgres.empty()))
    with closing(open_database(Settings())) as restored, closing(target):
        move_store.move(restored, target)
        assert tables_naming(target, "ada") == {"erasures"}
        assert found(target, *links) == [None, (9.0, b"a")]
        with target.reading() as db:
            assert kept_cups.of_player(db, "bo") == {"teaspoon": KEPT}
        with pytest.raises(StoreError, match="already"):
            move_store.move(restored, target)
