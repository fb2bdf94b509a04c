"""Vocabularies: the concepts that terms link to, the names they go by, and the links that people have fixed."""

from sqlalchemy import BigInteger, ForeignKey, Index, SmallInteger, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, Id, JsonObject, Now, Texts


class Concept(Base):
    """A drug, adverse event, disease or catalog endpoint. None is ever deleted, so no link can dangle."""

    __tablename__ = "concepts"
    __table_args__ = (UniqueConstraint("kind", "key"),)

    id: Mapped[Id]
    kind: Mapped[str]
    key: Mapped[str]
    name: Mapped[str]
    # An endpoint's domain group, or an adverse event's organ class.
    domain: Mapped[str | None]
    # By system: ncit, unii, meddra, oncotree, doid, or code for a user's own.
    codes: Mapped[JsonObject]


class LoadedVocabulary(Base):
    __tablename__ = "vocabularies"

    source: Mapped[str] = mapped_column(primary_key=True)
    entries: Mapped[int]
    # Of a starter list's file, so that a new release replaces it.
    digest: Mapped[str | None]
    loaded_at: Mapped[Now]


class ConceptName(Base):
    __tablename__ = "concept_names"
    __table_args__ = (Index(None, "stems", postgresql_using="gin"),)

    kind: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    concept_id: Mapped[int] = mapped_column(BigInteger, ForeignKey("concepts.id"), primary_key=True, index=True)
    source: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    rank: Mapped[int] = mapped_column(SmallInteger)
    stems: Mapped[Texts]


class LinkCorrection(Base):
    """A person's word on a term, in one publication or in all. The newest holds; earlier ones are its history."""

    __tablename__ = "link_corrections"
    __table_args__ = (Index(None, "kind", "key"),)

    id: Mapped[Id]
    kind: Mapped[str]
    key: Mapped[str]
    term: Mapped[str]
    publication_id: Mapped[int | None] = mapped_column(BigInteger, ForeignKey("publications.id", ondelete="CASCADE"))
    # Null says that the term links to nothing.
    concept_id: Mapped[int | None] = mapped_column(BigInteger, ForeignKey("concepts.id"))
    corrected_by: Mapped[str]
    created_at: Mapped[Now]
