"""Add reviews and views."""

from importlib.resources import files

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "supersessions",
        sa.Column("publication_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("by_publication_id", sa.BigInteger(), nullable=False),
        sa.Column("doubt", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("publication_id", "key", "by_publication_id", name=op.f("supersessions_pkey")),
    )
    op.create_index(op.f("supersessions_by_publication_id_idx"), "supersessions", ["by_publication_id"], unique=False)
    op.create_table(
        "fact_reviews",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("publication_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column(
            "decision",
            sa.Enum(
                "accepted",
                "corrected",
                "added",
                "rejected",
                "undone",
                name="decision",
                native_enum=False,
                create_constraint=True,
                length=40,
            ),
            nullable=False,
        ),
        sa.Column("stands", sa.Boolean(), nullable=False),
        sa.Column("fact", postgresql.JSONB(astext_type=sa.Text()), server_default="{}", nullable=False),
        sa.Column("original", postgresql.JSONB(astext_type=sa.Text()), server_default="{}", nullable=False),
        sa.Column("covers", sa.Text(), nullable=True),
        sa.Column("other_keys", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("source_hash", sa.BigInteger(), nullable=False),
        sa.Column("reviewer", sa.Text(), nullable=False),
        sa.Column("comment", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.CheckConstraint("NOT (stands AND decision = 'undone')", name=op.f("fact_reviews_stands_check")),
        sa.ForeignKeyConstraint(
            ["publication_id"], ["publications.id"], name=op.f("fact_reviews_publication_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("fact_reviews_pkey")),
    )
    op.create_index(op.f("fact_reviews_publication_id_idx"), "fact_reviews", ["publication_id"], unique=False)
    op.create_index(
        "fact_reviews_standing_idx",
        "fact_reviews",
        ["publication_id", "key"],
        unique=True,
        postgresql_where=sa.text("stands"),
    )
    op.create_table(
        "sign_offs",
        sa.Column("publication_id", sa.BigInteger(), nullable=False),
        sa.Column("source_hash", sa.BigInteger(), nullable=False),
        sa.Column("reviewer", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(
            ["publication_id"], ["publications.id"], name=op.f("sign_offs_publication_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("publication_id", name=op.f("sign_offs_pkey")),
    )
    op.create_index(
        op.f("adverse_events_publication_id_idx"),
        "adverse_events",
        ["publication_id"],
        unique=False,
        postgresql_where=sa.text("verdict = 'flagged'"),
    )
    op.create_index(
        "publications_evidence_idx",
        "publications",
        ["id", "year"],
        unique=False,
        postgresql_where=sa.text("llm_data_processed"),
    )
    op.create_index(
        "publications_words_idx",
        "publications",
        [sa.literal_column("to_tsvector('english'::regconfig, (title || ' '::text) || COALESCE(abstract, ''::text))")],
        unique=False,
        postgresql_using="gin",
        postgresql_where=sa.text("llm_data_processed"),
    )
    op.create_index(
        op.f("trial_comparisons_publication_id_idx"),
        "trial_comparisons",
        ["publication_id"],
        unique=False,
        postgresql_where=sa.text("verdict = 'flagged'"),
    )
    op.create_index(
        op.f("trial_outcome_measures_publication_id_idx"),
        "trial_outcome_measures",
        ["publication_id"],
        unique=False,
        postgresql_where=sa.text("verdict = 'flagged'"),
    )
    op.add_column("workflow_steps", sa.Column("paused", sa.Boolean(), server_default="false", nullable=False))
    views = files("migrations").joinpath("views-1.sql").read_text(encoding="utf-8")
    op.get_bind().exec_driver_sql(views, execution_options={"no_parameters": True})
