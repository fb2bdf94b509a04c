"""Facts: a group's result, a comparison of two groups, or a toxicity figure. Each has its quote and verdict."""

from enum import StrEnum, auto
from uuid import UUID

from sqlalchemy import CheckConstraint, Constraint, ForeignKeyConstraint, Index, SmallInteger, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column

from models.base import BigInt, Texts, one_of
from models.evidence import CUTOFF_PATTERN, Checked, Evidence


class Operator(StrEnum):
    EQUAL = "="
    BELOW = "<"
    ABOVE = ">"
    AT_MOST = "≤"
    AT_LEAST = "≥"


class Status(StrEnum):
    NOT_REACHED = auto()
    NOT_ESTIMABLE = auto()


class Statistic(StrEnum):
    MEDIAN = auto()
    MEAN = auto()
    RATE = auto()
    COUNT = auto()


class IntervalKind(StrEnum):
    CONFIDENCE = "CI"
    CREDIBLE = "CrI"
    RANGE = "range"
    INTERQUARTILE = "IQR"


class Measure(StrEnum):
    HAZARD_RATIO = "HR"
    ODDS_RATIO = "OR"
    RISK_RATIO = "RR"
    DIFFERENCE = "difference"


class Assessor(StrEnum):
    INVESTIGATOR = auto()
    INDEPENDENT = auto()


class Counted(StrEnum):
    PATIENTS = auto()
    EVENTS = auto()


def _names_one_of(table: str, column: str) -> ForeignKeyConstraint:
    """A fact can only name an arm, subgroup or endpoint of its own publication."""
    return ForeignKeyConstraint(
        [column, "publication_id"], [f"{table}.name", f"{table}.publication_id"], ondelete="CASCADE"
    )


class Fact(Evidence, Checked):
    __abstract__ = True
    natural_key = ("publication_id", "key")

    # A hash of what this is a result of, and never of its numbers: it outlasts re-extraction.
    key: Mapped[str] = mapped_column(sort_order=-1)
    # Null for all arms together.
    arm: Mapped[str | None] = mapped_column(sort_order=-1)
    subgroup: Mapped[str] = mapped_column(sort_order=-1)
    data_cutoff: Mapped[str | None]

    quote: Mapped[str]
    # Offsets in the abstract, in characters from 0. Null when the quote is not in it.
    quote_start: Mapped[int | None]
    quote_end: Mapped[int | None]
    # Whether the text gives the numbers to this arm: confirmed, not_contradicted or contradicted.
    arm_support: Mapped[str | None]
    notes: Mapped[Texts]
    call_id: Mapped[UUID | None]

    @classmethod
    def invariants(cls) -> tuple[Constraint | Index, ...]:
        return (
            UniqueConstraint(*cls.natural_key),
            # The review queue.
            Index(None, "publication_id", postgresql_where=text("verdict = 'flagged'")),
            _names_one_of("trial_arms", "arm"),
            _names_one_of("trial_subgroups", "subgroup"),
            CheckConstraint(f"data_cutoff ~ '{CUTOFF_PATTERN}'", name="data_cutoff"),
            CheckConstraint("num_nulls(quote_start, quote_end) <> 1", name="offsets"),
            CheckConstraint("quote_end - quote_start = char_length(quote)", name="quote"),
            CheckConstraint("quote_start IS NOT NULL OR cardinality(problems) > 0", name="verified_has_source"),
        )


class Outcome(Fact):
    """A fact about an endpoint. Its value and each bound is a number, or has a status in place of one."""

    __abstract__ = True

    endpoint: Mapped[str]
    timepoint: Mapped[str | None]
    assessor: Mapped[Assessor | None] = mapped_column(one_of(Assessor))
    analysis_set: Mapped[str | None]
    variant: Mapped[str | None]

    value: Mapped[float | None]
    # Set where the text gives only a limit, as in "<1%".
    value_op: Mapped[Operator | None] = mapped_column(one_of(Operator, "value_op"))
    value_status: Mapped[Status | None] = mapped_column(one_of(Status, "value_status"))
    unit: Mapped[str | None]
    interval: Mapped[IntervalKind | None] = mapped_column(one_of(IntervalKind))
    ci_level: Mapped[float | None]
    low: Mapped[float | None]
    low_status: Mapped[Status | None] = mapped_column(one_of(Status, "low_status"))
    high: Mapped[float | None]
    high_status: Mapped[Status | None] = mapped_column(one_of(Status, "high_status"))

    @classmethod
    def invariants(cls) -> tuple[Constraint | Index, ...]:
        return (
            *super().invariants(),
            _names_one_of("trial_endpoints", "endpoint"),
            *(CheckConstraint(f"{x} IS NULL OR {x}_status IS NULL", name=x) for x in ("value", "low", "high")),
            CheckConstraint("value_op IS NULL OR value IS NOT NULL", name="limit_has_value"),
        )


class TrialOutcomeMeasure(Outcome):
    __tablename__ = "trial_outcome_measures"
    __table_args__ = Outcome.invariants()

    statistic: Mapped[Statistic | None] = mapped_column(one_of(Statistic))
    n: Mapped[int | None]
    total: Mapped[int | None]


class TrialComparison(Outcome):
    """`arm` against `versus`, or `subgroup` against `versus_subgroup`. The first is a ratio's numerator."""

    __tablename__ = "trial_comparisons"
    __table_args__ = (
        *Outcome.invariants(),
        _names_one_of("trial_arms", "versus"),
        _names_one_of("trial_subgroups", "versus_subgroup"),
        CheckConstraint("(p IS NULL) = (p_op IS NULL)", name="p"),
        CheckConstraint("p_sides IN (1, 2)", name="p_sides"),
    )

    versus: Mapped[str | None]
    versus_subgroup: Mapped[str | None]
    # Null with a bare p-value.
    measure: Mapped[Measure | None] = mapped_column(one_of(Measure))
    p: Mapped[float | None]
    p_op: Mapped[Operator | None] = mapped_column(one_of(Operator, "p_op"))
    p_sides: Mapped[int | None] = mapped_column(SmallInteger)
    # The non-inferiority or equivalence margin.
    margin: Mapped[float | None]


class AdverseEvent(Fact):
    __tablename__ = "adverse_events"
    __table_args__ = (
        *Fact.invariants(),
        CheckConstraint("grade_min BETWEEN 0 AND 5 AND grade_max BETWEEN 0 AND 5", name="grades"),
        CheckConstraint("percent_op IS NULL OR percent IS NOT NULL", name="limit_has_value"),
    )

    term: Mapped[str]
    # Null for any grade.
    grade_min: Mapped[int | None] = mapped_column(SmallInteger)
    grade_max: Mapped[int | None] = mapped_column(SmallInteger)
    serious: Mapped[bool | None]
    related: Mapped[bool | None]
    # What `n` counts.
    counts: Mapped[Counted] = mapped_column(one_of(Counted), server_default=Counted.PATIENTS)
    n: Mapped[int | None]
    total: Mapped[int | None]
    percent: Mapped[float | None]
    percent_op: Mapped[Operator | None] = mapped_column(one_of(Operator, "percent_op"))

    # Later steps write these.
    standardized_name: Mapped[str | None]
    endpoint_id: Mapped[BigInt | None]
    classification_source: Mapped[str | None]
