"""Saved tables can be listed for everyone."""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"


def upgrade() -> None:
    op.add_column("uploads", sa.Column("listed_at", sa.Double))
    op.add_column("uploads", sa.Column("listed_by", sa.String))
    op.create_index("uploads_by_listing", "uploads", ["listed_at"])
