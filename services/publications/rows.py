"""Writing a page of publications' rows to an evidence table."""

from collections.abc import Sequence

from sqlalchemy import delete, text
from sqlalchemy.orm import Session

from models.bulk import Rows, among, to_json, upsert_rows
from models.evidence import Evidence


def replace_rows(session: Session, model: type[Evidence], publication_ids: Sequence[int], rows: Rows) -> None:
    """Makes these the publications' only rows. One that was there keeps its id and the columns not given."""
    table, key = model.__tablename__, ", ".join(model.natural_key)
    gone = f"""
        DELETE FROM {table} WHERE publication_id = ANY(CAST(:ids AS bigint[]))
        AND ({key}) NOT IN (SELECT {key} FROM jsonb_populate_recordset(NULL::{table}, CAST(:kept AS jsonb)))
    """
    kept = [{name: row[name] for name in model.natural_key} for row in rows]
    session.execute(text(gone), {"ids": list(publication_ids), "kept": to_json(kept)})
    upsert_rows(session, model, rows, model.natural_key)


def delete_rows(session: Session, model: type[Evidence], publication_ids: Sequence[int]) -> None:
    statement = delete(model).where(among(model.publication_id, publication_ids))
    session.execute(statement, execution_options={"synchronize_session": False})
