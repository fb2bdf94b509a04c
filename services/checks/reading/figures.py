"""Gives each number of a sentence its unit and its role, from the words on either side of it."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from services.checks.numbers import scan
from services.checks.patterns import WordPattern
from services.checks.reading import cues
from services.checks.reading.grades import grade_phrases

Role = Literal[
    "estimate", "ratio", "p", "low", "high", "level", "total", "spread", "grade", "timepoint", "follow_up", "aside"
]
TIME_UNITS = ("years", "months", "weeks", "days", "hours", "minutes")

_WORDED = WordPattern(
    r"""(?=[cniu])(?:(?:could\ )?n(?:ot(?:\ (?:yet|been|be))*[ -](?:(?P<not_reached>reach(?:ed)?|achieved|attained|met)
            | (?P<not_estimable>estima\w+|evalua\w+|calcula\w+|available|applicable|assessable|determined|defined))
          | (?P<zero>one|o(?=\ )|il) | (?P<either>\.?[ra]|yr) | (?P<estimable>\.?[ec]|on-?estimable))\b
       | (?P<open>un(?:reached|defined)|inf(?:inity|inite)?)\b)""",
    re.VERBOSE,
)
_INFINITY = re.compile("∞")
_EXPONENT = re.compile(r"(?<=[0m]\()\d\)|(?<=[0m]\^)")
_WORDED_VALUES: dict[str | None, tuple[float | str, ...]] = {
    "not_reached": ("not_reached",),
    "not_estimable": ("not_estimable",),
    "estimable": ("not_estimable",),
    "either": ("not_reached", "not_estimable"),
    "open": ("not_estimable", "not_reached"),
    "zero": (0.0,),
}


@dataclass(slots=True, eq=False)
class Figure:
    """An `aside` is a number that seems to be no result: a dose, a threshold, the 3 of "cycle 3"."""

    values: tuple[float | str, ...]
    value: float | str  # the likeliest of them
    start: int
    end: int  # of the number
    stop: int  # of the number with its unit
    unit: str | None
    gap: str  # the text since the figure before
    whole: bool  # printed with no decimals, as a count is
    role: Role = "estimate"
    detail: str | None = None  # a ratio's measure, a p's operator, a low bound's kind of interval

    @property
    def sign(self) -> str | None:
        """The < of "<1%"."""
        last = self.gap.rstrip()[-1:]
        return last if last in ("<", ">", "≤", "≥") else None


def read_figures(cased: str, lower: str) -> list[Figure]:
    figures = _figures(lower)
    grades = [(start, end) for start, end, _ in grade_phrases(lower)]
    measure = None
    for figure in figures:
        if "r" in figure.gap:
            measure = cues.measure(cased[figure.start - len(figure.gap) : figure.start]) or measure
        in_grade = grades and any(start <= figure.start < end for start, end in grades)
        figure.role = "grade" if in_grade else _role(figure, lower)
        if measure and figure.role == "estimate":
            if not figure.unit and (not figure.whole or cues.NAMES_RATIO.search(figure.gap)):
                figure.role, figure.detail = "ratio", measure
            measure = measure if figure.whole and not figure.unit and figure.role != "ratio" else None
    if len(figures) > 1:
        _continue_lists(figures)
    return figures


def _figures(lower: str) -> list[Figure]:
    spans: list[tuple[int, int, tuple[float | str, ...]]] = [*scan(lower)]
    worded = _WORDED.find(lower)
    if "∞" in lower:
        worded += [(*match.span(), "open") for match in _INFINITY.finditer(lower)]
    if worded:
        spans += [(start, end, _WORDED_VALUES[group]) for start, end, group in worded]
        spans.sort(key=lambda span: span[0])
    figures: list[Figure] = []
    stop = 0
    for start, end, values in spans:
        if start < stop or (lower[start - 1] in "(^" and _EXPONENT.match(lower, start)):
            continue
        if lower.startswith(("-sided", " sided", "-tailed", " tailed"), end):
            continue
        gap, value = lower[stop:start], values[0]
        if gap in (" (", " [") and figures and _abbreviates(figures[-1], values, lower[end : end + 1]):
            figures[-1].stop = stop = end + 1
            continue
        unit, stop = (match.lastgroup, match.end()) if (match := cues.UNIT.match(lower, end)) else (None, end)
        whole = isinstance(value, float) and value.is_integer() and "." not in lower[start:end]
        figures.append(Figure(values, value, start, end, stop, unit, gap, whole))
    return figures


def _abbreviates(figure: Figure, values: tuple[float | str, ...], after: str) -> bool:
    """The NR of "not reached (NR)"."""
    return isinstance(figure.value, str) and figure.value in values and after in (")", "]")


def _role(figure: Figure, lower: str) -> Role:
    unit = figure.unit
    if isinstance(figure.value, str):
        return "estimate"
    if figure.value >= 50 and cues.LEVEL.match(lower, figure.stop):
        return "level"
    cue, operator = cues.before(figure.gap[-60:])
    if cue == "p" and not unit and 0 <= figure.value <= 1:
        figure.detail = operator
        return "p"
    if cue == "interval" and figure.value in (80, 90, 95, 99) and cues.LEVEL_AFTER_CI.match(lower, figure.stop):
        return "level"
    if cue == "spread":
        return "spread"
    if unit in TIME_UNITS:
        if cue == "follow_up" or cues.FOLLOW_UP.match(lower, figure.stop):
            return "follow_up"
        if cue == "at" or cues.is_adjective(lower, figure.end, figure.stop):
            return "timepoint"
    elif not unit and cue in TIME_UNITS and figure.whole:
        figure.unit = cue
        return "timepoint"
    if cue == "name" and figure.whole and unit != "percent" and not cues.COUNTED.match(lower, figure.end):
        return "aside"
    if unit == "dose" or cue == "limit" or cues.LIMIT.match(lower, figure.stop):
        return "aside"
    return "aside" if lower.startswith("no ", figure.start) else "estimate"


def _continue_lists(figures: list[Figure]) -> None:
    """In "1-, 3- and 5-year" and "at 6 and 12 months", what one member says holds for the others."""
    for first, second in reversed(list(pairwise(figures))):
        if second.unit not in TIME_UNITS or first.unit or first.role != "estimate":
            continue
        if cues.LIST.fullmatch(second.gap) and (second.role == "timepoint" or cues.before(first.gap[-60:])[0] == "at"):
            first.role, first.unit = "timepoint", second.unit
    for first, second in pairwise(figures):
        if second.role == "estimate" and first.role != "estimate" and cues.LIST.fullmatch(second.gap):
            if first.role in ("timepoint", "follow_up") and _same_time_list(first, second):
                second.role, second.unit = first.role, second.unit or first.unit
            elif first.role in ("p", "ratio") and not second.unit and not second.whole and second.gap.strip() != ",":
                second.role, second.detail = first.role, first.detail


def _same_time_list(first: Figure, second: Figure) -> bool:
    unitless = first.stop == first.end
    if second.unit:
        return second.unit in TIME_UNITS and (unitless or second.gap.strip() != ",")
    return unitless and second.whole and "and" in second.gap
