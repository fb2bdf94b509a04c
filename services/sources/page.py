"""Store one page of records in one transaction."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import exists, func, select, union, update
from sqlalchemy.orm import Session, aliased

from models.bulk import among, among_texts, insert_rows
from models.publication import CollectionMember, Publication
from models.source_record import PublicationNotice, SourceRecord
from services.sources import store
from services.sources.paper import Copy
from services.sources.records import Notice
from services.sources.shelf import Shelf


class Incoming(NamedTuple):
    key: str
    place: str
    copy: Copy


@dataclass
class Stored:
    """Publication ids: that of each record in turn, and those that the page added, changed or merged away."""

    ids: list[int]
    added: set[int] = field(default_factory=set)
    changed: set[int] = field(default_factory=set)
    merged: dict[int, int] = field(default_factory=dict)


def store_page(
    session: Session, records: Sequence[Incoming], notices: Sequence[Notice], collection: str | None, now: datetime
) -> Stored:
    store.take_turn(session)
    rows = [asdict(notice) | {"reference": notice.reference[:300], "imported_at": now} for notice in notices]
    insert_rows(session, PublicationNotice, rows, "ON CONFLICT DO NOTHING")
    known, restored = _recognize(session, [record.key for record in records], collection, now)
    new = {record.key: record for record in records if record.key not in known}

    shelf = Shelf(store.load_papers(session, restored | _candidates(session, [*new.values()], notices)))
    placed = {key: shelf.place(record.copy) for key, record in new.items()}
    changed = store.save_papers(session, shelf.papers)
    collections = [collection] if collection else []
    rows = [
        store.source_row(new[key].copy, paper.row, key, new[key].place, matched_by=way, collections=collections)
        for key, (paper, way) in placed.items()
    ]
    insert_rows(session, SourceRecord, rows)

    merged = {paper.id: paper.row for paper in shelf.papers if paper.merged_into and paper.id}
    ids = {key: merged.get(id, id) for key, id in known.items()} | {
        key: paper.row for key, (paper, _) in placed.items()
    }
    if collection:
        members = [{"collection": collection, "publication_id": id} for id in sorted(set(ids.values()))]
        insert_rows(session, CollectionMember, members, "ON CONFLICT DO NOTHING")
    added = {paper.id for paper in shelf.papers if paper.id and not paper.stored}
    return Stored([ids[record.key] for record in records], added, changed, merged=merged)


def _recognize(
    session: Session, keys: list[str], collection: str | None, now: datetime
) -> tuple[dict[str, int], set[int]]:
    """The publications of records that were imported before, and those whose file has gone back to an older record."""
    later = aliased(SourceRecord)
    superseded = exists().where(
        later.publication_id == SourceRecord.publication_id,
        later.source == SourceRecord.source,
        later.imported_at > SourceRecord.imported_at,
    )
    columns = (SourceRecord.id, SourceRecord.key, SourceRecord.publication_id, superseded.label("superseded"))
    rows = session.execute(select(*columns).where(among_texts(SourceRecord.key, keys))).all()
    if restored := {row.id: row.publication_id for row in rows if row.superseded}:
        session.execute(update(SourceRecord).where(among(SourceRecord.id, restored)).values(imported_at=now))
    if collection and rows:
        session.execute(
            update(SourceRecord)
            .where(among(SourceRecord.id, [row.id for row in rows]), ~SourceRecord.collections.contains([collection]))
            .values(collections=func.array_append(SourceRecord.collections, collection))
        )
    return {row.key: row.publication_id for row in rows}, set(restored.values())


def _candidates(session: Session, records: Sequence[Incoming], notices: Sequence[Notice]) -> set[int]:
    """The stored publications that share a PMID, a DOI or a title with one of the records."""
    copies = [record.copy for record in records]
    pmids = [copy.record.pmid for copy in copies if copy.record.pmid] + [notice.pmid for notice in notices]
    queries = [select(Publication.id).where(among_texts(Publication.pmid, pmids))]
    for has_pmid in (True, False):
        some = [copy for copy in copies if bool(copy.record.pmid) == has_pmid]
        # Different PMIDs never merge, so a record that has one can only join a publication that has none.
        open_to = select(Publication.id).join(SourceRecord).where(Publication.pmid.is_(None) | (not has_pmid))
        if some:
            queries += [
                open_to.where(among_texts(SourceRecord.doi, [copy.record.doi for copy in some if copy.record.doi])),
                open_to.where(among(SourceRecord.title_key, [copy.title_key for copy in some])),
            ]
    return set(session.scalars(union(*queries)))
