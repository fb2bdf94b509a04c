"""Trial protocols and the text of their pages."""

from typing import Any

from sqlalchemy import BigInteger, ForeignKey, LargeBinary
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, BigInt, Subject


class Protocol(Subject):
    """One PDF. An amended protocol is another file, and so another row."""

    __tablename__ = "protocols"

    file_name: Mapped[str]
    sha256: Mapped[str] = mapped_column(unique=True)
    # Here and not on a disk, so that any worker can read it.
    pdf: Mapped[bytes] = mapped_column(LargeBinary, deferred=True)
    source_hash: Mapped[BigInt]
    # The rules to compare with. A change runs only the comparison again.
    golden_set: Mapped[list[dict[str, Any]] | None] = mapped_column(JSONB(none_as_null=True))
    golden_hash: Mapped[BigInt] = mapped_column(server_default="0")

    @property
    def label(self) -> str:
        return self.file_name


class ProtocolPage(Base):
    __tablename__ = "protocol_pages"

    protocol_id: Mapped[int] = mapped_column(
        BigInteger, ForeignKey("protocols.id", ondelete="CASCADE"), primary_key=True
    )
    # In the PDF, from 1.
    number: Mapped[int] = mapped_column(primary_key=True)
    printed: Mapped[str | None]
    # The text layer, without the running header and footer.
    text: Mapped[str]
