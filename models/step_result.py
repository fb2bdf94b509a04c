"""Where each subject stands in each step. This table is the only truth: jobs are disposable."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import BigInteger, CheckConstraint, ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, BigInt, Count, Flag, Now, Texts, one_of


class State(StrEnum):
    PENDING = "pending"  # ready, and anyone's to claim
    RUNNING = "running"  # claimed by a job
    BATCHED = "batched"  # waiting for the Batch API
    DONE = "done"
    FAILED = "failed"
    SKIPPED = "skipped"  # the step does not apply; later steps go on
    EXCLUDED = "excluded"  # a gate closed, for this step and all later ones
    DISABLED = "disabled"  # ready, but the step is switched off
    WAITING = "waiting"  # it was ready once, and an earlier step has to finish again


UNSETTLED = frozenset({State.PENDING, State.RUNNING, State.BATCHED})


class StepResult(Base):
    __tablename__ = "step_results"
    __table_args__ = (
        Index("step_results_pending_idx", "step", "subject_id", postgresql_where=text("state = 'pending'")),
        Index("step_results_running_idx", "job_id", postgresql_where=text("state = 'running'")),
        Index("step_results_batched_idx", "batch_id", postgresql_where=text("state = 'batched'")),
        Index("step_results_failed_idx", "step", postgresql_where=text("state = 'failed'")),
        CheckConstraint("(state = 'running') = (job_id IS NOT NULL)", name="job"),
        CheckConstraint("state <> 'done' OR output_hash IS NOT NULL", name="output"),
        CheckConstraint("state NOT IN ('failed', 'skipped', 'excluded') OR reason IS NOT NULL", name="reason"),
    )

    subject_id: Mapped[BigInt] = mapped_column(primary_key=True)
    step: Mapped[str] = mapped_column(ForeignKey("workflow_steps.name"), primary_key=True)
    state: Mapped[State] = mapped_column(one_of(State))
    reason: Mapped[str | None]

    # The subject's text, and that plus the output of all earlier steps.
    source_hash: Mapped[BigInt]
    input_hash: Mapped[BigInt]
    # What the step has written and the input that it was written for; null while nothing stands.
    output_hash: Mapped[int | None] = mapped_column(BigInteger)
    output_input_hash: Mapped[int | None] = mapped_column(BigInteger)
    # The prompt, schema and model behind the output. The row is stale when the step's are others.
    version: Mapped[str | None]
    # Its calls are those with these question hashes, whichever row paid for them.
    questions: Mapped[Texts]

    job_id: Mapped[int | None] = mapped_column(BigInteger)
    batch_id: Mapped[int | None] = mapped_column(BigInteger)
    attempts: Mapped[Count]
    # How often its job has died since it last settled.
    crashes: Mapped[Count]
    not_before: Mapped[datetime | None]
    # Set by `--stale`: answers of earlier versions no longer serve.
    refresh: Mapped[Flag]
    # Bad answers from before this time no longer count against the row.
    retried_at: Mapped[datetime | None]
    updated_at: Mapped[Now]


class OpenQuestion(Base):
    """A question that a job or a batch is asking now, so that no other buys it too."""

    __tablename__ = "open_questions"
    __table_args__ = (CheckConstraint("(job_id IS NULL) <> (batch_id IS NULL)", name="holder"),)

    question_hash: Mapped[str] = mapped_column(primary_key=True)
    job_id: Mapped[int | None] = mapped_column(BigInteger, index=True)
    batch_id: Mapped[int | None] = mapped_column(BigInteger)
