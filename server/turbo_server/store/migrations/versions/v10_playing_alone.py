"""Challenges, cups against bots, generated tables and the days of a streak."""

import sqlalchemy as sa
from alembic import op

revision = "10"
down_revision = "9"


def upgrade() -> None:
    op.create_index("records_by_standing", "records", ["board", "time", "player"])
    words = ("player", "board", "name", "color", "table_name", "route", "car", "owner")
    op.create_table(
        "challenges",
        sa.Column("id", sa.String, primary_key=True),
        *(sa.Column(name, sa.String, nullable=False) for name in words),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("time", "shared")),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("ghost", sa.LargeBinary, nullable=False),
        sa.UniqueConstraint("player", "board", "time", name="one_link_each"),
        sa.Index("challenges_by_owner", "owner", "shared", "size"),
        sa.Index("challenges_by_table", "table_name"),
    )
    op.create_table(
        "kept_cups",
        *(sa.Column(name, sa.String, primary_key=True) for name in ("player", "cup")),
        *(sa.Column(name, sa.String, nullable=False) for name in ("latest", "progress", "owner")),
        *(sa.Column(name, sa.Integer) for name in ("best_place", "best_points")),
        sa.Column("changed", sa.Double, nullable=False),
        sa.Index("kept_cups_by_owner", "owner", "changed"),
    )
    op.create_table(
        "generated_tables",
        sa.Column("name", sa.String, primary_key=True),
        *(sa.Column(name, sa.String, nullable=False) for name in ("title", "owner")),
        sa.Column("edition", sa.Integer, nullable=False),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("created", "used")),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.Index("generated_tables_by_owner", "owner", "used"),
    )
    op.create_table(
        "daily_drives",
        *(sa.Column(name, sa.String, primary_key=True) for name in ("player", "day")),
        sa.Column("owner", sa.String, nullable=False),
        sa.Index("daily_drives_by_day", "day", "owner"),
    )
