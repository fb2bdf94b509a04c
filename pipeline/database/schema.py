"""Keeps a database's tables at the revision that the code expects."""

from importlib.resources import files

from sqlalchemy import Connection, Engine, text

_MIGRATION_LOCK = 7_001


def newest_revision() -> str:
    """Read from the file names, because importing Alembic would slow every command."""
    return max(file.name[:4] for file in files("migrations").joinpath("versions").iterdir() if file.name[:4].isdigit())


def current_revision(connection: Connection) -> str:
    if connection.scalar(text("SELECT to_regclass('alembic_version')")) is None:
        return ""
    return connection.scalar(text("SELECT version_num FROM alembic_version")) or ""


def is_behind(connection: Connection) -> bool:
    """A database that is ahead is left alone, so that a release can be rolled back."""
    return current_revision(connection) < newest_revision()


def migrate(engine: Engine) -> None:
    from alembic import command
    from alembic.config import Config

    with engine.begin() as connection:
        connection.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": _MIGRATION_LOCK})
        if is_behind(connection):
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
            command.upgrade(config, "head")
