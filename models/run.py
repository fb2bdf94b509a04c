"""Who ran what, with its counts and cost."""

from datetime import datetime

from sqlalchemy import Index, text
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, Id, JsonObject, Now


class Run(Base):
    __tablename__ = "runs"
    __table_args__ = (Index("runs_open_idx", "id", postgresql_where=text("ended_at IS NULL")),)

    id: Mapped[Id]
    command: Mapped[str]
    user: Mapped[str]
    host: Mapped[str]
    pid: Mapped[int]
    started_at: Mapped[Now]
    # A live process sets this every few seconds, with its counts and cost.
    seen_at: Mapped[Now]
    ended_at: Mapped[datetime | None]
    # {step: {"done": N, "failed": N}}
    counts: Mapped[JsonObject]
    cost_usd: Mapped[float] = mapped_column(server_default="0")
    # Its share of the daily budget: the most that its calls in flight can cost.
    reserved_usd: Mapped[float] = mapped_column(server_default="0")
    stopped_because: Mapped[str | None]
