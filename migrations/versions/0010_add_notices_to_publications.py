"""Add notices to publications."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column(
        "publications", sa.Column("notices", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False)
    )
