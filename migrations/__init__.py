"""Alembic migrations. A file's name starts with its four-digit revision, and a released one is never edited."""


def is_ours(name: str | None, kind: str, parents: object) -> bool:
    """Procrastinate's tables are in the migrations but not in the models."""
    return not (kind == "table" and (name or "").startswith("procrastinate_"))
