"""The columns of the evidence export, which has a row a fact."""

from typing import Any

from sqlalchemy import ColumnElement, Integer, Text, case, cast, func, literal_column

from models.study import OVERALL
from services.evidence.selection import FACT
from services.exports.formats import FORMULA_STARTS

COLUMNS = (
    *("publication", "title", "year", "trials", "phase", "population", "treatment_lines", "data_cutoff"),
    *("kind", "endpoint", "term", "standardized_name", "timepoint"),
    *("arm", "arm_kind", "arm_n", "interventions", "versus", "subgroup", "versus_subgroup"),
    *("assessor", "analysis_set", "variant", "statistic", "measure", "value_op", "value", "unit"),
    *("interval", "ci_level", "low", "high", "p_op", "p", "p_sides", "margin"),
    *("grade_min", "grade_max", "serious", "related", "counts", "n", "total", "percent_op", "percent"),
    *("quote", "quote_start", "quote_end", "verdict", "arm_support", "problems", "notes"),
    *("reviewed_by", "reviewed_at", "superseded_by", "order_unclear", "retracted", "key"),
)
_LISTS = ("trials", "interventions", "problems", "notes")
# These hold what a source, a model or a reviewer wrote. The other columns hold numbers and words of our own.
_FREE_TEXT = (
    *("title", "population", "endpoint", "term", "standardized_name", "timepoint", "arm", "versus", "subgroup"),
    *("versus_subgroup", "analysis_set", "variant", "unit", "quote", "reviewed_by"),
)


def _cell(name: str) -> ColumnElement[Any]:
    """What `formats.write_csv` would write, as SQL."""
    column = FACT[name]
    if name in _LISTS:
        return _never_a_formula(func.nullif(func.array_to_string(column, "; "), ""))
    if name in _FREE_TEXT:
        return _never_a_formula(func.nullif(column, OVERALL) if name == "subgroup" else column)
    match name:
        case "value" | "low" | "high":
            return func.coalesce(cast(column, Text), FACT[f"{name}_status"])
        case "serious" | "related" | "retracted":
            return case((column.is_(True), "yes"), (column.is_(False), "no"))
        case "treatment_lines":
            return func.nullif(func.translate(cast(column, Text), ',[]"', ";"), "")
        case "reviewed_at":
            return func.to_char(func.timezone("UTC", column), 'YYYY-MM-DD"T"HH24:MI:SS"Z"')
    return column


def _never_a_formula(text: ColumnElement[Any]) -> ColumnElement[Any]:
    starts = (literal_column(str(ord(start)), Integer) for start in FORMULA_STARTS)
    return case((func.ascii(text).in_(starts), func.concat("'", text)), else_=text)


CSV_COLUMNS = [_cell(name).label(f"{name}_cell") for name in COLUMNS]
