"""What the evidence tables share."""

from typing import Annotated, ClassVar

from sqlalchemy import BigInteger, Computed, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, Id, Texts

# A year, a month or a day in ISO order, so that cutoffs sort as text.
CUTOFF_PATTERN = "^[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?$"

PublicationId = Annotated[int, mapped_column(BigInteger, ForeignKey("publications.id", ondelete="CASCADE"))]


class Evidence(Base):
    """A row that one publication yields."""

    __abstract__ = True

    # The columns that say what the row is about. While they stay the same it keeps its id, and what later steps added.
    natural_key: ClassVar[tuple[str, ...]]

    id: Mapped[Id] = mapped_column(sort_order=-3)
    publication_id: Mapped[PublicationId] = mapped_column(sort_order=-2)


class Checked:
    """A row whose numbers code has looked for in the text. It is flagged exactly when it has problems."""

    problems: Mapped[Texts] = mapped_column(sort_order=1)
    verdict: Mapped[str] = mapped_column(
        Computed("CASE WHEN cardinality(problems) = 0 THEN 'verified' ELSE 'flagged' END", persisted=True), sort_order=1
    )
