"""Alembic's entry point. The caller supplies the connection."""

from alembic import context
from sqlalchemy import Connection

from migrations import is_ours
from models.base import Base


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=Base.metadata, include_name=is_ours)
    with context.begin_transaction():
        context.run_migrations()


run(context.config.attributes["connection"])
