"""Loading a vocabulary, and bringing the links that are already made in line with it."""

from collections.abc import Collection

from sqlalchemy import func, select
from sqlalchemy.orm import Session, sessionmaker

from models.bulk import among
from services.vocabularies.entries import Vocabulary
from services.vocabularies.links import TABLES, TermTable
from services.vocabularies.lookalikes import names_one_thing
from services.vocabularies.store import store_vocabulary
from services.workflow.reopen import PAGE, redo
from services.workflow.subjects import lock


def load_vocabulary(database: sessionmaker[Session], vocabulary: Vocabulary, digest: str | None = None) -> int:
    """Returns the number of publications whose links have changed. If it is cut short, loading again finishes it."""
    with database.begin() as session:
        store_vocabulary(session, vocabulary, digest)
    changed: set[int] = set()
    for kind in sorted({entry.kind for entry in vocabulary.entries}):
        table = TABLES[kind]
        with database() as session:
            ids = sorted(session.scalars(select(func.distinct(table.model.publication_id))))
        for start in range(0, len(ids), PAGE):
            with database.begin() as session:
                changed |= relink(session, table, ids[start : start + PAGE])
    return len(changed)


def relink(session: Session, table: TermTable, ids: Collection[int]) -> set[int]:
    """Makes the links that need no model at once, and reopens the model's steps where they may have more to say."""
    lock(session, ids)
    changed = table.link(session, ids)
    unlinked = select(table.model.publication_id, table.column(table.term)).where(
        among(table.model.publication_id, ids), table.column("source").is_(None)
    )
    open_ids = {id for id, term in session.execute(unlinked) if names_one_thing(table.kind, term)}
    for step in table.steps:
        redo(session, step, changed | open_ids)
    return changed
