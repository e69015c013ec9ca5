"""An index by which a car's retired boards are found."""

from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.create_index("records_by_car", "records", ["table_name", "route", "car", "board"])
