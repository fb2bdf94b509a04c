"""Store one page of records in one transaction."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import exists, func, select, text, update
from sqlalchemy.orm import Session, aliased

from models.bulk import among, among_texts, insert_rows, to_json
from models.publication import CollectionMember
from models.source_record import PublicationNotice, SourceRecord
from services.sources import store
from services.sources.paper import Copy
from services.sources.records import Notice
from services.sources.shelf import Shelf

# An index probe for each value: OFFSET 0 keeps the planner from scanning tables that have outgrown their statistics.
# A DOI with more records than the limit is a supplement's, whose papers are found by their titles.
# Different PMIDs never merge, so a record that has one can only join a publication that has none.
_CANDIDATES = text("""
    SELECT found.id
    FROM json_array_elements_text(CAST(:pmids AS json)) AS sought (pmid),
        LATERAL (SELECT id FROM publications WHERE pmid = sought.pmid OFFSET 0) AS found
    UNION
    SELECT found.publication_id
    FROM json_to_recordset(CAST(:sought AS json)) AS sought (doi text, title_key bigint, has_pmid boolean),
        LATERAL (
            (SELECT publication_id FROM source_records WHERE doi = sought.doi LIMIT 200)
            UNION ALL
            SELECT publication_id FROM source_records WHERE title_key = sought.title_key
            OFFSET 0
        ) AS found
    WHERE NOT has_pmid OR (SELECT pmid IS NULL FROM publications WHERE id = found.publication_id)
""")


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
        store.source_row(new[key].copy, paper, key, new[key].place, matched_by=way, collections=collections)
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
    dois = {("doi", copy.record.doi, bool(copy.record.pmid)) for copy in copies if copy.record.doi}
    titles = {("title_key", copy.title_key, bool(copy.record.pmid)) for copy in copies}
    rows = [{name: value, "has_pmid": has_pmid} for name, value, has_pmid in [*dois, *titles]]
    return set(session.scalars(_CANDIDATES, {"pmids": to_json(pmids), "sought": to_json(rows)}))
