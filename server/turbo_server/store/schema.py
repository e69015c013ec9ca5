"""The SQL tables as they are now. The scripts in `migrations` bring a database to this shape."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    UniqueConstraint,
    func,
)

LARGEST_ID = 2**31 - 1  # of a row, as PostgreSQL's integers go no further

metadata = MetaData()

replays = Table(
    "replays",
    metadata,
    Column("id", String, primary_key=True),
    Column("created", Double, nullable=False),
    Column("size", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
    Column("results", String),
    Column("owner", String),  # NULL in rows from before migration 5
    Index("replays_by_age", "created", "size", "id"),
    Index("replays_by_owner", "owner", "created", "size"),
)
HAS_FILE = func.length(replays.c.data) > 0  # a row outlasts its file, for the laps that it holds


def _table_of_laps(name: str, one_each: str, *indexes: Index) -> Table:
    return Table(
        name,
        metadata,
        Column("id", Integer, primary_key=True),
        Column("board", String, nullable=False),
        Column("player", String, nullable=False),
        Column("time", Double, nullable=False),
        Column("name", String, nullable=False),
        Column("color", String, nullable=False),
        Column("table_name", String, nullable=False),
        Column("route", String, nullable=False),
        Column("car", String, nullable=False),
        Column("physics", Integer, nullable=False),
        Column("replay", String, ForeignKey("replays.id"), nullable=False),
        Column("racer", Integer, nullable=False),
        Column("began", Double, nullable=False),
        Column("ghost", LargeBinary, nullable=False),  # empty if its space was needed
        Column("link", String),  # the id that strangers are given in place of `replay`
        UniqueConstraint("board", "player", name=one_each),
        Index(f"{name}_by_time", "board", "time"),
        Index(f"{name}_by_replay", "replay"),
        Index(f"{name}_by_player", "player"),
        *indexes,
        sqlite_autoincrement=True,
    )


records = _table_of_laps(
    "records",
    "one_best_each",
    Index("records_by_car", "table_name", "route", "car", "board"),
    Index("records_by_link", "link"),
    Index("records_by_standing", "board", "time", "player"),
)
# Best laps from private rooms, kept apart so that no query of a board can come upon one.
private_laps = _table_of_laps("private_laps", "one_private_best_each")

uploads = Table(
    "uploads",
    metadata,
    Column("name", String, primary_key=True),
    Column("title", String, nullable=False),
    Column("created", Double, nullable=False),
    Column("size", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
    Column("owner", String),
    Column("used", Double),
    Index("uploads_by_owner", "owner", "size"),
)

saved_tables = Table(
    "saved_tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("newest", String, nullable=False),  # its highest version; empty once all are removed
    Column("author", String),  # a player; NULL if it came with no device, or they were erased
    Column("copied_from", String),  # a version of someone else's table
    Column("credited", String),  # that table's author
    Column("listed_at", Double),
    Column("barred", Boolean, nullable=False),  # from the list, by the operator
    Column("deleted", Boolean, nullable=False),
    Index("saved_tables_by_author", "author"),
    Index("saved_tables_by_credit", "credited"),
    Index("saved_tables_by_listing", "listed_at"),
    Index("saved_tables_by_newest", "newest"),
)

# Every upload but a test drive's draft is a version of exactly one saved table. An old version
# keeps its row here if its upload is pruned for space.
table_versions = Table(
    "table_versions",
    metadata,
    Column("name", String, primary_key=True),  # as in `uploads`
    Column("table_id", String, nullable=False),
    Column("digest", String, nullable=False),  # of the content alone
    Column("number", Integer, nullable=False),
    Column("saved_at", Double, nullable=False),
    Column("overtook", String),  # the newest version before it, if it was not based on that
    UniqueConstraint("table_id", "digest", name="one_version_each"),
)

# The name by which each author's tables are credited.
authors = Table(
    "authors",
    metadata,
    Column("player", String, primary_key=True),
    Column("name", String, nullable=False),
)

ownerships = Table(
    "ownerships",
    metadata,
    Column("room", String, primary_key=True),
    Column("epoch", Integer, nullable=False),
    Column("first_race", Integer, nullable=False),
    Column("issued", Double, nullable=False, index=True),
    Column("earlier", String),  # JSON: the epoch and first race of each earlier owner
)

# Running totals, so that no write has to add up a whole table.
totals = Table(
    "totals",
    metadata,
    Column("name", String, primary_key=True),
    Column("bytes", BigInteger, nullable=False),
)

# A race stays here after its replay has been cleared away.
races = Table(
    "races",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("replay", String, nullable=False, unique=True),
    Column("table_name", String, nullable=False),
    Column("route", String, nullable=False),
    Column("mode", String, nullable=False),
    Column("room", String, nullable=False),
    Column("room_name", String, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("finished_at", Double, nullable=False),
    Column("standings", String, nullable=False),  # JSON, as in the `results` message
    Column("webhook_due", Double, index=True),  # NULL once it is sent, or given up
    Column("webhook_tries", Integer, nullable=False),
    Column("owner", String),  # as in `replays`
    Index("races_by_owner", "owner", "finished_at"),
    Index("races_by_age", "finished_at", "id"),
    Index("races_by_table", "table_name", "finished_at", "id"),
    Index("races_by_mode", "mode", "finished_at", "id"),
    Index("races_by_room", "room", "finished_at", "id"),
    sqlite_autoincrement=True,
)

# Who drove each seat of each stored race.
drivers = Table(
    "drivers",
    metadata,
    Column("replay", String, primary_key=True),
    Column("racer", Integer, primary_key=True),
    Column("player", String),  # NULL for a program, or where it is not known
    Column("folded_name", String, nullable=False),
    Column("created", Double, nullable=False, index=True),
    Index("drivers_by_player", "player", "created"),
    Index("drivers_by_name", "folded_name", "created"),
)

bans = Table(
    "bans",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", String, nullable=False),
    Column("device", String),
    Column("address", String),
    Column("reason", String, nullable=False),
    Column("created", Double, nullable=False),
    Column("until", Double),
    Column("player", String),  # whom `name` and `reason` are about, if that is known
    sqlite_autoincrement=True,
)

admin_log = Table(
    "admin_log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("act", String, nullable=False),
    Column("detail", String, nullable=False),
    Column("player", String),  # whom `detail` names, if anyone
    sqlite_autoincrement=True,
)

# Who has been erased, in order, so that a race or a room that still has their name can drop it.
erasures = Table(
    "erasures",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player", String, nullable=False),
    sqlite_autoincrement=True,
)

named_values = Table(
    "named_values",
    metadata,
    Column("name", String, primary_key=True),
    Column("json", String, nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", String, nullable=False),
    Column("changed", Double, nullable=False),
    Column("json", String, nullable=False),
)

# A copy of a best lap behind a link. It outlasts the lap's replay, and its place as a best.
challenges = Table(
    "challenges",
    metadata,
    Column("id", String, primary_key=True),
    Column("player", String, nullable=False),
    Column("board", String, nullable=False),
    Column("time", Double, nullable=False),
    Column("name", String, nullable=False),
    Column("color", String, nullable=False),
    Column("table_name", String, nullable=False),
    Column("route", String, nullable=False),
    Column("car", String, nullable=False),
    Column("owner", String, nullable=False),  # as in `replays`
    Column("size", Integer, nullable=False),
    Column("shared", Double, nullable=False),  # when its driver last asked for the link
    Column("ghost", LargeBinary, nullable=False),
    UniqueConstraint("player", "board", "time", name="one_link_each"),
    Index("challenges_by_owner", "owner", "shared", "size"),
    Index("challenges_by_table", "table_name"),
)

# How far each player has got in each cup against bots, and their best finish in it.
kept_cups = Table(
    "kept_cups",
    metadata,
    Column("player", String, primary_key=True),
    Column("cup", String, primary_key=True),
    Column("latest", String, nullable=False),  # changes with each race, and each start over
    Column("progress", String, nullable=False),  # JSON, with its format's number
    Column("best_place", Integer),
    Column("best_points", Integer),
    Column("owner", String, nullable=False),
    Column("changed", Double, nullable=False),
    Index("kept_cups_by_owner", "owner", "changed"),
)

# Tables as they were generated, so that they stay the same whatever becomes of the generator.
generated_tables = Table(
    "generated_tables",
    metadata,
    Column("name", String, primary_key=True),
    Column("title", String, nullable=False),
    Column("edition", Integer, nullable=False),
    Column("owner", String, nullable=False),
    Column("created", Double, nullable=False),
    Column("used", Double, nullable=False),
    Column("data", LargeBinary, nullable=False),
    Index("generated_tables_by_owner", "owner", "used"),
)

# The days on which each player drove the table of the day.
daily_drives = Table(
    "daily_drives",
    metadata,
    Column("player", String, primary_key=True),
    Column("day", String, primary_key=True),  # as 2026-12-31
    Column("owner", String, nullable=False),  # as in `replays`
    Index("daily_drives_by_day", "day", "owner"),
)
