"""What the appraisal workflow keeps: a result for each step and publication, and the index that it searches."""

from sqlalchemy import BigInteger, ForeignKey, Index
from sqlalchemy.dialects.postgresql import TSVECTOR
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, BigInt, JsonObject


class Appraisal(Base):
    """A result is only ever read whole, so it is stored as the JSON of its type in `services.appraisal`."""

    __abstract__ = True

    publication_id: Mapped[int] = mapped_column(
        BigInteger, ForeignKey("publications.id", ondelete="CASCADE"), primary_key=True
    )
    result: Mapped[JsonObject]


class PicoExtraction(Appraisal):
    __tablename__ = "pico_extractions"


class CounterfactualAnalysis(Appraisal):
    __tablename__ = "counterfactual_analyses"


class CounterEvidenceSearch(Appraisal):
    __tablename__ = "counter_evidence_searches"


class SearchEntry(Base):
    """A publication's words. They are kept apart from it, so that no import or step ever waits for the index."""

    __tablename__ = "search_entries"
    __table_args__ = (
        Index(None, "words", postgresql_using="gin"),
        # Shows what is out of date without reading the words.
        Index(None, "publication_id", "source_hash"),
        # Left uncompressed in its row: ranking would unpack `words` again for each word that it looks up.
        {"postgresql_with": {"toast_tuple_target": 8160}},
    )

    # No foreign key, for the same reason.
    publication_id: Mapped[BigInt] = mapped_column(primary_key=True, autoincrement=False)
    source_hash: Mapped[BigInt]
    words: Mapped[str] = mapped_column(TSVECTOR)


class SearchWord(Base):
    """How many entries hold a word. PostgreSQL's own ranking does not know which words are rare."""

    __tablename__ = "search_words"

    word: Mapped[str] = mapped_column(primary_key=True)
    entries: Mapped[int]
