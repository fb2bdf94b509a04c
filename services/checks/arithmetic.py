"""Checks that a fact's numbers agree with one another. Where the text itself prints the clash, it is only noted."""

from collections import defaultdict
from collections.abc import Callable
from itertools import permutations

from services.checks.facts import AdverseEvent, Fact, Measurement, Outcome
from services.checks.naming.endpoint_names import SURVIVAL, endpoint_code
from services.checks.numbers import shown
from services.checks.reading.results import Result
from services.checks.report import FactCheck


def check_sums(fact: Fact, result: Result, check: FactCheck) -> None:
    if isinstance(fact, Outcome) and (clash := _outside_interval(fact)):
        printed = any(
            fact.low in interval.low.values or fact.high in interval.high.values for interval in result.intervals
        )
        _record(check, clash, printed)
    if isinstance(fact, Measurement | AdverseEvent):
        _check_percent(fact, result, check)


def check_grades(events: list[tuple[AdverseEvent, FactCheck, Callable[[], bool]]]) -> None:
    """Severe cases are among those of any grade. The third member asks if the text confirms the event's grade."""
    alike = defaultdict(list)
    for event, check, confirmed in events:
        key = ((event.term or "").lower(), event.arm, event.subgroup, bool(event.serious), bool(event.related))
        alike[key].append((event, check, confirmed))
    for group in alike.values():
        for (part, check, confirmed), (whole, _, _) in permutations(group[:12], 2):
            (low, high), (whole_low, whole_high) = _grades(part), _grades(whole)
            if (
                whole_low <= low
                and high <= whole_high
                and (low, high) != (whole_low, whole_high)
                and _exceeds(part, whole)
            ):
                clash = f"Grade {low}-{high} {part.term} is more frequent than grade {whole_low}-{whole_high}"
                _record(check, f"{clash}, which includes it", confirmed())


def _record(check: FactCheck, clash: str, printed: bool) -> None:
    if printed:
        check.notes.append(f"{clash}, but the text prints it so.")
    else:
        check.problems.append(f"{clash}.")


def _outside_interval(fact: Outcome) -> str | None:
    values = [value for value in (fact.low, fact.value, fact.high) if isinstance(value, float)]
    if values == sorted(values):
        return None
    low, value, high = (shown("?" if each is None else each) for each in (fact.low, fact.value, fact.high))
    return f"The estimate {value} does not lie within its interval, {low} to {high}"


def _check_percent(fact: Measurement | AdverseEvent, result: Result, check: FactCheck) -> None:
    percent = fact.percent if isinstance(fact, AdverseEvent) else fact.value if result.unit == "percent" else None
    n = fact.value if isinstance(fact, Measurement) and fact.statistic == "count" and percent is None else fact.n
    if not isinstance(n, float) or not fact.total:
        return
    if n > fact.total:
        _record(check, f"The count {shown(n)} is above its total, {shown(fact.total)}", bool(result.total))
    elif isinstance(percent, float) and not _is_estimated(fact) and not (result.estimate and result.estimate.sign):
        exact = 100 * n / fact.total
        half_step = 0.5 * 10 ** -len(shown(percent).partition(".")[2])
        if abs(exact - percent) > half_step + 1e-9:
            clash = f"{shown(n)} of {shown(fact.total)} is {exact:.1f}%, not {shown(percent)}%"
            # Within a point it is the authors' rounding, wherever the total is printed.
            _record(check, clash, bool(result.total) or abs(exact - percent) <= 1)


def _is_estimated(fact: Fact) -> bool:
    """A Kaplan-Meier rate is not a count over a total."""
    if not isinstance(fact, Measurement):
        return False
    name = (fact.endpoint or "").lower()
    return endpoint_code(name) in SURVIVAL or "survival" in name or "cumulative" in name


def _grades(event: AdverseEvent) -> tuple[int, int]:
    return event.grade_min or 1, event.grade_max or 5


def _exceeds(part: AdverseEvent, whole: AdverseEvent) -> bool:
    if part.n is not None and whole.n is not None:
        return part.n > whole.n
    return part.percent is not None and whole.percent is not None and part.percent > whole.percent + 0.5
