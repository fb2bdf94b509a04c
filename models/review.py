"""People's decisions on facts. They lie over the evidence tables, which stay as the model wrote them."""

from enum import StrEnum, auto

from sqlalchemy import CheckConstraint, Index, text
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, BigInt, Id, JsonObject, Now, Texts, one_of
from models.evidence import PublicationId


class Decision(StrEnum):
    ACCEPTED = auto()
    CORRECTED = auto()
    ADDED = auto()
    REJECTED = auto()
    UNDONE = auto()


class FactReview(Base):
    """One decision. None is ever deleted: those that no longer stand are a fact's history."""

    __tablename__ = "fact_reviews"
    __table_args__ = (
        Index(None, "publication_id"),
        Index("fact_reviews_standing_idx", "publication_id", "key", unique=True, postgresql_where=text("stands")),
        CheckConstraint("NOT (stands AND decision = 'undone')", name="stands"),
    )

    id: Mapped[Id]
    publication_id: Mapped[PublicationId]
    key: Mapped[str]
    # measurement, comparison or adverse_event.
    kind: Mapped[str]
    decision: Mapped[Decision] = mapped_column(one_of(Decision))
    stands: Mapped[bool]

    # The whole fact as the reviewer left it, and as they first found it, by the columns of its table.
    fact: Mapped[JsonObject]
    original: Mapped[JsonObject]
    # The key of the model's fact that this takes the place of. Each extraction sets it anew.
    covers: Mapped[str | None]
    # The model's other facts at that time, which are known not to be this one.
    other_keys: Mapped[Texts]
    # The text that the reviewer read.
    source_hash: Mapped[BigInt]

    reviewer: Mapped[str]
    comment: Mapped[str | None]
    created_at: Mapped[Now]


class SignOff(Base):
    """A reviewer's word that the facts which they have decided on are all that this text reports."""

    __tablename__ = "sign_offs"

    publication_id: Mapped[PublicationId] = mapped_column(primary_key=True)
    source_hash: Mapped[BigInt]
    reviewer: Mapped[str]
    created_at: Mapped[Now]
