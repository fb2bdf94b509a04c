"""Locking subjects and changing their `llm_data`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import Text, cast, select, text, update
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import Session

from models.base import Subject
from models.bulk import among, to_json
from models.publication import Publication
from services.step import Step


def lock(session: Session, ids: Iterable[int], subject: type[Subject] = Publication) -> None:
    """Every transaction that writes for subjects starts with this.

    Without it, two steps that finish together each miss the other and never wake their successor.
    The order keeps group commits from deadlocking.
    """
    session.execute(
        select(subject.id).where(among(subject.id, ids)).order_by(subject.id).with_for_update(key_share=True)
    )


def merge_llm_data(session: Session, step: Step[Any], values: Mapping[int, Mapping[str, Any]]) -> None:
    """Replaces the step's keys in SQL, so that steps running side by side cannot overwrite one another."""
    if stray := {key for data in values.values() for key in data} - set(step.keys):
        raise ValueError(f"{step.name} writes {sorted(stray)}, which are not among its `keys`")
    if step.keys and values:
        statement = f"""
            UPDATE {step.subject.__tablename__} SET llm_data = (llm_data - CAST(:keys AS text[])) || given.value
            FROM jsonb_each(CAST(:values AS jsonb)) AS given WHERE id = CAST(given.key AS bigint)
        """
        by_id = {str(id): data for id, data in values.items()}
        session.execute(text(statement), {"keys": list(step.keys), "values": to_json(by_id)})


def retract(session: Session, step: Step[Any], ids: Sequence[int]) -> None:
    """Takes back all that a step wrote. Its answers stay in `llm_calls`, so writing it again is free."""
    if not ids:
        return
    if step.keys:
        subject = step.subject
        remaining = subject.llm_data.op("-")(cast(list(step.keys), ARRAY(Text)))
        statement = update(subject).where(among(subject.id, ids)).values(llm_data=remaining)
        session.execute(statement, execution_options={"synchronize_session": False})
    step.retract(session, ids)
