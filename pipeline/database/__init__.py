"""Opens the database that a command works on."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial

import psycopg
from psycopg import sql
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session, sessionmaker

from pipeline.database import schema
from pipeline.database.cluster import Cluster
from pipeline.database.connection import is_outage, make_engine
from pipeline.settings import Settings
from services.errors import PipelineError
from services.sources.fetching.service import OPEN_CLIENTS, Client
from services.vocabularies.starter import install_starter_lists
from services.workflow.configure import catch_up
from services.workflow.registry import sync

Database = sessionmaker[Session]


def database_url(settings: Settings) -> str:
    """DATABASE_URL, or else the private database, which is started and made if need be."""
    if settings.database_url:
        url = re.sub(r"^postgres(ql)?\+\w+:", "postgresql:", settings.database_url.get_secret_value())
        try:
            psycopg.conninfo.conninfo_to_dict(url)
        except psycopg.ProgrammingError:
            # libpq's own message may quote the password.
            raise PipelineError("DATABASE_URL must look like postgresql://user:password@host:5432/name.") from None
        return url
    if "DYNO" in os.environ:
        raise PipelineError("A dyno's disk is wiped at each restart. Attach a database, so that DATABASE_URL is set.")
    return private_url(settings, "pipeline")


def private_url(settings: Settings, name: str, *, fresh: bool = False) -> str:
    """A database in the private cluster. `fresh` drops what it held."""
    cluster = Cluster(settings.home)
    with psycopg.connect(cluster.url("postgres"), autocommit=True) as connection:
        if fresh:
            connection.execute(sql.SQL("DROP DATABASE IF EXISTS {} WITH (FORCE)").format(sql.Identifier(name)))
        if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).rowcount:
            with suppress(psycopg.errors.DuplicateDatabase, psycopg.errors.UniqueViolation):
                connection.execute(sql.SQL("CREATE DATABASE {} TEMPLATE template0").format(sql.Identifier(name)))
                # Several times quicker than the default for abstracts and answers. Not every build has it.
                with suppress(psycopg.errors.InvalidParameterValue, psycopg.errors.InternalError_):
                    connection.execute("ALTER ROLE pipeline SET default_toast_compression = lz4")
    return cluster.url(name)


@contextmanager
def open_database(settings: Settings | None = None, *, migrate: bool = False) -> Iterator[Database]:
    """The database with its registry synced. Only the private one is migrated without being asked."""
    settings = settings or Settings.load()
    engine = make_engine(database_url(settings))
    try:
        _require_schema(engine, migrate or not settings.database_url)
        database = sessionmaker(engine, expire_on_commit=False, info={OPEN_CLIENTS: partial(_open_clients, settings)})
        with database.begin() as session:
            sync(session)
        catch_up(database)
        install_starter_lists(database)
        yield database
    except DBAPIError as error:
        if not is_outage(error):
            raise
        remedy = "Check DATABASE_URL and that the server is up" if settings.database_url else "Run the command again"
        raise PipelineError(f"The database is not available: {str(error.orig).strip()}\n{remedy}.") from error
    finally:
        engine.dispose()


def _open_clients(settings: Settings) -> AbstractContextManager[Mapping[str, Client]]:
    # Few commands need it, and an HTTP library is slow to import.
    from pipeline.literature import open_clients

    return open_clients(settings)


def _require_schema(engine: Engine, may_migrate: bool) -> None:
    with engine.connect() as connection:
        if not schema.is_behind(connection):
            return
    if not may_migrate:
        raise PipelineError("The database at DATABASE_URL lacks this version's tables. Run `pipeline db migrate`.")
    schema.migrate(engine)
