"""The SQL views, which `migrations/views-1.sql` defines. Pages, exports and BI tools all read the same ones."""

from sqlalchemy import Text, column, table
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

# What a fact is a result of, and its figures.
FACT_FIELDS = (
    *("endpoint", "term", "timepoint", "arm", "versus", "subgroup", "versus_subgroup", "data_cutoff"),
    *("assessor", "analysis_set", "variant", "statistic", "measure", "value_op", "value", "value_status", "unit"),
    *("interval", "ci_level", "low", "low_status", "high", "high_status", "p_op", "p", "p_sides", "margin"),
    *("grade_min", "grade_max", "serious", "related", "counts", "n", "total", "percent_op", "percent"),
    *("quote", "quote_start", "quote_end", "arm_support", "problems", "notes"),
)
_REVIEW = ("publication_id", "key", "kind", "verdict", "reviewed_by", "reviewed_at", "concept_id")
_CONTEXT = ("publication", "title", "year", "trials", "phase", "population", "retracted")
_ARM = ("arm_kind", "arm_n", "interventions")
_STANDING = ("standardized_name", "superseded_by", "order_unclear")

# Each fact as it stands once the reviews are laid over the model's.
reviewed_facts = table("reviewed_facts", *map(column, (*_REVIEW, *FACT_FIELDS)))

# The same with its paper and trial, and the reasons for which default views leave it out.
all_evidence = table(
    "all_evidence",
    *map(column, (*_REVIEW, *FACT_FIELDS, *_CONTEXT, *_ARM, *_STANDING)),
    column("treatment_lines", JSONB),
    column("left_out", ARRAY(Text)),
)
