"""Each race's results, for a room that comes back from just before its finish."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("replays", sa.Column("results", sa.String))
