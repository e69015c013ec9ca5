"""Replays and records."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "replays",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.Index("replays_by_age", "created", "size", "id"),
    )
    words = ("board", "player", "name", "color", "table_name", "route", "car")
    op.create_table(
        "records",
        sa.Column("id", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.String, nullable=False) for name in words),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("time", "began")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("physics", "racer")),
        sa.Column("replay", sa.String, sa.ForeignKey("replays.id"), nullable=False),
        sa.Column("ghost", sa.LargeBinary, nullable=False),
        sa.UniqueConstraint("board", "player", name="one_best_each"),
        sa.Index("records_by_time", "board", "time"),
        sa.Index("records_by_replay", "replay"),
        sqlite_autoincrement=True,
    )
    totals = op.create_table(
        "totals",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("bytes", sa.BigInteger, nullable=False),
    )
    op.bulk_insert(totals, [{"name": "replays", "bytes": 0}])
