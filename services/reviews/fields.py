"""The fields of a fact that a reviewer may type, and how they are read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from models.evidence import CUTOFF_PATTERN
from models.fact import Assessor, Counted, IntervalKind, Measure, Operator, Statistic, Status
from services.checks.characters import fold
from services.checks.numbers import shown
from services.errors import PipelineError
from services.exports.facts import Json

_LONGEST_NAME = 300
_FIGURE = re.compile(r"(<=|>=|[<>≤≥=])?\s*([-+]?(?:\d{1,9}[.,]\d+|\d{1,9}|\.\d+)(?:e-\d{1,2})?)\s*%?", re.ASCII)
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}(,\d{3})+(?!\d)")
_STATUSES = {"nr": Status.NOT_REACHED, "ne": Status.NOT_ESTIMABLE, **{shown(status): status for status in Status}}


@dataclass(frozen=True)
class Field:
    """Words, such as an arm's name."""

    name: str
    label: str

    def read(self, typed: str) -> Json:
        """The columns that it sets. Raises ValueError, with what to type instead."""
        if len(typed) > _LONGEST_NAME:
            raise ValueError(f"at most {_LONGEST_NAME} characters")
        return {self.name: " ".join(typed.split())}

    def show(self, fact: Json) -> str:
        return str(fact.get(self.name, ""))


@dataclass(frozen=True)
class Choice(Field):
    choices: Mapping[str, object]

    def read(self, typed: str) -> Json:
        if typed not in self.choices:
            raise ValueError(f"one of {', '.join(self.choices)}")
        return {self.name: self.choices[typed]}

    def show(self, fact: Json) -> str:
        return next((words for words, value in self.choices.items() if value == fact.get(self.name)), "")


@dataclass(frozen=True)
class Count(Field):
    def read(self, typed: str) -> Json:
        digits = typed.replace(",", "") if _THOUSANDS.fullmatch(typed) else typed
        if not re.fullmatch("[0-9]{1,9}", digits):
            raise ValueError("a whole number")
        return {self.name: int(digits)}


@dataclass(frozen=True)
class Figure(Field):
    # Whether it may be a limit, as in "<1", and whether "not reached" or "not estimable".
    limit: bool = field(default=False, kw_only=True)
    status: bool = field(default=False, kw_only=True)

    def read(self, typed: str) -> Json:
        if self.status and typed.lower() in _STATUSES:
            return {f"{self.name}_status": _STATUSES[typed.lower()].value}
        match = _FIGURE.fullmatch(fold(typed))
        if not match or (match[1] and not self.limit):
            raise ValueError(f"a number{', NR or NE' if self.status else ''}")
        if _THOUSANDS.search(typed):
            raise ValueError("the number without a comma, which could mark thousands or decimals")
        sign = Operator({"<=": "≤", ">=": "≥"}.get(match[1], match[1] or "="))
        # A p-value always has its sign, and other figures only when they are limits.
        signed = {f"{self.name}_op": sign.value} if self.name == "p" or sign is not Operator.EQUAL else {}
        return {self.name: float(match[2].replace(",", ".")), **signed}

    def show(self, fact: Json) -> str:
        return f"{fact.get(f'{self.name}_op', '').strip('=')}{shown(fact.get(self.name, ''))}"


@dataclass(frozen=True)
class Cutoff(Field):
    def read(self, typed: str) -> Json:
        try:
            if re.fullmatch(CUTOFF_PATTERN, typed) and date.fromisoformat(f"{typed}-01-01"[:10]):
                return {self.name: typed}
        except ValueError:
            pass
        raise ValueError("a date such as 2024-05-02, 2024-05 or 2024")


def _one_of(name: str, label: str, values: type[StrEnum]) -> Choice:
    return Choice(name, label, {member.value: member.value for member in values})


_YES_NO, _GRADES = {"yes": True, "no": False}, {str(grade): grade for grade in range(6)}
_ENDPOINT, _TIMEPOINT, _UNIT = Field("endpoint", "Endpoint"), Field("timepoint", "Timepoint"), Field("unit", "Unit")
_ARM, _SUBGROUP, _CUTOFF = Field("arm", "Arm"), Field("subgroup", "Subgroup"), Cutoff("data_cutoff", "Data cutoff")
_VALUE = Figure("value", "Value", limit=True, status=True)
_COUNTS = Count("n", "n"), Count("total", "Of total")
_INTERVAL = (
    _one_of("interval", "Interval", IntervalKind),
    Figure("ci_level", "Level, %"),
    Figure("low", "Low", status=True),
    Figure("high", "High", status=True),
)
_ANALYSIS = (
    _one_of("assessor", "Assessor", Assessor),
    Field("analysis_set", "Analysis set"),
    Field("variant", "Variant"),
    _CUTOFF,
)

# For each kind of fact, the rows of its form.
FIELDS: dict[str, tuple[tuple[Field, ...], ...]] = {
    "measurement": (
        (_ENDPOINT, _one_of("statistic", "Statistic", Statistic), _TIMEPOINT),
        (_ARM, _SUBGROUP),
        (_VALUE, _UNIT, *_COUNTS),
        _INTERVAL,
        _ANALYSIS,
    ),
    "comparison": (
        (_ENDPOINT, _one_of("measure", "Measure", Measure), _TIMEPOINT),
        (_ARM, Field("versus", "Versus arm")),
        (_SUBGROUP, Field("versus_subgroup", "Versus subgroup")),
        (
            _VALUE,
            _UNIT,
            Figure("p", "p", limit=True),
            Choice("p_sides", "Sides", {"1": 1, "2": 2}),
            Figure("margin", "Margin"),
        ),
        _INTERVAL,
        _ANALYSIS,
    ),
    "adverse_event": (
        (Field("term", "Term"), Choice("grade_min", "From grade", _GRADES), Choice("grade_max", "To grade", _GRADES)),
        (_ARM, _SUBGROUP),
        (Figure("percent", "Percent", limit=True), *_COUNTS, _one_of("counts", "n counts", Counted)),
        (Choice("serious", "Serious", _YES_NO), Choice("related", "Related", _YES_NO), _CUTOFF),
    ),
}


def as_typed(kind: str, fact: Json) -> dict[str, str]:
    """What a form's fields show for a fact of the facts format."""
    return {each.name: each.show(fact) for row in FIELDS[kind] for each in row}


def read_fields(kind: str, typed: Mapping[str, str]) -> Json:
    """The fact's columns, without the empty ones."""
    columns: Json = {"quote": typed.get("quote", "").strip()}
    for each in (each for row in FIELDS[kind] for each in row):
        if text := typed.get(each.name, "").strip():
            try:
                columns |= each.read(text)
            except ValueError as wanted:
                raise PipelineError(f'{each.label} cannot be "{text[:40]}". Give {wanted}.') from None
    if not columns.keys() & {"endpoint", "term"}:
        raise PipelineError(f"Give the {FIELDS[kind][0][0].name}.")
    if not columns.keys() & {"value", "value_status", "percent", "n", "p"}:
        raise PipelineError("Give the fact's figure.")
    if columns.keys() & {"low", "low_status", "high", "high_status"} and "interval" not in columns:
        raise PipelineError("Say what kind of interval the bounds are of.")
    return columns
