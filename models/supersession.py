"""Results that a trial has reported more than once."""

from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, BigInt


class Supersession(Base):
    """The publication `by_publication_id` reports this fact's result too, with a later data cutoff or maybe so.

    There is no foreign key, so that writing one report's rows never waits for a lock on another report.
    """

    __tablename__ = "supersessions"

    publication_id: Mapped[BigInt] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    by_publication_id: Mapped[BigInt] = mapped_column(primary_key=True, index=True)
    # Why code cannot tell whether it replaces the fact. Null when it does.
    doubt: Mapped[str | None]
