"""Set-based reads and writes. A page of rows travels as one parameter, which costs far less than one a value."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import orjson
from sqlalchemy import BigInteger, ColumnElement, Result, SQLColumnExpression, Text, any_, cast, literal, text
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import Session
from sqlalchemy.types import NullType

from models.base import Base

Rows = Sequence[Mapping[str, Any]]


def to_json(value: object) -> str:
    return orjson.dumps(value).decode()


def among(column: SQLColumnExpression[Any], ids: Iterable[int]) -> ColumnElement[bool]:
    """`column IN (ids)`, for any number of ids."""
    return column == any_(cast(_array(",".join(map(str, ids))), ARRAY(BigInteger)))


def among_texts(column: SQLColumnExpression[Any], values: Iterable[str]) -> ColumnElement[bool]:
    """The same for a text column."""
    quoted = ('"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"' for value in values)
    return column == any_(cast(_array(",".join(quoted)), ARRAY(Text)))


def insert_rows(session: Session, model: type[Base], rows: Rows, then: str = "") -> Result[Any] | None:
    """Inserts rows that all have the same keys. `then` is SQL, such as an ON CONFLICT or RETURNING clause."""
    if not rows:
        return None
    table, columns = model.__tablename__, ", ".join(f'"{name}"' for name in rows[0])
    statement = f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {_given(table)} {then}"
    return session.execute(text(statement), {"rows": to_json(rows)})


def upsert_rows(session: Session, model: type[Base], rows: Rows, key: Sequence[str]) -> None:
    """Inserts rows, or sets the given columns where `key` is taken. Other columns keep their values."""
    if rows:
        changes = _assignments(rows, key, "excluded")
        action = f"DO UPDATE SET {changes}" if changes else "DO NOTHING"
        insert_rows(session, model, rows, f"ON CONFLICT ({', '.join(key)}) {action}")


def update_rows(session: Session, model: type[Base], rows: Rows, key: Sequence[str] = ("id",)) -> None:
    """Sets the given columns of the rows that `key` finds."""
    if rows:
        table = model.__tablename__
        match = " AND ".join(f"{table}.{name} = given.{name}" for name in key)
        statement = f"UPDATE {table} SET {_assignments(rows, key, 'given')} FROM {_given(table)} WHERE {match}"
        session.execute(text(statement), {"rows": to_json(rows)})


def _array(elements: str) -> ColumnElement[Any]:
    """Untyped, so that PostgreSQL parses it once. A cast from text is parsed again for every row of a scan."""
    return literal(f"{{{elements}}}", NullType())


def _given(table: str) -> str:
    return f"jsonb_populate_recordset(NULL::{table}, CAST(:rows AS jsonb)) AS given"


def _assignments(rows: Rows, key: Sequence[str], source: str) -> str:
    return ", ".join(f'"{name}" = {source}."{name}"' for name in rows[0] if name not in key)
