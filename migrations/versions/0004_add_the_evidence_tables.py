"""Add the evidence tables."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "publication_clinical_trials",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("publication_id", sa.BigInteger(), nullable=False),
        sa.Column("registry_id", sa.Text(), nullable=False),
        sa.Column("clinical_trial_id", sa.BigInteger(), nullable=True),
        sa.Column("sources", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("areas", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.CheckConstraint("cardinality(sources) > 0", name=op.f("publication_clinical_trials_sources_check")),
        sa.ForeignKeyConstraint(
            ["clinical_trial_id"],
            ["clinical_trials.id"],
            name=op.f("publication_clinical_trials_clinical_trial_id_fkey"),
            ondelete="SET NULL",
        ),
        sa.ForeignKeyConstraint(
            ["publication_id"],
            ["publications.id"],
            name=op.f("publication_clinical_trials_publication_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("publication_clinical_trials_pkey")),
        sa.UniqueConstraint(
            "publication_id", "registry_id", name=op.f("publication_clinical_trials_publication_id_registry_id_key")
        ),
    )
    op.create_index(
        op.f("publication_clinical_trials_clinical_trial_id_idx"),
        "publication_clinical_trials",
        ["clinical_trial_id"],
        unique=False,
    )
    op.create_index(
        op.f("publication_clinical_trials_registry_id_idx"),
        "publication_clinical_trials",
        ["registry_id"],
        unique=False,
    )
    op.create_table(
        "publication_interventions",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("publication_id", sa.BigInteger(), nullable=False),
        sa.Column("arm", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("dose", sa.Double(), nullable=True),
        sa.Column("dose_unit", sa.Text(), nullable=True),
        sa.Column("schedule", sa.Text(), nullable=True),
        sa.Column("drug_id", sa.BigInteger(), nullable=True),
        sa.Column("ncit_concept_id", sa.Text(), nullable=True),
        sa.Column("link_source", sa.Text(), nullable=True),
        sa.Column("intervention_role", sa.Text(), nullable=True),
        sa.Column("dose_evidence", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=True),
        sa.Column("problems", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column(
            "verdict",
            sa.Text(),
            sa.Computed("CASE WHEN cardinality(problems) = 0 THEN 'verified' ELSE 'flagged' END", persisted=True),
            nullable=False,
        ),
        sa.ForeignKeyConstraint(
            ["publication_id"],
            ["publications.id"],
            name=op.f("publication_interventions_publication_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("publication_interventions_pkey")),
        sa.UniqueConstraint(
            "publication_id", "arm", "name", name=op.f("publication_interventions_publication_id_arm_name_key")
        ),
    )
    op.create_table(
        "trial_arms",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("publication_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column(
            "kind",
            sa.Enum(
                "experimental",
                "control",
                "historical_control",
                name="armkind",
                native_enum=False,
                create_constraint=True,
                length=40,
            ),
            nullable=True,
        ),
        sa.Column("n", sa.Integer(), nullable=True),
        sa.Column("problems", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column(
            "verdict",
            sa.Text(),
            sa.Computed("CASE WHEN cardinality(problems) = 0 THEN 'verified' ELSE 'flagged' END", persisted=True),
            nullable=False,
        ),
        sa.ForeignKeyConstraint(
            ["publication_id"], ["publications.id"], name=op.f("trial_arms_publication_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("trial_arms_pkey")),
        sa.UniqueConstraint("publication_id", "name", name=op.f("trial_arms_publication_id_name_key")),
    )
    op.create_table(
        "trial_disease_details",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("publication_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("subtype", sa.Text(), nullable=True),
        sa.Column("extents", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("stages", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("biomarkers", postgresql.JSONB(astext_type=sa.Text()), server_default="[]", nullable=False),
        sa.Column("treatment_settings", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("disease_id", sa.BigInteger(), nullable=True),
        sa.Column("link_source", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["publication_id"],
            ["publications.id"],
            name=op.f("trial_disease_details_publication_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("trial_disease_details_pkey")),
        sa.UniqueConstraint("publication_id", "key", name=op.f("trial_disease_details_publication_id_key_key")),
    )
    op.create_table(
        "trial_endpoints",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("publication_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("is_primary", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("endpoint_id", sa.BigInteger(), nullable=True),
        sa.Column("link_source", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["publication_id"],
            ["publications.id"],
            name=op.f("trial_endpoints_publication_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("trial_endpoints_pkey")),
        sa.UniqueConstraint("publication_id", "name", name=op.f("trial_endpoints_publication_id_name_key")),
    )
    op.create_table(
        "trial_reports",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("publication_id", sa.BigInteger(), nullable=False),
        sa.Column(
            "phase",
            sa.Enum(
                "1", "1/2", "2", "2/3", "3", "4", name="phase", native_enum=False, create_constraint=True, length=40
            ),
            nullable=True,
        ),
        sa.Column("randomized", sa.Boolean(), nullable=True),
        sa.Column(
            "blinding",
            sa.Enum(
                "open_label",
                "single_blind",
                "double_blind",
                name="blinding",
                native_enum=False,
                create_constraint=True,
                length=40,
            ),
            nullable=True,
        ),
        sa.Column("participants", sa.Integer(), nullable=True),
        sa.Column("population", sa.Text(), nullable=True),
        sa.Column("primary_endpoint_met", sa.Boolean(), nullable=True),
        sa.Column(
            "conclusion",
            sa.Enum(
                "positive",
                "negative",
                "mixed",
                "inconclusive",
                name="conclusion",
                native_enum=False,
                create_constraint=True,
                length=40,
            ),
            nullable=True,
        ),
        sa.Column("data_cutoff", sa.Text(), nullable=True),
        sa.Column("median_follow_up", sa.Double(), nullable=True),
        sa.Column("follow_up_unit", sa.Text(), nullable=True),
        sa.Column("partial_result_tags", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column(
            "is_partial_result",
            sa.Boolean(),
            sa.Computed("cardinality(partial_result_tags) > 0", persisted=True),
            nullable=False,
        ),
        sa.Column("omissions", postgresql.JSONB(astext_type=sa.Text()), server_default="[]", nullable=False),
        sa.Column("problems", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column(
            "verdict",
            sa.Text(),
            sa.Computed("CASE WHEN cardinality(problems) = 0 THEN 'verified' ELSE 'flagged' END", persisted=True),
            nullable=False,
        ),
        sa.CheckConstraint(
            "data_cutoff ~ '^[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?$'",
            name=op.f("trial_reports_data_cutoff_check"),
        ),
        sa.CheckConstraint(
            "(median_follow_up IS NULL) = (follow_up_unit IS NULL)", name=op.f("trial_reports_follow_up_check")
        ),
        sa.ForeignKeyConstraint(
            ["publication_id"], ["publications.id"], name=op.f("trial_reports_publication_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("trial_reports_pkey")),
        sa.UniqueConstraint("publication_id", name=op.f("trial_reports_publication_id_key")),
    )
    op.create_table(
        "trial_subgroups",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("publication_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column(
            "kind",
            sa.Enum(
                "disease",
                "biomarker",
                "prior_therapy",
                "patient_characteristic",
                "response",
                "dose_cohort",
                "study_part",
                "other",
                name="subgroupkind",
                native_enum=False,
                create_constraint=True,
                length=40,
            ),
            nullable=True,
        ),
        sa.Column("is_baseline", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("n", sa.Integer(), nullable=True),
        sa.Column("dose", sa.Double(), nullable=True),
        sa.Column("dose_unit", sa.Text(), nullable=True),
        sa.Column("treatment_lines", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=True),
        sa.Column("min_prior_lines", sa.Integer(), nullable=True),
        sa.Column("max_prior_lines", sa.Integer(), nullable=True),
        sa.Column("median_prior_lines", sa.Double(), nullable=True),
        sa.Column("problems", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column(
            "verdict",
            sa.Text(),
            sa.Computed("CASE WHEN cardinality(problems) = 0 THEN 'verified' ELSE 'flagged' END", persisted=True),
            nullable=False,
        ),
        sa.CheckConstraint("min_prior_lines <= max_prior_lines", name=op.f("trial_subgroups_prior_lines_check")),
        sa.ForeignKeyConstraint(
            ["publication_id"],
            ["publications.id"],
            name=op.f("trial_subgroups_publication_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("trial_subgroups_pkey")),
        sa.UniqueConstraint("publication_id", "name", name=op.f("trial_subgroups_publication_id_name_key")),
    )
    op.create_table(
        "adverse_events",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("publication_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("arm", sa.Text(), nullable=True),
        sa.Column("subgroup", sa.Text(), nullable=False),
        sa.Column("term", sa.Text(), nullable=False),
        sa.Column("grade_min", sa.SmallInteger(), nullable=True),
        sa.Column("grade_max", sa.SmallInteger(), nullable=True),
        sa.Column("serious", sa.Boolean(), nullable=True),
        sa.Column("related", sa.Boolean(), nullable=True),
        sa.Column(
            "counts",
            sa.Enum("patients", "events", name="counted", native_enum=False, create_constraint=True, length=40),
            server_default="patients",
            nullable=False,
        ),
        sa.Column("n", sa.Integer(), nullable=True),
        sa.Column("total", sa.Integer(), nullable=True),
        sa.Column("percent", sa.Double(), nullable=True),
        sa.Column(
            "percent_op",
            sa.Enum("=", "<", ">", "≤", "≥", name="percent_op", native_enum=False, create_constraint=True, length=40),
            nullable=True,
        ),
        sa.Column("standardized_name", sa.Text(), nullable=True),
        sa.Column("endpoint_id", sa.BigInteger(), nullable=True),
        sa.Column("classification_source", sa.Text(), nullable=True),
        sa.Column("data_cutoff", sa.Text(), nullable=True),
        sa.Column("quote", sa.Text(), nullable=False),
        sa.Column("quote_start", sa.Integer(), nullable=True),
        sa.Column("quote_end", sa.Integer(), nullable=True),
        sa.Column("arm_support", sa.Text(), nullable=True),
        sa.Column("notes", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("call_id", sa.Uuid(), nullable=True),
        sa.Column("problems", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column(
            "verdict",
            sa.Text(),
            sa.Computed("CASE WHEN cardinality(problems) = 0 THEN 'verified' ELSE 'flagged' END", persisted=True),
            nullable=False,
        ),
        sa.CheckConstraint(
            "data_cutoff ~ '^[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?$'",
            name=op.f("adverse_events_data_cutoff_check"),
        ),
        sa.CheckConstraint(
            "grade_min BETWEEN 0 AND 5 AND grade_max BETWEEN 0 AND 5", name=op.f("adverse_events_grades_check")
        ),
        sa.CheckConstraint("num_nulls(quote_start, quote_end) <> 1", name=op.f("adverse_events_offsets_check")),
        sa.CheckConstraint(
            "percent_op IS NULL OR percent IS NOT NULL", name=op.f("adverse_events_limit_has_value_check")
        ),
        sa.CheckConstraint("quote_end - quote_start = char_length(quote)", name=op.f("adverse_events_quote_check")),
        sa.CheckConstraint(
            "quote_start IS NOT NULL OR cardinality(problems) > 0",
            name=op.f("adverse_events_verified_has_source_check"),
        ),
        sa.ForeignKeyConstraint(
            ["arm", "publication_id"],
            ["trial_arms.name", "trial_arms.publication_id"],
            name=op.f("adverse_events_arm_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["publication_id"], ["publications.id"], name=op.f("adverse_events_publication_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["subgroup", "publication_id"],
            ["trial_subgroups.name", "trial_subgroups.publication_id"],
            name=op.f("adverse_events_subgroup_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("adverse_events_pkey")),
        sa.UniqueConstraint("publication_id", "key", name=op.f("adverse_events_publication_id_key_key")),
    )
    op.create_table(
        "trial_comparisons",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("publication_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("arm", sa.Text(), nullable=True),
        sa.Column("subgroup", sa.Text(), nullable=False),
        sa.Column("versus", sa.Text(), nullable=True),
        sa.Column("versus_subgroup", sa.Text(), nullable=True),
        sa.Column(
            "measure",
            sa.Enum(
                "HR", "OR", "RR", "difference", name="measure", native_enum=False, create_constraint=True, length=40
            ),
            nullable=True,
        ),
        sa.Column("p", sa.Double(), nullable=True),
        sa.Column(
            "p_op",
            sa.Enum("=", "<", ">", "≤", "≥", name="p_op", native_enum=False, create_constraint=True, length=40),
            nullable=True,
        ),
        sa.Column("p_sides", sa.SmallInteger(), nullable=True),
        sa.Column("margin", sa.Double(), nullable=True),
        sa.Column("endpoint", sa.Text(), nullable=False),
        sa.Column("timepoint", sa.Text(), nullable=True),
        sa.Column(
            "assessor",
            sa.Enum(
                "investigator", "independent", name="assessor", native_enum=False, create_constraint=True, length=40
            ),
            nullable=True,
        ),
        sa.Column("analysis_set", sa.Text(), nullable=True),
        sa.Column("variant", sa.Text(), nullable=True),
        sa.Column("value", sa.Double(), nullable=True),
        sa.Column(
            "value_op",
            sa.Enum("=", "<", ">", "≤", "≥", name="value_op", native_enum=False, create_constraint=True, length=40),
            nullable=True,
        ),
        sa.Column(
            "value_status",
            sa.Enum(
                "not_reached",
                "not_estimable",
                name="value_status",
                native_enum=False,
                create_constraint=True,
                length=40,
            ),
            nullable=True,
        ),
        sa.Column("unit", sa.Text(), nullable=True),
        sa.Column(
            "interval",
            sa.Enum(
                "CI", "CrI", "range", "IQR", name="intervalkind", native_enum=False, create_constraint=True, length=40
            ),
            nullable=True,
        ),
        sa.Column("ci_level", sa.Double(), nullable=True),
        sa.Column("low", sa.Double(), nullable=True),
        sa.Column(
            "low_status",
            sa.Enum(
                "not_reached", "not_estimable", name="low_status", native_enum=False, create_constraint=True, length=40
            ),
            nullable=True,
        ),
        sa.Column("high", sa.Double(), nullable=True),
        sa.Column(
            "high_status",
            sa.Enum(
                "not_reached", "not_estimable", name="high_status", native_enum=False, create_constraint=True, length=40
            ),
            nullable=True,
        ),
        sa.Column("data_cutoff", sa.Text(), nullable=True),
        sa.Column("quote", sa.Text(), nullable=False),
        sa.Column("quote_start", sa.Integer(), nullable=True),
        sa.Column("quote_end", sa.Integer(), nullable=True),
        sa.Column("arm_support", sa.Text(), nullable=True),
        sa.Column("notes", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("call_id", sa.Uuid(), nullable=True),
        sa.Column("problems", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column(
            "verdict",
            sa.Text(),
            sa.Computed("CASE WHEN cardinality(problems) = 0 THEN 'verified' ELSE 'flagged' END", persisted=True),
            nullable=False,
        ),
        sa.CheckConstraint(
            "data_cutoff ~ '^[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?$'",
            name=op.f("trial_comparisons_data_cutoff_check"),
        ),
        sa.CheckConstraint("(p IS NULL) = (p_op IS NULL)", name=op.f("trial_comparisons_p_check")),
        sa.CheckConstraint("high IS NULL OR high_status IS NULL", name=op.f("trial_comparisons_high_check")),
        sa.CheckConstraint("low IS NULL OR low_status IS NULL", name=op.f("trial_comparisons_low_check")),
        sa.CheckConstraint("num_nulls(quote_start, quote_end) <> 1", name=op.f("trial_comparisons_offsets_check")),
        sa.CheckConstraint("p_sides IN (1, 2)", name=op.f("trial_comparisons_p_sides_check")),
        sa.CheckConstraint("quote_end - quote_start = char_length(quote)", name=op.f("trial_comparisons_quote_check")),
        sa.CheckConstraint(
            "quote_start IS NOT NULL OR cardinality(problems) > 0",
            name=op.f("trial_comparisons_verified_has_source_check"),
        ),
        sa.CheckConstraint("value IS NULL OR value_status IS NULL", name=op.f("trial_comparisons_value_check")),
        sa.CheckConstraint(
            "value_op IS NULL OR value IS NOT NULL", name=op.f("trial_comparisons_limit_has_value_check")
        ),
        sa.ForeignKeyConstraint(
            ["arm", "publication_id"],
            ["trial_arms.name", "trial_arms.publication_id"],
            name=op.f("trial_comparisons_arm_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["endpoint", "publication_id"],
            ["trial_endpoints.name", "trial_endpoints.publication_id"],
            name=op.f("trial_comparisons_endpoint_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["publication_id"],
            ["publications.id"],
            name=op.f("trial_comparisons_publication_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["subgroup", "publication_id"],
            ["trial_subgroups.name", "trial_subgroups.publication_id"],
            name=op.f("trial_comparisons_subgroup_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["versus", "publication_id"],
            ["trial_arms.name", "trial_arms.publication_id"],
            name=op.f("trial_comparisons_versus_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["versus_subgroup", "publication_id"],
            ["trial_subgroups.name", "trial_subgroups.publication_id"],
            name=op.f("trial_comparisons_versus_subgroup_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("trial_comparisons_pkey")),
        sa.UniqueConstraint("publication_id", "key", name=op.f("trial_comparisons_publication_id_key_key")),
    )
    op.create_table(
        "trial_outcome_measures",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("publication_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("arm", sa.Text(), nullable=True),
        sa.Column("subgroup", sa.Text(), nullable=False),
        sa.Column(
            "statistic",
            sa.Enum(
                "median",
                "mean",
                "rate",
                "count",
                name="statistic",
                native_enum=False,
                create_constraint=True,
                length=40,
            ),
            nullable=True,
        ),
        sa.Column("n", sa.Integer(), nullable=True),
        sa.Column("total", sa.Integer(), nullable=True),
        sa.Column("endpoint", sa.Text(), nullable=False),
        sa.Column("timepoint", sa.Text(), nullable=True),
        sa.Column(
            "assessor",
            sa.Enum(
                "investigator", "independent", name="assessor", native_enum=False, create_constraint=True, length=40
            ),
            nullable=True,
        ),
        sa.Column("analysis_set", sa.Text(), nullable=True),
        sa.Column("variant", sa.Text(), nullable=True),
        sa.Column("value", sa.Double(), nullable=True),
        sa.Column(
            "value_op",
            sa.Enum("=", "<", ">", "≤", "≥", name="value_op", native_enum=False, create_constraint=True, length=40),
            nullable=True,
        ),
        sa.Column(
            "value_status",
            sa.Enum(
                "not_reached",
                "not_estimable",
                name="value_status",
                native_enum=False,
                create_constraint=True,
                length=40,
            ),
            nullable=True,
        ),
        sa.Column("unit", sa.Text(), nullable=True),
        sa.Column(
            "interval",
            sa.Enum(
                "CI", "CrI", "range", "IQR", name="intervalkind", native_enum=False, create_constraint=True, length=40
            ),
            nullable=True,
        ),
        sa.Column("ci_level", sa.Double(), nullable=True),
        sa.Column("low", sa.Double(), nullable=True),
        sa.Column(
            "low_status",
            sa.Enum(
                "not_reached", "not_estimable", name="low_status", native_enum=False, create_constraint=True, length=40
            ),
            nullable=True,
        ),
        sa.Column("high", sa.Double(), nullable=True),
        sa.Column(
            "high_status",
            sa.Enum(
                "not_reached", "not_estimable", name="high_status", native_enum=False, create_constraint=True, length=40
            ),
            nullable=True,
        ),
        sa.Column("data_cutoff", sa.Text(), nullable=True),
        sa.Column("quote", sa.Text(), nullable=False),
        sa.Column("quote_start", sa.Integer(), nullable=True),
        sa.Column("quote_end", sa.Integer(), nullable=True),
        sa.Column("arm_support", sa.Text(), nullable=True),
        sa.Column("notes", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("call_id", sa.Uuid(), nullable=True),
        sa.Column("problems", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column(
            "verdict",
            sa.Text(),
            sa.Computed("CASE WHEN cardinality(problems) = 0 THEN 'verified' ELSE 'flagged' END", persisted=True),
            nullable=False,
        ),
        sa.CheckConstraint(
            "data_cutoff ~ '^[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?$'",
            name=op.f("trial_outcome_measures_data_cutoff_check"),
        ),
        sa.CheckConstraint("high IS NULL OR high_status IS NULL", name=op.f("trial_outcome_measures_high_check")),
        sa.CheckConstraint("low IS NULL OR low_status IS NULL", name=op.f("trial_outcome_measures_low_check")),
        sa.CheckConstraint("num_nulls(quote_start, quote_end) <> 1", name=op.f("trial_outcome_measures_offsets_check")),
        sa.CheckConstraint(
            "quote_end - quote_start = char_length(quote)", name=op.f("trial_outcome_measures_quote_check")
        ),
        sa.CheckConstraint(
            "quote_start IS NOT NULL OR cardinality(problems) > 0",
            name=op.f("trial_outcome_measures_verified_has_source_check"),
        ),
        sa.CheckConstraint("value IS NULL OR value_status IS NULL", name=op.f("trial_outcome_measures_value_check")),
        sa.CheckConstraint(
            "value_op IS NULL OR value IS NOT NULL", name=op.f("trial_outcome_measures_limit_has_value_check")
        ),
        sa.ForeignKeyConstraint(
            ["arm", "publication_id"],
            ["trial_arms.name", "trial_arms.publication_id"],
            name=op.f("trial_outcome_measures_arm_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["endpoint", "publication_id"],
            ["trial_endpoints.name", "trial_endpoints.publication_id"],
            name=op.f("trial_outcome_measures_endpoint_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["publication_id"],
            ["publications.id"],
            name=op.f("trial_outcome_measures_publication_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["subgroup", "publication_id"],
            ["trial_subgroups.name", "trial_subgroups.publication_id"],
            name=op.f("trial_outcome_measures_subgroup_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("trial_outcome_measures_pkey")),
        sa.UniqueConstraint("publication_id", "key", name=op.f("trial_outcome_measures_publication_id_key_key")),
    )
