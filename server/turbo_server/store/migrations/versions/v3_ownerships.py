"""The epochs of rooms that have changed hands."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "ownerships",
        sa.Column("room", sa.String, primary_key=True),
        sa.Column("epoch", sa.Integer, nullable=False),
        sa.Column("first_race", sa.Integer, nullable=False),
        sa.Column("issued", sa.Double, nullable=False, index=True),
    )
