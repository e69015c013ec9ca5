"""Each address's share of the disk, on SQLite and on PostgreSQL."""

import pytest

from tests.server.store.test_store import board, database, save_race, still_stored
from turbo_protocol import Refusal
from turbo_server.store import history, records
from turbo_server.store.history import NewRace
from turbo_server.store.saved_tables import upload_quota, uploads
from turbo_server.store.saved_tables.upload_quota import MOST_DRAFT_BYTES, UNUSED_SECONDS
from turbo_server.store.saved_tables.uploads import Upload
from turbo_server.store.size_totals import add_to_total

__all__ = ["database"]


def save(database, name, owner, size=60_000, now=0.0, total=1_000_000):
    upload = Upload(name, "", bytes(size), owner)
    with database.writing() as db:
        if name.startswith("draft-"):
            upload_quota.save_draft(db, upload, now)
        else:
            upload_quota.save_table(db, upload, now, total)


def stored(database):
    with database.reading() as db:
        return {row.name for row in uploads.list_all(db)}


def test_a_flood_of_records_stays_under_the_cap_and_costs_others_nothing(database):
    limits = {"size": 1000, "max_total_bytes": 8000}
    save_race(database, "a", owner="ada", **limits)
    save_race(database, "b", ("bo", 30.0), owner="bo", **limits)
    flood = "cdefghijklmnopqrstuvwxyz"
    for name in flood:
        save_race(database, name, (name, 20.0), owner="mal", **limits)
    assert still_stored(database, "ab" + flood) == "abvwxyz"
    assert len(board(database, 100)) == 1 + len(flood)


def test_an_address_over_its_share_keeps_every_lap_and_the_fastest_ones_replays(database):
    for name, time in zip("abcdef", (24.0, 21.0, 25.0, 20.0, 23.0, 22.0), strict=True):
        save_race(database, name, (name, time), owner="club", max_total_bytes=320)
    assert (len(board(database)), still_stored(database, "abcdef")) == (6, "bdf")


@pytest.mark.parametrize("public", [True, False])
def test_ghosts_go_last_of_all_and_their_laps_stay(database, public):
    for name in "abc":
        save_race(database, name, (name, 20.0), owner="club", max_total_bytes=10, public=public)
    with database.writing() as db:
        assert [bool(records.ghosts(db, "x", name)[0]) for name in "abc"] == [False, False, True]
        assert [len(records.bests_of(db, name, 9)) for name in "abc"] == [1, 1, 1]
        assert add_to_total(db, "replays", 0) == 101


def test_a_full_history_costs_only_the_address_that_filled_it(database, monkeypatch):
    monkeypatch.setattr(history, "MOST_RACES", 10)
    with database.writing() as db:
        for number, owner in enumerate(["ada", "bo"] + ["mal"] * 20):
            race = NewRace("x", "x", "race", "ROOM", "", True, owner)
            history.add_race(db, str(number), 100.0 + number, race, [])
        while history.delete_old(db, before=0.0):
            pass
        kept = [number for number in range(22) if history.has_race(db, str(number))]
    assert kept == [0, 1, *range(14, 22)]


def test_records_from_before_there_were_owners_are_never_deleted(database):
    for name in "abc":
        save_race(database, name, (name, 20.0), owner=None)
    for name in "de":
        save_race(database, name, (name, 20.0), owner="ada", max_total_bytes=100)
    assert still_stored(database, "abcde") == "abce"


def test_an_address_gets_a_tenth_of_the_space_for_tables(database):
    save(database, "upload-1", "mal")
    with pytest.raises(Refusal, match=r"your address has used its 0\.1 MB"):
        save(database, "upload-2", "mal")
    save(database, "upload-1", "mal")
    save(database, "upload-2", "ada")
    assert stored(database) == {"upload-1", "upload-2"}


def test_a_table_that_nobody_uses_goes_when_its_space_is_needed(database):
    for name in "abc":
        save(database, f"upload-{name}", name, size=300_000)
    with database.writing() as db:
        uploads.note_use(db, "upload-a", UNUSED_SECONDS)
    with pytest.raises(Refusal, match="1 MB for tables is full"):
        save(database, "upload-d", "d", size=300_000, now=UNUSED_SECONDS - 1)
    save(database, "upload-d", "d", size=300_000, now=UNUSED_SECONDS + 1)
    assert len(stored(database)) == 3
    assert stored(database) > {"upload-a", "upload-d"}


def test_test_drives_have_space_of_their_own_and_push_out_only_their_owners(database):
    save(database, "upload-full", "mal", size=999_000)
    save(database, "draft-ada", "ada")
    for n in range(6):
        save(database, f"draft-{n}", "mal", size=MOST_DRAFT_BYTES // 31, now=1.0 + n)
    assert stored(database) == {"upload-full", "draft-ada", "draft-3", "draft-4", "draft-5"}
    save(database, "upload-small", "ada", size=500)
