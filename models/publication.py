"""Publications, and the collections that users sort them into."""

from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Computed, ForeignKey, Index, func, literal_column, text
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, BigInt, Flag, JsonList, Subject, Texts

_TITLE_AND_ABSTRACT = "title || chr(10) || coalesce(abstract, '')"
_WORDS = "to_tsvector('english'::regconfig, (title || ' '::text) || COALESCE(abstract, ''::text))"


def has_text(words: str) -> ColumnElement[bool]:
    """Whether the title or abstract has the words. It is quick for publications that have evidence."""
    return literal_column(_WORDS).bool_op("@@")(func.websearch_to_tsquery("english", words))


def _hash_of(sql: str) -> Computed:
    return Computed(f"('x' || left(md5({sql}), 15))::bit(60)::bigint", persisted=True)


class Publication(Subject):
    __tablename__ = "publications"
    # For the evidence search. They hold only publications with evidence, so an import pays nothing for them.
    __table_args__ = (
        Index("publications_evidence_idx", "id", "year", postgresql_where=text("llm_data_processed")),
        Index(
            "publications_words_idx", text(_WORDS), postgresql_using="gin", postgresql_where=text("llm_data_processed")
        ),
    )

    pmid: Mapped[str | None] = mapped_column(unique=True)
    # Not unique: the abstracts of a meeting often share their supplement's DOI.
    doi: Mapped[str | None] = mapped_column(index=True)
    title: Mapped[str] = mapped_column(server_default="")
    abstract: Mapped[str | None]
    # Sections, each {"heading": ..., "text": ...}.
    full_text: Mapped[list[dict[str, Any]] | None] = mapped_column(JSONB(none_as_null=True))
    journal: Mapped[str | None]
    year: Mapped[int | None]
    authors: Mapped[Texts]
    publication_types: Mapped[Texts]
    # The registry accessions that the source lists, each {"name": ..., "accession": ...}.
    api_registry_records: Mapped[JsonList]
    retracted: Mapped[Flag]
    # What was published about it afterwards, such as "erratum pmid:123" or "concern J Inv. 2021;2:3".
    notices: Mapped[Texts]
    merged_into_id: Mapped[int | None] = mapped_column(ForeignKey("publications.id"))
    llm_data_processed: Mapped[Flag]
    source_hash: Mapped[BigInt] = mapped_column(_hash_of(_TITLE_AND_ABSTRACT))
    full_source_hash: Mapped[BigInt] = mapped_column(
        _hash_of(f"{_TITLE_AND_ABSTRACT} || coalesce(full_text::text, '')")
    )

    @property
    def label(self) -> str:
        if self.pmid:
            return f"pmid:{self.pmid}"
        return f"doi:{self.doi}" if self.doi else f"row:{self.id}"


class CollectionMember(Base):
    __tablename__ = "collection_members"

    collection: Mapped[str] = mapped_column(primary_key=True)
    publication_id: Mapped[int] = mapped_column(
        BigInteger, ForeignKey("publications.id", ondelete="CASCADE"), primary_key=True, index=True
    )
