"""Load papers from their source records, and write them back to `publications`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import func, select, text, update
from sqlalchemy.orm import Session

from models.bulk import among, among_texts, insert_rows, update_rows
from models.publication import CollectionMember, Publication
from models.source_record import PublicationNotice, SourceRecord
from services.hashing import fingerprint
from services.reviews.merges import carry_reviews
from services.sources.matching import title_key
from services.sources.paper import Copy, Paper
from services.sources.records import Notice, Record
from services.workflow.advance import advance
from services.workflow.subjects import lock

_COLUMNS = list(Paper([Copy(Record("", title="-"), "", datetime.min, 0)]).columns())
_NOT_IN_ROW = ("format", "accession", "volume", "pages", "version", "revised")


def take_turn(session: Session) -> None:
    """One transaction at a time decides what is a duplicate, so imports that run at once make no doubles."""
    session.execute(select(func.pg_advisory_xact_lock(fingerprint("import"))))


def load_papers(session: Session, ids: Collection[int]) -> list[Paper]:
    """Papers that are about to change. Each of their records is made whole, since the row will no longer say it."""
    columns = [getattr(Publication, name) for name in _COLUMNS]
    rows = select(Publication.id, Publication.llm_data != {}, *columns).where(among(Publication.id, ids))
    papers = {
        id: Paper([], id, dict(zip(_COLUMNS, values, strict=True)), has_answers)
        for id, has_answers, *values in session.execute(rows.order_by(Publication.id))
    }
    completed = []
    copies = select(SourceRecord.__table__).where(among(SourceRecord.publication_id, ids))
    for row in session.execute(copies.order_by(SourceRecord.imported_at, SourceRecord.id)):
        paper = papers[row.publication_id]
        record = Record(**row.content) if "title" in row.content else _from_columns(paper, **row.content)
        paper.copies.append(Copy(record, row.source, row.imported_at, row.title_key, row.id, row.kept_apart))
        if "title" not in row.content:
            completed.append({"id": row.id, "content": record})
    update_rows(session, SourceRecord, completed)
    for paper in papers.values():
        if not paper.copies:
            _adopt(session, paper)
    return list(papers.values())


def save_papers(session: Session, papers: Sequence[Paper]) -> set[int]:
    """Write new, changed and merged papers, and advance them. Returns the ids of those that changed."""
    live = [paper for paper in papers if paper.merged_into is None]
    new = [paper for paper in live if paper.id is None]
    numbers = text("SELECT nextval('publications_id_seq') FROM generate_series(1, :count)")
    for paper, id in zip(new, session.scalars(numbers, {"count": len(new)}), strict=True):
        paper.id = id

    notices = _notices(session, [pmid for paper in live if (pmid := paper.pmid)])
    added, changed = [], []
    for paper in live:
        columns = paper.columns(notices.get(paper.pmid, ()))
        if not paper.stored:
            added.append({"id": paper.id, **columns})
        elif columns != paper.stored:
            changed.append({"id": paper.id, **columns})
    merged = {paper.id: paper.row for paper in papers if paper.merged_into and paper.id}

    lock(session, [*merged, *merged.values(), *(row["id"] for row in changed)])
    for id, into in merged.items():
        _hide_merged(session, id, into)
    # A row that gives up its PMID goes before the row that takes it.
    update_rows(session, Publication, [row for row in changed if not row["pmid"]])
    update_rows(session, Publication, [row for row in changed if row["pmid"]])
    insert_rows(session, Publication, added)
    advance(session, [*merged, *(row["id"] for row in added + changed)])
    return {row["id"] for row in changed}


def source_row(copy: Copy, paper: Paper, key: str, place: str, **columns: Any) -> dict[str, Any]:
    """Most papers have one record, and their row says nearly all of it, so that is not stored twice."""
    alone = len(paper.current.copies) == 1 and not paper.current.stored
    return {
        "key": key,
        "source": copy.source,
        "place": place,
        "imported_at": copy.imported_at,
        "content": {name: getattr(copy.record, name) for name in _NOT_IN_ROW} if alone else copy.record,
        "doi": copy.record.doi,
        "title_key": copy.title_key,
        "publication_id": paper.row,
        **columns,
    }


def _notices(session: Session, pmids: Iterable[str]) -> dict[str | None, list[tuple[Notice, datetime]]]:
    found: defaultdict[str | None, list[tuple[Notice, datetime]]] = defaultdict(list)
    for row in session.execute(select(PublicationNotice.__table__).where(among_texts(PublicationNotice.pmid, pmids))):
        found[row.pmid].append((Notice(row.pmid, row.kind, row.reference, row.revised), row.imported_at))
    return found


def _hide_merged(session: Session, id: int, into: int) -> None:
    """The row keeps its answers and reviews. Its records, collections and PMID go to the row that stays."""
    carry_reviews(session, id, into)
    session.execute(update(Publication).where(Publication.id == id).values(hidden=True, merged_into_id=into, pmid=None))
    session.execute(update(Publication).where(Publication.merged_into_id == id).values(merged_into_id=into))
    former = func.coalesce(SourceRecord.former_publication_id, id)
    session.execute(
        update(SourceRecord)
        .where(SourceRecord.publication_id == id)
        .values(publication_id=into, former_publication_id=former)
    )
    names = session.scalars(select(CollectionMember.collection).where(CollectionMember.publication_id == id))
    members = [{"collection": name, "publication_id": into} for name in names]
    insert_rows(session, CollectionMember, members, "ON CONFLICT DO NOTHING")


def _from_columns(paper: Paper, **rest: Any) -> Record:
    given = {name.removeprefix("api_"): value for name, value in paper.stored.items() if value}
    return Record(
        **{name: value for name, value in given.items() if name not in ("retracted", "notices", "hidden")}, **rest
    )


def _adopt(session: Session, paper: Paper) -> None:
    """A row that no import made gets a record of what it holds, so that none of it is lost."""
    record = _from_columns(paper, format="json")
    if paper.stored["retracted"]:
        record.publication_types = [*record.publication_types, "Retracted Publication"]
    copy = Copy(record, "added directly", session.get_one(Publication, paper.id).created_at, title_key(record))
    insert_rows(session, SourceRecord, [source_row(copy, paper, f"row:{paper.id}", "")])
    paper.copies.append(copy)
