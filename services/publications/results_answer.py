"""Step 10's answer.

Output tokens are the main cost of a run. So figures that share a quote share an entry, and what is seldom
stated sits in parts that are one null when it is not.
"""

from typing import Literal

from models.fact import Assessor, Counted, IntervalKind, Measure, Operator, Statistic, Status
from models.trial_report import Blinding, Conclusion, Phase
from services.publications.fields import Count, Cutoff, Grade, Name, Words
from services.question import Schema

PartialResult = Literal["interim", "preliminary", "subgroup_only", "one_cohort", "secondary_analysis", "stopped_early"]


class Limit(Schema):
    op: Operator
    value: float


class Interval(Schema):
    kind: IntervalKind
    level: float | None
    low: float | Status | None
    high: float | Status | None


class PValue(Schema):
    op: Operator
    value: float
    sides: Literal[1, 2] | None


class Analysis(Schema):
    assessor: Assessor | None
    analysis_set: Words | None
    variant: Words | None
    data_cutoff: Cutoff | None
    margin: float | None


class Value(Schema):
    arm: Words | None
    subgroup: Words | None
    value: float | Status | Limit | None
    n: Count | None
    total: Count | None
    interval: Interval | None


class Comparison(Schema):
    arm: Words | None
    versus: Words | None
    subgroup: Words | None
    versus_subgroup: Words | None
    measure: Measure | None
    adjustment: Words | None
    value: float | Status | None
    interval: Interval | None
    p: PValue | None


class EndpointResult(Schema):
    quote: str
    endpoint: Name
    statistic: Statistic | None
    unit: Words | None
    timepoint: Words | None
    analysis: Analysis | None
    values: list[Value]
    comparisons: list[Comparison]


class Event(Schema):
    term: Name
    arm: Words | None
    subgroup: Words | None
    n: Count | None
    total: Count | None
    percent: float | Limit | None


class SafetyResult(Schema):
    quote: str
    grade_min: Grade | None
    grade_max: Grade | None
    serious: bool | None
    related: bool | None
    counts: Counted
    events: list[Event]


class Design(Schema):
    phase: Phase | None
    randomized: bool | None
    blinding: Blinding | None


class Duration(Schema):
    value: float
    unit: Literal["days", "weeks", "months", "years"]


class Results(Schema):
    design: Design
    participants: Count | None
    population: str
    data_cutoff: Cutoff | None
    median_follow_up: Duration | None
    results: list[EndpointResult]
    safety: list[SafetyResult]
    subgroups_without_results: list[Words]
    primary_endpoints: list[Name]
    primary_endpoint_met: bool | None
    conclusion: Conclusion | None
    partial_result_tags: list[PartialResult]
