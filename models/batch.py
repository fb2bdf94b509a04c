"""Requests sent to the Batch API."""

from datetime import datetime
from enum import StrEnum
from uuid import UUID

from sqlalchemy import BigInteger, Index, text
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, Count, Id, Now, one_of


class BatchState(StrEnum):
    FILLING = "filling"  # rows are being added; nothing has been sent
    SUBMITTING = "submitting"  # it may or may not exist at the server
    SUBMITTED = "submitted"
    COLLECTED = "collected"  # its answers are in the log, and its files still at the server
    CLOSED = "closed"


class Batch(Base):
    __tablename__ = "batches"
    __table_args__ = (Index("batches_open_idx", "id", postgresql_where=text("state <> 'closed'")),)

    id: Mapped[Id]
    # Sent as metadata, and looked for before submitting again. Row ids would clash between databases.
    token: Mapped[UUID]
    run_id: Mapped[int] = mapped_column(BigInteger)
    step: Mapped[str]
    state: Mapped[BatchState] = mapped_column(one_of(BatchState))
    model: Mapped[str | None]
    requests: Mapped[Count]
    # The most that it can cost. It counts against the daily budget until the batch is collected.
    reserved_usd: Mapped[float] = mapped_column(server_default="0")
    input_file_id: Mapped[str | None]
    remote_id: Mapped[str | None]
    # The server's word, or "missing" when it does not know the batch.
    remote_status: Mapped[str | None]
    created_at: Mapped[Now]
    submitted_at: Mapped[datetime | None]
    next_check_at: Mapped[Now]
