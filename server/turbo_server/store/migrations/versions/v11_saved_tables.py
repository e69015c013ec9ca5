"""Saved tables have ids, authors and versions.

Each upload becomes a table of one version. Its author is whoever listed it, as nothing else says
who made it. A listing is now the table's.
"""

import sqlalchemy as sa
from alembic import op

revision = "11"
down_revision = "10"

_SAVED_UPLOADS = "FROM uploads WHERE substr(name, 1, 7) = 'upload-'"
_DIGEST = "substr(name, 8)"


def upgrade() -> None:
    op.create_table(
        "saved_tables",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("newest", sa.String, nullable=False),
        *(sa.Column(name, sa.String) for name in ("author", "copied_from", "credited")),
        sa.Column("listed_at", sa.Double),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("barred", "deleted")),
        sa.Index("saved_tables_by_author", "author"),
        sa.Index("saved_tables_by_credit", "credited"),
        sa.Index("saved_tables_by_listing", "listed_at"),
        sa.Index("saved_tables_by_newest", "newest"),
    )
    op.create_table(
        "table_versions",
        sa.Column("name", sa.String, primary_key=True),
        *(sa.Column(name, sa.String, nullable=False) for name in ("table_id", "digest")),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("saved_at", sa.Double, nullable=False),
        sa.Column("overtook", sa.String),
        sa.UniqueConstraint("table_id", "digest", name="one_version_each"),
    )
    op.create_table(
        "authors",
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
    )
    op.execute(
        "INSERT INTO saved_tables (id, newest, author, listed_at, barred, deleted) "
        f"SELECT 'saved-' || {_DIGEST}, name, nullif(listed_by, 'operator'), listed_at, "
        f"coalesce(listed_by, '') = 'operator', false {_SAVED_UPLOADS}"
    )
    op.execute(
        "INSERT INTO table_versions (name, table_id, digest, number, saved_at) "
        f"SELECT name, 'saved-' || {_DIGEST}, {_DIGEST}, 1, created {_SAVED_UPLOADS}"
    )
    op.drop_index("uploads_by_listing", "uploads")
    for column in ("listed_at", "listed_by"):
        op.execute(f"ALTER TABLE uploads DROP COLUMN {column}")
