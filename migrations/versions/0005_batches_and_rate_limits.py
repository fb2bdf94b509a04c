"""Batches and rate limits."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "batches",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("token", sa.Uuid(), nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column(
            "state",
            sa.Enum(
                "filling",
                "submitting",
                "submitted",
                "collected",
                "closed",
                name="batchstate",
                native_enum=False,
                create_constraint=True,
                length=40,
            ),
            nullable=False,
        ),
        sa.Column("model", sa.Text(), nullable=True),
        sa.Column("requests", sa.Integer(), server_default="0", nullable=False),
        sa.Column("reserved_usd", sa.Double(), server_default="0", nullable=False),
        sa.Column("input_file_id", sa.Text(), nullable=True),
        sa.Column("remote_id", sa.Text(), nullable=True),
        sa.Column("remote_status", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("submitted_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("next_check_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("batches_pkey")),
    )
    op.create_index("batches_open_idx", "batches", ["id"], unique=False, postgresql_where=sa.text("state <> 'closed'"))
    op.create_table(
        "rate_limits",
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("requests_per_minute", sa.Double(), nullable=True),
        sa.Column("tokens_per_minute", sa.Double(), nullable=True),
        sa.Column("booked_until", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.PrimaryKeyConstraint("host", "model", name=op.f("rate_limits_pkey")),
    )
    op.add_column("llm_calls", sa.Column("request_size", sa.Integer(), nullable=True))
    op.create_index(op.f("llm_calls_step_created_at_idx"), "llm_calls", ["step", "created_at"], unique=False)
    op.add_column("open_questions", sa.Column("batch_id", sa.BigInteger(), nullable=True))
    op.alter_column("open_questions", "job_id", existing_type=sa.BIGINT(), nullable=True)
    op.add_column("step_results", sa.Column("batch_id", sa.BigInteger(), nullable=True))
    op.create_index(
        "step_results_batched_idx",
        "step_results",
        ["batch_id"],
        unique=False,
        postgresql_where=sa.text("state = 'batched'"),
    )
    op.add_column("workflow_steps", sa.Column("mode", sa.Text(), nullable=True))
    op.create_check_constraint("holder", "open_questions", "(job_id IS NULL) <> (batch_id IS NULL)")
