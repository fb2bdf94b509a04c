"""Connections that work through PgBouncer and never wait without a deadline."""

from typing import Any

import orjson
import psycopg
from sqlalchemy import Engine, create_engine

from models.bulk import to_json

# With the job queue's own connection, a worker holds four.
POOL_SIZE = 3

CONNECTION_OPTIONS: dict[str, Any] = {
    # PgBouncer in transaction mode cannot follow prepared statements.
    "prepare_threshold": None,
    "application_name": "pipeline",
    "client_encoding": "utf8",
    "connect_timeout": 10,
    # A half-open connection is noticed within about half a minute.
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}

# Lost connections, shutdowns, deadlocks, exhausted resources, and our own lock and idle deadlines.
_PASSING_STATES = ("08", "57P", "40", "53", "55P03", "25P03", "25006")


def make_engine(url: str) -> Engine:
    """libpq reads the URL, so Heroku's `postgres://` works as it is."""
    return create_engine(
        "postgresql+psycopg://",
        creator=lambda: psycopg.connect(url, **CONNECTION_OPTIONS),
        pool_size=POOL_SIZE,
        max_overflow=0,
        pool_timeout=600,
        pool_pre_ping=True,
        use_native_hstore=False,
        json_serializer=to_json,
        json_deserializer=orjson.loads,
        hide_parameters=True,
    )


def is_outage(error: BaseException | None) -> bool:
    """Whether the same transaction may well succeed later, unlike one whose data the database rejects."""
    while error is not None:
        if isinstance(error, psycopg.Error):
            if error.sqlstate is None:
                return isinstance(error, psycopg.OperationalError | psycopg.InterfaceError)
            return error.sqlstate.startswith(_PASSING_STATES)
        error = error.__cause__
    return False
