"""Index what the search index holds."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_index(
        op.f("search_entries_publication_id_source_hash_idx"),
        "search_entries",
        ["publication_id", "source_hash"],
        unique=False,
    )
