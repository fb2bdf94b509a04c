"""Add interventions to registry records."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column(
        "clinical_trials", sa.Column("interventions", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False)
    )
