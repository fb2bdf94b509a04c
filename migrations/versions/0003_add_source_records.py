"""Add source records."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "publication_notices",
        sa.Column("pmid", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("reference", sa.Text(), nullable=False),
        sa.Column("revised", sa.Text(), nullable=False),
        sa.Column("imported_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.PrimaryKeyConstraint("pmid", "kind", "reference", "revised", name=op.f("publication_notices_pkey")),
    )
    op.create_table(
        "saved_searches",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("service", sa.Text(), nullable=False),
        sa.Column("query", sa.Text(), nullable=False),
        sa.Column("collection", sa.Text(), nullable=False),
        sa.Column("keep_current", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("fetched_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("bookmark", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=True),
        sa.PrimaryKeyConstraint("key", name=op.f("saved_searches_pkey")),
    )
    op.create_table(
        "source_records",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("collections", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("imported_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("rejected", sa.Text(), nullable=True),
        sa.Column("content", postgresql.JSONB(astext_type=sa.Text()), nullable=True),
        sa.Column("doi", sa.Text(), nullable=True),
        sa.Column("title_key", sa.BigInteger(), nullable=True),
        sa.Column("publication_id", sa.BigInteger(), nullable=True),
        sa.Column("matched_by", sa.Text(), nullable=True),
        sa.Column("former_publication_id", sa.BigInteger(), nullable=True),
        sa.Column("kept_apart", sa.Boolean(), server_default="false", nullable=False),
        sa.ForeignKeyConstraint(
            ["publication_id"], ["publications.id"], name=op.f("source_records_publication_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("source_records_pkey")),
        sa.UniqueConstraint("key", name=op.f("source_records_key_key")),
    )
    op.create_index(op.f("source_records_doi_idx"), "source_records", ["doi"], unique=False)
    op.create_index(op.f("source_records_publication_id_idx"), "source_records", ["publication_id"], unique=False)
    op.create_index(op.f("source_records_title_key_idx"), "source_records", ["title_key"], unique=False)
