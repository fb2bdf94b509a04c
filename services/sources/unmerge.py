"""Undo a merge."""

from collections.abc import Collection, Sequence

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from models.bulk import among_texts, insert_rows
from models.publication import CollectionMember, Publication
from models.source_record import SourceRecord
from services.errors import PipelineError
from services.lookup import find_publication
from services.sources import store
from services.sources.records import ATTACHED, PUBMED_FORMATS
from services.workflow.subjects import lock


def unmerge(session: Session, name: str, record_ids: Collection[int] = ()) -> tuple[int, int]:
    """Take records out of a publication. Returns the id of the row that stays, and of the row that they now have.

    A row that the merge hid comes back with its answers and reviews. No later import merges the two again.
    """
    store.take_turn(session)
    named = find_publication(session, name)
    home = named.merged_into_id or named.id
    store.load_papers(session, [home])
    records = session.scalars(select(SourceRecord).filter_by(publication_id=home).order_by(SourceRecord.id)).all()
    leaving = _leaving(named, records, record_ids)
    staying = [record for record in records if record not in leaving]
    _give_pmid_to_one_side(staying, leaving)

    former = next(filter(None, (record.former_publication_id for record in leaving)), None)
    lock(session, [home, former or home])
    other = session.get_one(Publication, former) if former else Publication()
    other.merged_into_id = None
    session.add(other)
    session.flush()
    for record in leaving:
        record.publication_id, record.former_publication_id, record.matched_by = other.id, None, None
    for record in records:
        record.kept_apart = True
    session.flush()
    _divide_collections(session, home, staying, other.id, leaving)
    store.save_papers(session, store.load_papers(session, [home, other.id]))
    session.expire_all()
    return home, other.id


def _leaving(named: Publication, records: Sequence[SourceRecord], ids: Collection[int]) -> list[SourceRecord]:
    described = [record for record in records if record.source != ATTACHED]
    if len(described) < 2:
        raise PipelineError(f"{named.label} comes from one record, so there is no merge to undo.")
    if ids:
        chosen = [record for record in records if record.id in ids]
    elif named.merged_into_id:
        chosen = [record for record in records if record.former_publication_id == named.id]
    else:
        chosen = described[1:] if len(described) == 2 else []
    if len(chosen) < max(len(set(ids)), 1) or set(described) <= set(chosen):
        lines = "".join(f"\n  {r.id}: {r.source}, {r.place}: {_content(r, 'title')}" for r in records)
        raise PipelineError(f"Name some of the records of {named.label}, each with --record:{lines}")
    return chosen


def _give_pmid_to_one_side(staying: list[SourceRecord], leaving: list[SourceRecord]) -> None:
    """Where both sides have the PMID, one of them was mistyped, and that is not PubMed's own."""
    if not all(any(_content(record, "pmid") for record in side) for side in (staying, leaving)):
        return
    for side in (leaving, staying):
        if not any(_content(record, "format") in PUBMED_FORMATS for record in side):
            for record in side:
                if not any(_content(record, name) for name in ("title", "abstract", "doi", "full_text")):
                    raise PipelineError(f"Record {record.id} is only a PMID, so it has to stay with that PMID's paper.")
                record.content = (record.content or {}) | {"pmid": None}
            return
    raise PipelineError("Both sides have PubMed's own record of one PMID, so they are one paper. Choose other records.")


def _divide_collections(
    session: Session, home: int, staying: list[SourceRecord], other: int, leaving: list[SourceRecord]
) -> None:
    kept, taken = ({name for record in side for name in record.collections} for side in (staying, leaving))
    gone = among_texts(CollectionMember.collection, taken - kept)
    session.execute(delete(CollectionMember).where(CollectionMember.publication_id == home, gone))
    members = [{"collection": name, "publication_id": other} for name in taken]
    insert_rows(session, CollectionMember, members, "ON CONFLICT DO NOTHING")


def _content(record: SourceRecord, name: str) -> object:
    return (record.content or {}).get(name)
