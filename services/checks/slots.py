"""Holds each key of a fact against a printed result. Every function yields what is wrong, worded for a re-ask."""

import re
from collections.abc import Iterator
from functools import lru_cache

from services.checks.facts import AdverseEvent, Comparison, Fact, Measurement, Outcome, Value
from services.checks.numbers import shown
from services.checks.quotes import Quote
from services.checks.reading import cues
from services.checks.reading.figures import TIME_UNITS, Figure
from services.checks.reading.intervals import Interval
from services.checks.reading.results import RATIOS, Result
from services.checks.reading.sentence import Sentence
from services.checks.reading.text import Text, plain

_ROLES = {
    "low": "the lower bound of an interval",
    "high": "the upper bound of an interval",
    "p": "a p value",
    "level": "a confidence level",
    "total": "a total",
    "spread": "a spread",
    "grade": "a grade",
    "timepoint": "a timepoint",
    "follow_up": "the follow-up time",
    "ratio": "a ratio",
}
_AVERAGE = re.compile(r"\b(mean|median)\b(?! (?:follow|age))")
_MEASURED = re.compile(r" ?(?:[kμn]?g|[cm]m|[md]?l|mmhg|mmol)\b")
_COUNT_UNIT = re.compile(rf"{cues.PEOPLE}|deaths?|n", re.I)


class Quoted:
    """The part of the text that a fact quotes."""

    def __init__(self, quote: Quote, text: Text) -> None:
        self.quote, self.text = quote, text
        self.sentences = text.within(quote.start, quote.end)
        self._figures: dict[Value | str, list[Figure]] = {}
        for sentence in self.sentences:
            start, end = quote.start - sentence.offset, quote.end - sentence.offset
            for figure in sentence.figures:
                if start <= figure.start and figure.end <= end:
                    for value in figure.values:
                        self._figures.setdefault(value, []).append(figure)

    def reads(self, figure: Figure | None, value: Value) -> bool:
        return figure in self._figures.get(value, ())

    def results(self) -> Iterator[Result]:
        return (result for sentence in self.sentences for result in sentence.results)

    def figures(self, value: Value) -> list[Figure]:
        return self._figures.get(value, [])

    def not_printed_as(self, key: str, value: Value) -> str:
        if figures := self.figures(value):
            figure = figures[0]
            role = _ROLES.get(figure.role) or (f"a figure in {figure.unit}" if figure.unit else "another number")
            return f"The quote prints {shown(value)} as {role}, not as this fact's {key}."
        return f"The quote does not print the {key} {shown(value)}. Copy the number as printed, and quote where it is."


def is_count(fact: Measurement) -> bool:
    if fact.unit and unit_of(fact.unit):
        return False
    return fact.statistic == "count" or (
        fact.statistic in (None, "rate") and bool(_COUNT_UNIT.fullmatch(fact.unit or ""))
    )


def count_of(result: Result) -> Figure | None:
    plain_number = result.estimate and not result.estimate.unit and result.estimate.role in ("estimate", "aside")
    return result.count or (result.estimate if plain_number else None)


@lru_cache(maxsize=256)
def unit_of(name: str) -> str | None:
    """percent, months and the like, however a fact spells it."""
    match = cues.UNIT.match(name.lower())
    return match.lastgroup if match and match.lastgroup != "dose" and "/" not in name else None


def limit_problems(fact: Fact, result: Result) -> Iterator[str]:
    """A number printed as "<1%" is not 1%."""
    if not ((figure := result.estimate) and figure.sign):
        return
    key = "percent" if isinstance(fact, AdverseEvent) else "value"
    if figure.sign != plain(fact.get(f"{key}_op") or "").strip() and getattr(fact, key) == figure.value:
        yield f'The text prints {figure.sign}{shown(figure.value)}, a limit: {key}_op must be "{figure.sign}".'


def estimate_problems(fact: Measurement, sentence: Sentence, result: Result) -> Iterator[str]:
    figure = result.estimate
    assert figure and fact.value is not None
    described = figure.role == "timepoint" and cues.is_adjective(sentence.lower, figure.end, figure.stop)
    followed = figure.role == "follow_up" and "follow" not in (fact.endpoint or "").lower()
    # A later ratio often goes unnamed: "(14 vs 9 months; 0.65 [0.45-0.94])".
    ratio = figure.role == "ratio" or (result.measure in RATIOS and not figure.gap.strip(" ;,)]"))
    if described or followed or (ratio and fact.unit and unit_of(fact.unit)):
        role = _ROLES["ratio" if ratio else figure.role]
        yield f"The quote prints {shown(fact.value)} as {role}, not as this fact's value."
    other = {"median": "mean", "mean": "median"}.get(fact.statistic or "")
    if other and str(fact.statistic) not in sentence.lower:
        # The word reaches only as far as the next result of another kind.
        unlike = (r.end for r in sentence.results if r.end <= result.start and r.unit != result.unit)
        if other in _AVERAGE.findall(sentence.lower, max(unlike, default=0), result.start):
            yield f"The text calls {shown(fact.value)} a {other}, not a {fact.statistic}."


def unit_problems(
    key: str, stated: str | None, value: Value, sentence: Sentence, result: Result, text: Text
) -> Iterator[str]:
    if not stated or stated == result.unit:
        return
    unit = unit_of(stated)
    if result.unit and result.unit != "dose":
        # A longer unit may hold the one that was read: "min/week", "% change".
        same = unit == result.unit or result.unit[:3] in stated.lower().replace("%", "percent")
        if not same and (result.unit == "percent" or unit or _COUNT_UNIT.fullmatch(stated)):
            yield f"The text gives {key} {shown(value)} in {result.unit}, not in {stated}."
    elif unit == "percent":
        counted = result.total or (result.estimate and cues.COUNTED.match(sentence.lower, result.estimate.end))
        other_kind = counted or sentence.lower[result.start].isalpha() or _MEASURED.match(sentence.lower, result.end)
        if value != 0 and (other_kind or not re.search("%|per ?cent", sentence.lower)):
            yield f"The text does not give {shown(value)} as a percent."
    elif unit in TIME_UNITS:
        # The number has no unit of its own, as "not reached" has none: it takes that of the times around it.
        near = {other.unit for other in sentence.results if other.unit in TIME_UNITS and not other.is_aside}
        named = unit[:-1] in sentence.lower
        if unit not in near and (near or not named) and (near or unit not in text.result_units) and text.result_units:
            yield f"The text does not give {key} {shown(value)} in {stated}."


def count_problems(n: float | None, total: float | None, result: Result, quoted: Quoted) -> Iterator[str]:
    if n is not None and not quoted.reads(result.count or count_of(result), n) and not (n == 0 and _is_zero(result)):
        # A count may stand apart from its percent, but not where it has a percent of its own.
        holders = [other for other in quoted.results() if quoted.reads(count_of(other), n)]
        if not holders:
            yield quoted.not_printed_as("n", n)
        elif all(other.count and not _repeats(other, result) for other in holders) or (result.count and result.total):
            yield f"The count {shown(n)} belongs to another result in the quote."
    if not result.total:
        yield from total_problems(total, quoted)
    elif total is not None and total not in result.total.values:
        yield f"The text gives this result a total of {shown(result.total.value)}, not {shown(total)}."


def total_problems(total: float | None, quoted: Quoted) -> Iterator[str]:
    """A total that the result does not print may stand anywhere in the text."""
    if total is not None and not quoted.figures(total) and not quoted.text.prints(total):
        yield f"The text does not print the total {shown(total)}. Leave out what would have to be computed."


def interval_problems(fact: Outcome, result: Result, quoted: Quoted) -> Iterator[str]:
    if fact.low is None and fact.high is None:
        return
    bounds = {key: value for key, value in (("low", fact.low), ("high", fact.high)) if value is not None}

    def fits(interval: Interval) -> bool:
        low_fits = fact.low is None or quoted.reads(interval.low, fact.low)
        return low_fits and (fact.high is None or quoted.reads(interval.high, fact.high))

    if own := [interval for interval in result.intervals if fits(interval)]:
        yield from min([list(_kind_problems(fact, interval, quoted.text)) for interval in own], key=len)
    elif missing := [(key, value) for key, value in bounds.items() if not quoted.figures(value)]:
        yield from (quoted.not_printed_as(key, value) for key, value in missing)
    elif not _may_stand_apart(bounds, result, [r for r in quoted.results() if any(map(fits, r.intervals))], quoted):
        yield f"The quote does not print {' to '.join(map(shown, bounds.values()))} as the interval of this result."


def measure_problems(fact: Comparison, result: Result) -> Iterator[str]:
    if fact.value is None or not result.estimate:
        return
    measure, value = (fact.measure or "").upper(), shown(fact.value)
    if measure in RATIOS and result.unit:
        yield f"The text gives {value} in {result.unit}, so it is no {measure}."
    elif result.estimate.role == "ratio" and measure in (*RATIOS, "DIFFERENCE") and measure != result.measure:
        yield f"The text calls {value} {result.measure}, not {fact.measure}."
    elif result.unit and fact.unit and unit_of(fact.unit) not in (None, result.unit):
        yield f"The text gives value {value} in {result.unit}, not in {fact.unit}."


def p_problems(fact: Comparison, result: Result, quoted: Quoted) -> Iterator[str]:
    if fact.p is None:
        return
    holders = [result] if quoted.reads(result.p, fact.p) else [r for r in quoted.results() if quoted.reads(r.p, fact.p)]
    operator = plain(fact.p_op or "").strip()
    if not holders:
        yield quoted.not_printed_as("p", fact.p)
    elif result not in holders and result.p and all(holder.measure for holder in holders):
        yield f"The p value of this result is {shown(result.p.value)}, not {shown(fact.p)}."
    elif operator and operator not in (printed := [holder.p.detail for holder in holders if holder.p]):
        yield f"The text prints p {printed[0]} {shown(fact.p)}, not p {fact.p_op} {shown(fact.p)}."


def _is_zero(result: Result) -> bool:
    return bool(result.estimate and result.estimate.value == 0)


def _repeats(other: Result, result: Result) -> bool:
    """One result may be printed twice, each time with a part of it: "six (30%) responded (30.0%, CI 12-54)"."""
    return bool(other.estimate and result.estimate and other.estimate.value == result.estimate.value)


def _kind_problems(fact: Outcome, interval: Interval, text: Text) -> Iterator[str]:
    kind = (fact.interval or "").lower()
    if interval.kind and kind in ("ci", "range", "iqr") and kind != interval.kind.lower():
        yield f"The text calls this interval {interval.kind}, not {fact.interval}."
    if fact.ci_level is not None and interval.level not in (None, fact.ci_level):
        yield f"The text gives this interval a level of {shown(interval.level or 0)}%, not {shown(fact.ci_level)}%."
    elif fact.ci_level is not None and not interval.level and not text.prints_level(fact.ci_level):
        yield f"The text does not print the confidence level {shown(fact.ci_level)}%."


def _may_stand_apart(bounds: dict[str, Value], result: Result, owners: list[Result], quoted: Quoted) -> bool:
    """Intervals may be printed away from their estimates: "4 and 6 months (95% CI, 2 to 5 and 5 to 8)"."""
    if not owners:
        loose = all(any(f.role in ("estimate", "aside") for f in quoted.figures(value)) for value in bounds.values())
        return loose and not result.intervals
    if any(interval.listed for other in quoted.results() for interval in other.intervals):
        return True
    return not result.intervals and any(_repeats(owner, result) or not _owns(owner, bounds) for owner in owners)


def _owns(owner: Result, bounds: dict[str, Value]) -> bool:
    """Whether the number before an interval is plainly its estimate, as the 5 of "with 5-FU (4 to 7)" is not."""
    estimate = owner.estimate
    if not estimate or owner.is_aside or (estimate.whole and not (estimate.unit or owner.measure)):
        return False
    values = [value for value in (bounds.get("low"), estimate.value, bounds.get("high")) if isinstance(value, float)]
    return values == sorted(values)
