"""Publications and the runner."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "clinical_trials",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("registry_id", sa.Text(), nullable=False),
        sa.Column("aliases", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("conditions", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("mesh_terms", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("phases", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("references", postgresql.JSONB(astext_type=sa.Text()), server_default="[]", nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("clinical_trials_pkey")),
        sa.UniqueConstraint("registry_id", name=op.f("clinical_trials_registry_id_key")),
    )
    op.create_index(
        op.f("clinical_trials_aliases_idx"), "clinical_trials", ["aliases"], unique=False, postgresql_using="gin"
    )
    op.create_index(
        op.f("clinical_trials_references_idx"),
        "clinical_trials",
        ["references"],
        unique=False,
        postgresql_using="gin",
        postgresql_ops={"references": "jsonb_path_ops"},
    )
    op.create_table(
        "llm_calls",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("subject_id", sa.BigInteger(), nullable=True),
        sa.Column("run_id", sa.BigInteger(), nullable=True),
        sa.Column("question_hash", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column(
            "outcome",
            sa.Enum(
                "answered",
                "invalid",
                "rejected",
                "refused",
                "cut_off",
                "error",
                name="outcome",
                native_enum=False,
                create_constraint=True,
                length=40,
            ),
            nullable=False,
        ),
        sa.Column("answer", sa.Text(), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("problems", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("input_tokens", sa.Integer(), server_default="0", nullable=False),
        sa.Column("cached_tokens", sa.Integer(), server_default="0", nullable=False),
        sa.Column("output_tokens", sa.Integer(), server_default="0", nullable=False),
        sa.Column("cost_usd", sa.Double(), nullable=False),
        sa.Column("latency_ms", sa.Integer(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("llm_calls_pkey")),
    )
    op.create_index(op.f("llm_calls_question_hash_idx"), "llm_calls", ["question_hash"], unique=False)
    op.create_index(
        "llm_calls_rejected_idx", "llm_calls", ["step"], unique=False, postgresql_where=sa.text("outcome = 'rejected'")
    )
    op.create_table(
        "open_questions",
        sa.Column("question_hash", sa.Text(), nullable=False),
        sa.Column("job_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("question_hash", name=op.f("open_questions_pkey")),
    )
    op.create_index(op.f("open_questions_job_id_idx"), "open_questions", ["job_id"], unique=False)
    op.create_table(
        "publications",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("pmid", sa.Text(), nullable=True),
        sa.Column("doi", sa.Text(), nullable=True),
        sa.Column("title", sa.Text(), server_default="", nullable=False),
        sa.Column("abstract", sa.Text(), nullable=True),
        sa.Column("full_text", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=True),
        sa.Column("journal", sa.Text(), nullable=True),
        sa.Column("year", sa.Integer(), nullable=True),
        sa.Column("authors", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("publication_types", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("api_registry_records", postgresql.JSONB(astext_type=sa.Text()), server_default="[]", nullable=False),
        sa.Column("retracted", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("merged_into_id", sa.BigInteger(), nullable=True),
        sa.Column("llm_data_processed", sa.Boolean(), server_default="false", nullable=False),
        sa.Column(
            "source_hash",
            sa.BigInteger(),
            sa.Computed(
                "('x' || left(md5(title || chr(10) || coalesce(abstract, '')), 15))::bit(60)::bigint", persisted=True
            ),
            nullable=False,
        ),
        sa.Column(
            "full_source_hash",
            sa.BigInteger(),
            sa.Computed(
                "('x' || left(md5(title || chr(10) || coalesce(abstract, '') || coalesce(full_text::text, '')), 15))::bit(60)::bigint",
                persisted=True,
            ),
            nullable=False,
        ),
        sa.Column("llm_data", postgresql.JSONB(astext_type=sa.Text()), server_default="{}", nullable=False),
        sa.Column("hidden", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("confidential", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("allowed_hosts", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(["merged_into_id"], ["publications.id"], name=op.f("publications_merged_into_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("publications_pkey")),
        sa.UniqueConstraint("pmid", name=op.f("publications_pmid_key")),
    )
    op.create_index(op.f("publications_doi_idx"), "publications", ["doi"], unique=False)
    op.create_table(
        "runs",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("command", sa.Text(), nullable=False),
        sa.Column("user", sa.Text(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("pid", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("counts", postgresql.JSONB(astext_type=sa.Text()), server_default="{}", nullable=False),
        sa.Column("cost_usd", sa.Double(), server_default="0", nullable=False),
        sa.Column("reserved_usd", sa.Double(), server_default="0", nullable=False),
        sa.Column("stopped_because", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("runs_pkey")),
    )
    op.create_index("runs_open_idx", "runs", ["id"], unique=False, postgresql_where=sa.text("ended_at IS NULL"))
    op.create_table(
        "spend",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("calls", sa.BigInteger(), nullable=False),
        sa.Column("input_tokens", sa.BigInteger(), nullable=False),
        sa.Column("output_tokens", sa.BigInteger(), nullable=False),
        sa.Column("cost_usd", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("day", "step", "model", name=op.f("spend_pkey")),
    )
    op.create_table(
        "workflow_steps",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("workflow", sa.Text(), nullable=False),
        sa.Column("service_class", sa.Text(), nullable=False),
        sa.Column("can_skip", sa.Boolean(), nullable=False),
        sa.Column("enabled", sa.Boolean(), nullable=False),
        sa.Column("model", sa.Text(), nullable=True),
        sa.Column("first_model", sa.Text(), nullable=True),
        sa.Column("effort", sa.Text(), nullable=True),
        sa.Column("concurrency", sa.Integer(), nullable=True),
        sa.Column("max_output_tokens", sa.Integer(), nullable=True),
        sa.Column("options", postgresql.JSONB(astext_type=sa.Text()), server_default="{}", nullable=False),
        sa.Column("in_use", sa.Boolean(), nullable=False),
        sa.Column("routing", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("name", name=op.f("workflow_steps_pkey")),
    )
    op.create_table(
        "collection_members",
        sa.Column("collection", sa.Text(), nullable=False),
        sa.Column("publication_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["publication_id"],
            ["publications.id"],
            name=op.f("collection_members_publication_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("collection", "publication_id", name=op.f("collection_members_pkey")),
    )
    op.create_index(
        op.f("collection_members_publication_id_idx"), "collection_members", ["publication_id"], unique=False
    )
    op.create_table(
        "step_results",
        sa.Column("subject_id", sa.BigInteger(), nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column(
            "state",
            sa.Enum(
                "pending",
                "running",
                "batched",
                "done",
                "failed",
                "skipped",
                "excluded",
                "disabled",
                "waiting",
                name="state",
                native_enum=False,
                create_constraint=True,
                length=40,
            ),
            nullable=False,
        ),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("source_hash", sa.BigInteger(), nullable=False),
        sa.Column("input_hash", sa.BigInteger(), nullable=False),
        sa.Column("output_hash", sa.BigInteger(), nullable=True),
        sa.Column("output_input_hash", sa.BigInteger(), nullable=True),
        sa.Column("version", sa.Text(), nullable=True),
        sa.Column("questions", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("job_id", sa.BigInteger(), nullable=True),
        sa.Column("attempts", sa.Integer(), server_default="0", nullable=False),
        sa.Column("crashes", sa.Integer(), server_default="0", nullable=False),
        sa.Column("not_before", sa.DateTime(timezone=True), nullable=True),
        sa.Column("refresh", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("retried_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("updated_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.CheckConstraint("(state = 'running') = (job_id IS NOT NULL)", name=op.f("step_results_job_check")),
        sa.CheckConstraint("state <> 'done' OR output_hash IS NOT NULL", name=op.f("step_results_output_check")),
        sa.CheckConstraint(
            "state NOT IN ('failed', 'skipped', 'excluded') OR reason IS NOT NULL",
            name=op.f("step_results_reason_check"),
        ),
        sa.ForeignKeyConstraint(["step"], ["workflow_steps.name"], name=op.f("step_results_step_fkey")),
        sa.PrimaryKeyConstraint("subject_id", "step", name=op.f("step_results_pkey")),
    )
    op.create_index(
        "step_results_failed_idx", "step_results", ["step"], unique=False, postgresql_where=sa.text("state = 'failed'")
    )
    op.create_index(
        "step_results_pending_idx",
        "step_results",
        ["step", "subject_id"],
        unique=False,
        postgresql_where=sa.text("state = 'pending'"),
    )
    op.create_index(
        "step_results_running_idx",
        "step_results",
        ["job_id"],
        unique=False,
        postgresql_where=sa.text("state = 'running'"),
    )
