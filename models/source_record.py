"""What was imported. A publication's text and identifiers are worked out from these, so a merge can be undone."""

from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, ForeignKey
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, Flag, Id, Now, Texts


class SourceRecord(Base):
    """One record of one file or search."""

    __tablename__ = "source_records"

    id: Mapped[Id]
    # A hash of the source's name and the record, by which importing again finds it.
    key: Mapped[str] = mapped_column(unique=True)
    source: Mapped[str]
    place: Mapped[str]
    collections: Mapped[Texts]
    imported_at: Mapped[Now]
    # A rejected record has only its reason.
    rejected: Mapped[str | None]
    # The record's fields. While it is its publication's only record, just those that the publication lacks.
    content: Mapped[dict[str, Any] | None] = mapped_column(JSONB)
    doi: Mapped[str | None] = mapped_column(index=True)
    title_key: Mapped[int | None] = mapped_column(BigInteger, index=True)

    publication_id: Mapped[int | None] = mapped_column(ForeignKey("publications.id", ondelete="CASCADE"), index=True)
    # What tied it to the publication's other records: pmid, doi or title.
    matched_by: Mapped[str | None]
    # The row that it belonged to until that row was merged away.
    former_publication_id: Mapped[int | None] = mapped_column(BigInteger)
    # A person has undone its merge, so no import may merge its row again.
    kept_apart: Mapped[Flag]


class PublicationNotice(Base):
    """A deletion, retraction, erratum or expression of concern. It is kept by PMID, since it can precede its paper."""

    __tablename__ = "publication_notices"

    pmid: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    reference: Mapped[str] = mapped_column(primary_key=True)
    revised: Mapped[str] = mapped_column(primary_key=True)
    imported_at: Mapped[Now]


class SavedSearch(Base):
    """A query sent to an outside service, and how far its fetch has come."""

    __tablename__ = "saved_searches"

    # A hash of the next three, since a review's query can be too long for an index.
    key: Mapped[str] = mapped_column(primary_key=True)
    service: Mapped[str]
    query: Mapped[str]
    # Empty for none.
    collection: Mapped[str]
    keep_current: Mapped[Flag]
    # When the last whole fetch began: what the service added after that is new.
    fetched_at: Mapped[datetime | None]
    # Where an unfinished fetch goes on.
    bookmark: Mapped[dict[str, Any] | None] = mapped_column(JSONB(none_as_null=True))
