"""Gathers figures into results: "12 of 40 (30%; 95% CI 17-47)" is one, and "HR 0.6; p=0.02" is another."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from services.checks.reading import cues
from services.checks.reading.brackets import Brackets
from services.checks.reading.figures import Figure
from services.checks.reading.intervals import Interval, read_intervals

RATIOS = ("HR", "OR", "RR")

_OUT_OF = re.compile(
    rf"[)\]]* ?(?:/ ?|(?:\w+ )?(?:out )?of (?:the |all |these |a total of )?|{cues.PEOPLE} (?:in|among) (?:the )?)"
)
_OPENS_PERCENT = re.compile(r"(?:(?!\b(?:was|were|vs?|versus|and|than|compared)\b)[^,;:()\[\]]){0,70}[(\[] ?[<~]? ?")
_BESIDE = re.compile(rf"(?: {cues.PEOPLE})? ?[,;:=] ?<?")
_OPENS_COUNT = re.compile(rf"(?: of(?: the)? {cues.PEOPLE})?(?:[)\]]? ?[(\[] ?(?:n ?= ?)?|[,;] ?(?P<beside>n ?= ?)?)")
_ENDS_COUNT = re.compile(rf" ?(?:/ ?\d|(?:out )?of \w|(?:{cues.PEOPLE})?[)\];,])")
_OPENS_INTERVAL = re.compile(r"[(\[]\W*$|^\W*$")
_THEN_RIVAL = re.compile(r" ?(?:vs?\b|versus|and \d)")
_DIFFERENCE = re.compile(r"(?:\bdifference|\bdelta|δ)(?: (?:in|between) [a-z -]+?)?(?: of| was|[,:=]| \[\w+\],?)? *$")
JOINED = re.compile(
    rf"""(?:\ (?:of\ )?(?:the\ )?{cues.PEOPLE})?\ *
         (?:[,;]?\ *(?:(?P<versus>vs?\.?|versus|(?:as\ )?compared\ (?:with|to)|against|to)|and|or)\ *(?:in\ )?
           | [,;]\ * | / ) (?:[hor]r[ ,:=]+|p\ ?[=<>]\ ?)? [+<]?""",
    re.VERBOSE,
)


@dataclass(slots=True, eq=False)
class Result:
    """`estimate` is a percent, time, ratio or plain number. A result may be a lone count or a lone p instead."""

    start: int
    end: int
    estimate: Figure | None = None
    unit: str | None = None  # printed here, or shared with a neighbour: "4.1 vs 6.2 months"
    count: Figure | None = None
    total: Figure | None = None
    p: Figure | None = None
    intervals: list[Interval] = field(default_factory=list)
    measure: str | None = None

    @property
    def compares(self) -> bool:
        return bool(self.measure or self.p)

    @property
    def is_aside(self) -> bool:
        return bool(self.estimate and self.estimate.role not in ("estimate", "ratio"))

    @property
    def is_bare(self) -> bool:
        """A whole number with nothing to mark it as a result. Most are sample sizes."""
        return bool(self.estimate and self.estimate.whole and not (self.unit or self.total or self.intervals))


def read_results(figures: list[Figure], lower: str, brackets: Brackets) -> list[Result]:
    intervals = read_intervals(figures, lower)
    results: list[Result] = []
    last: Result | None = None
    for figure in figures:
        if figure.role in ("high", "level", "grade"):
            continue
        if figure.role == "low" and last and _take_interval(last, intervals[figure], results, lower):
            _share_measure(last, results)
            continue
        if last and _absorb(last, figure, lower, brackets):
            last.end = figure.stop
        elif figure.role != "spread":
            results.append(result := _start(figure, intervals.get(figure)))
            # "12 patients on 5 mg (30%)": the dose does not part the count from its percent.
            last = (
                last
                if last and figure.role == "aside" and not lower.startswith(("(", "["), figure.stop + 1)
                else result
            )
    following = len(lower)
    for result in reversed(results):
        if (end := brackets.close(result.start, result.end)) <= following:
            result.end = end
            if result.intervals:
                _take_late_unit(result, lower)
        following = result.start
    if len({result.unit for result in results if result.estimate and not result.measure}) > 1:
        _share_units(results, lower)
    return results


def _take_late_unit(result: Result, lower: str) -> None:
    """In "5.4 (3.9 to 10.8) months" the unit follows the interval."""
    if not (result.unit or result.measure) and (unit := cues.UNIT.match(lower, result.end)):
        result.unit, result.end = unit.lastgroup, unit.end()


def _start(figure: Figure, interval: Interval | None) -> Result:
    if interval:
        return Result(figure.start, interval.high.stop, intervals=[interval], unit=interval.high.unit)
    if figure.role == "p":
        return Result(figure.start, figure.stop, p=figure)
    measure = figure.detail if figure.role == "ratio" else "difference" if _names_difference(figure.gap) else None
    return Result(figure.start, figure.stop, figure, figure.unit, measure=measure)


def _names_difference(gap: str) -> bool:
    return ("differ" in gap or "delta" in gap or "δ" in gap) and bool(_DIFFERENCE.search(gap))


def _take_interval(last: Result, interval: Interval, results: list[Result], lower: str) -> bool:
    """An interval belongs to the estimate just before it, even across that estimate's p value."""
    owner = results[-2] if not last.estimate and last.p and len(results) > 1 and interval.kind else last
    between = lower[last.end : interval.low.start]
    if not owner.estimate or not (interval.kind or _OPENS_INTERVAL.search(between)):
        return False
    owner.intervals.append(interval)
    if owner is last:
        owner.end = interval.high.stop
    owner.unit = owner.unit or (None if owner.measure else interval.high.unit)
    return True


def _absorb(last: Result, figure: Figure, lower: str, brackets: Brackets) -> bool:
    if figure.role == "p":
        if not last.measure or last.p or figure.start - last.end > 60:
            return False
        last.p = figure
        return True
    if figure.role == "ratio":
        return _follows_its_p(last, figure, brackets)
    if figure.role == "spread" or _is_bracketed_spread(last, figure, lower):
        last.unit = last.unit or (None if last.measure else figure.unit)
        return True
    if not last.estimate or last.compares or last.estimate.role != "estimate":
        return False
    between = lower[last.end : figure.start]
    if figure.unit == "percent":
        return _take_percent(last, figure, between, lower, brackets)
    return figure.whole and not figure.unit and _take_count(last, figure, between, lower, brackets)


def _is_bracketed_spread(last: Result, figure: Figure, lower: str) -> bool:
    """The 2.1 of "mean [SD], 3.8 [2.1]"."""
    alone = figure.gap.strip() in ("(", "[") and lower[figure.end : figure.end + 1] in (")", "]")
    return alone and not figure.whole and bool(last.estimate) and last.unit != "percent" and "mean" in lower


def _follows_its_p(last: Result, ratio: Figure, brackets: Brackets) -> bool:
    """In "(P=.01; HR 0.75)" the p comes first."""
    if last.estimate or not last.p or len(ratio.gap) > 30 or brackets.around(last.start)[1] < ratio.start:
        return False
    last.estimate, last.measure = ratio, ratio.detail
    return True


def _take_percent(last: Result, percent: Figure, between: str, lower: str, brackets: Brackets) -> bool:
    if last.unit or not last.estimate or not last.estimate.whole or last.intervals:
        return False
    opens = brackets.around(last.start)[0]
    beside = _BESIDE.fullmatch(between) and (
        last.total or (opens >= 0 and lower[opens + 1 : last.start].strip(" n=") == "")
    )
    if not beside and not _OPENS_PERCENT.fullmatch(between):
        return False
    if _THEN_RIVAL.match(lower, percent.stop) and not beside:
        return False
    last.count, last.estimate, last.unit, percent.role = last.estimate, percent, "percent", "estimate"
    return True


def _take_count(last: Result, number: Figure, between: str, lower: str, brackets: Brackets) -> bool:
    assert last.estimate
    counted = last.count or last.estimate
    part = counted.unit == "percent" or (
        counted.whole and not counted.unit and float(counted.value) <= float(number.value)
    )
    if part and not last.total and _OUT_OF.fullmatch(between):
        last.total, number.role = number, "total"
        return True
    opens = _OPENS_COUNT.fullmatch(between) if last.unit == "percent" and not last.count else None
    if not opens or not _ENDS_COUNT.match(lower, number.end) or brackets.around(number.start)[0] < 0:
        return False
    last.count = number
    return True


def _share_units(results: list[Result], lower: str) -> None:
    """Neighbours in a list share the unit that one of them prints."""
    joined = [
        (a, b)
        for a, b in pairwise(results)
        if a.estimate and b.estimate and not (a.is_aside or b.is_aside) and JOINED.fullmatch(lower, a.end, b.start)
    ]
    onward = [(b, a) for a, b in joined if not _is_another_kind(a, b, lower)]
    for taker, giver in [*reversed(joined), *onward]:
        if not (taker.unit or taker.total or taker.measure or giver.count or giver.measure):
            taker.unit = giver.unit


def _is_another_kind(first: Result, second: Result, lower: str) -> bool:
    """An unnamed ratio, in "8 v 5 months, 0.6, 0.4 to 0.8", or a count, in "3%, and one died"."""
    if second.intervals:
        return not lower[first.end : second.start].strip(",; ")
    return first.unit == "percent" and lower[second.start].isalpha()


def _share_measure(result: Result, results: list[Result]) -> None:
    """After one named ratio, a bare decimal with an interval is another: "HR 0.7 (0.5-0.9) and 0.8 (0.6-1.1)"."""
    figure = result.estimate
    small = figure and isinstance(figure.value, float) and figure.value < 10 and not figure.whole
    if small and result.intervals and not (result.unit or result.measure):
        named = (other.measure for other in reversed(results) if other.measure not in (None, "difference"))
        result.measure = next(named, None) if result.intervals[0].kind != "range" else None
