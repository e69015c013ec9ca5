"""Saved tables' limits and their migration, on SQLite and on PostgreSQL."""

import pytest
from sqlalchemy import MetaData, Table, insert, select

from tests.server.saved_tables.people import table_id
from tests.server.store.test_store import database
from turbo_protocol import Refusal
from turbo_server.store import schema
from turbo_server.store.database import Database
from turbo_server.store.saved_tables import authors, finding, listing, saving, uploads
from turbo_server.store.saved_tables.saving import Content, Save
from turbo_server.store.saved_tables.upload_quota import UNUSED_SECONDS

__all__ = ["database"]


def save(database, table, title, base=None, now=0.0, player="ada"):
    """There is space for three versions."""
    content = Content(title, title, bytes(300), "", now, 1000)
    with database.writing() as db:
        return saving.save(db, content, Save(table_id(table), player, base, player.title()))


def titles(database):
    with database.reading() as db:
        return {row.title for row in uploads.list_all(db)}


def test_a_browser_that_is_behind_loses_no_version_and_undoes_none(database):
    first = save(database, 1, "a").version.name
    second = save(database, 1, "b", first).version
    third = save(database, 1, "c", first)
    assert third.overtaken == second
    assert save(database, 1, "c", first) == third
    assert save(database, 1, "c", third.version.name).overtaken is None
    assert save(database, 1, "b", first).table.newest == third.version
    again = save(database, 1, "b", third.version.name).table.newest
    assert (again.name, again.number) == (second.name, 4)


def test_space_is_taken_only_from_old_versions_whose_links_then_lead_to_the_newest(database):
    later = UNUSED_SECONDS + 1
    old, kept = (save(database, 1, title).version for title in ("old", "kept"))
    save(database, 2, "deleted")
    with database.writing() as db:
        listing.delete(db, table_id(2), "ada")
    with pytest.raises(Refusal, match="is full"):
        save(database, 3, "new", now=later - 2)
    new = save(database, 3, "new", now=later).version
    with pytest.raises(Refusal, match="is full"):
        save(database, 1, "too many", now=later)
    assert titles(database) == {"kept", "deleted", "new"}
    with database.writing() as db:
        assert finding.require(db, old.name).version == kept
        uploads.remove(db, new.name)
    assert save(database, 1, "old", kept.name, now=later).table.newest.name == old.name


def test_versions_and_tables_have_limits_that_refuse_no_repeat(database, monkeypatch):
    monkeypatch.setattr(saving, "MOST_VERSIONS", 2)
    monkeypatch.setattr(saving, "MOST_TABLES_OF_AN_AUTHOR", 1)
    for title in "abb":
        save(database, 1, title)
    with pytest.raises(Refusal, match="may have 2 versions"):
        save(database, 1, "c")
    with pytest.raises(Refusal, match="may have 1 saved tables"):
        save(database, 2, "c")
    assert save(database, 2, "c", player="bo").table.author == "bo"


def test_removing_the_newest_version_lists_no_other_and_the_last_takes_its_authors_name(database):
    first, second = (save(database, 1, title).version for title in "ab")
    with database.writing() as db:
        listing.add(db, table_id(1), "ada", "", 0.0)
        uploads.remove(db, second.name)
        assert (finding.require(db, table_id(1)).version, finding.listed(db)) == (first, [])
        uploads.remove(db, first.name)
        for table in (schema.table_versions, schema.authors):
            assert db.execute(select(table)).all() == []


def test_nobody_can_put_another_table_behind_the_link_of_a_removed_one(database):
    save(database, 1, "a")
    with database.writing() as db:
        assert uploads.remove_version_or_table(db, table_id(1))
    assert save(database, 1, "b", player="bo").table.copied_from is None
    with database.reading() as db:
        assert finding.find(db, table_id(1)) is None


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_each_upload_of_schema_10_becomes_a_table(kind, request, tmp_path):
    database = (
        Database.in_folder(tmp_path)
        if kind == "sqlite"
        else Database.at_url(request.getfixturevalue(kind).empty())
    )
    request.addfinalizer(database.close)
    database.migrate("10")
    stored = [
        ("upload-listed", "home", 5.0, "ada"),
        ("upload-barred", "home", None, "operator"),
        ("upload-plain", "home", None, None),
        ("upload-ownerless", None, None, None),
        ("draft-driven", "home", None, None),
    ]
    with database.writing() as db:
        old = Table("uploads", MetaData(), autoload_with=db)
        for name, owner, listed_at, listed_by in stored:
            listed = {"owner": owner, "listed_at": listed_at, "listed_by": listed_by}
            db.execute(
                insert(old).values(name=name, title=name, created=1, size=2, data=b"{}", **listed)
            )
    database.migrate()
    names = [each[0] for each in stored]
    copy = save(database, 1, "copy", "upload-plain", player="cy").table
    with database.writing() as db:
        assert [uploads.fetch(db, name) for name in names] == [b"{}"] * 5
        claimed = authors.claim(db, names, "bo", "home")
        assert finding.require(db, copy.id).table.credited == "bo"
    tables = [found.table for found in claimed.values()]
    assert [(each.id, each.author, each.listed_at, each.barred) for each in tables] == [
        ("saved-listed", "ada", 5.0, False),
        ("saved-barred", "bo", None, True),
        ("saved-plain", "bo", None, False),
        ("saved-ownerless", None, None, False),
    ]
