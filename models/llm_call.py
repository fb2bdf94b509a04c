"""Every attempt to ask a model. It is both the audit log and the cache."""

from datetime import date
from enum import StrEnum
from uuid import UUID

from sqlalchemy import BigInteger, Index, text
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, BigInt, Count, Now, Texts, one_of


class Outcome(StrEnum):
    ANSWERED = "answered"
    INVALID = "invalid"  # empty, not JSON, or not the schema
    REJECTED = "rejected"  # valid, but the step's checks found a fatal problem
    REFUSED = "refused"  # by the model, or by the server because of this request
    CUT_OFF = "cut_off"
    ERROR = "error"  # the server's or the account's fault


class LlmCall(Base):
    __tablename__ = "llm_calls"
    __table_args__ = (
        Index(None, "step", "created_at"),
        Index("llm_calls_rejected_idx", "step", postgresql_where=text("outcome = 'rejected'")),
    )

    # Made by the caller, so that a commit can be repeated without logging the call twice.
    id: Mapped[UUID] = mapped_column(primary_key=True)
    step: Mapped[str]
    subject_id: Mapped[int | None] = mapped_column(BigInteger)
    run_id: Mapped[int | None] = mapped_column(BigInteger)

    # These three identify the request: what was shown, the prompt, schema and model, and 1 for a re-ask.
    question_hash: Mapped[str] = mapped_column(index=True)
    version: Mapped[str]
    turn: Mapped[int]

    model: Mapped[str]
    outcome: Mapped[Outcome] = mapped_column(one_of(Outcome))
    answer: Mapped[str | None]
    error: Mapped[str | None]
    problems: Mapped[Texts]
    # In bytes; unknown for an answer from a file.
    request_size: Mapped[int | None]
    input_tokens: Mapped[Count]
    cached_tokens: Mapped[Count]
    output_tokens: Mapped[Count]
    cost_usd: Mapped[float]
    latency_ms: Mapped[int | None]
    created_at: Mapped[Now]


class Spend(Base):
    """The calls summed by UTC day, so that budgets and `status` never scan the log."""

    __tablename__ = "spend"

    day: Mapped[date] = mapped_column(primary_key=True)
    step: Mapped[str] = mapped_column(primary_key=True)
    model: Mapped[str] = mapped_column(primary_key=True)
    calls: Mapped[BigInt]
    input_tokens: Mapped[BigInt]
    output_tokens: Mapped[BigInt]
    cost_usd: Mapped[float]
