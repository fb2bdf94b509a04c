"""Finds the printed result that a fact reports: each of its numbers must be in the quote, in that very role."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from services.checks import slots
from services.checks.facts import AdverseEvent, Comparison, Fact, Measurement, Value
from services.checks.quotes import Quote
from services.checks.reading.figures import Figure
from services.checks.reading.results import Result
from services.checks.reading.sentence import Sentence
from services.checks.slots import Quoted

_IN_WORDS = {
    0.0: re.compile(r"\b(?:not|neither|nor|never|without|absen\w+)\b", re.I),
    1.0: re.compile(r"\b(?:an?|another|single|only) (?:\w+ )?(?:patient|case|death|event|participant|woman)\b", re.I),
    2.0: re.compile(r"\bboth (?:patients|cases|deaths)\b", re.I),
}


class Spot(NamedTuple):
    sentence: Sentence
    result: Result


def place(fact: Fact, quoted: Quoted) -> tuple[list[Spot], list[str]]:
    """Every result in the quote that the fact's numbers fit or, when there is none, what is wrong."""
    key, value = main_number(fact)
    if value is None:
        return [], ["The fact holds no number. Give the number that the text prints, or leave the fact out."]
    tried = [(spot, list(_problems(fact, spot, quoted))) for spot in _holders(fact, key, value, quoted)]
    if fitting := [spot for spot, problems in tried if not problems]:
        return fitting, []
    if tried:
        return [], min((problems for _, problems in tried), key=len)
    if _said_in_words(fact, key, value, quoted.quote):
        return [], list(slots.total_problems(fact.get("total"), quoted))
    return [], [quoted.not_printed_as(key, value)]


def main_number(fact: Fact) -> tuple[str, Value | None]:
    stated = vars(fact)
    for key in ("percent", "value", "n", "low", "high", "p"):
        if (value := stated.get(key)) is not None:
            return key, value
    return "value", None


def _holders(fact: Fact, key: str, value: Value, quoted: Quoted) -> Iterator[Spot]:
    figures = quoted.figures(value)
    role = "n" if isinstance(fact, Measurement) and key == "value" and slots.is_count(fact) else key
    for sentence in quoted.sentences:
        for result in sentence.results:
            if _fills(role, result, figures):
                yield Spot(sentence, result)


def _fills(key: str, result: Result, figures: list[Figure]) -> bool:
    """Whether one of the figures stands in the result where a fact's key would."""
    if key == "p":
        return result.p in figures
    if key == "n":
        return slots.count_of(result) in figures
    if key in ("low", "high") and result.intervals:
        return any(getattr(interval, key) in figures for interval in result.intervals)
    return result.estimate in figures


def _problems(fact: Fact, spot: Spot, quoted: Quoted) -> Iterator[str]:
    sentence, result = spot
    yield from slots.limit_problems(fact, result)
    if isinstance(fact, AdverseEvent):
        if fact.percent is not None:
            yield from slots.unit_problems("percent", "percent", fact.percent, sentence, result, quoted.text)
        yield from slots.count_problems(fact.n if fact.percent is not None else None, fact.total, result, quoted)
    elif isinstance(fact, Measurement):
        if fact.value is not None and not slots.is_count(fact):
            yield from slots.estimate_problems(fact, sentence, result)
            yield from slots.unit_problems("value", fact.unit, fact.value, sentence, result, quoted.text)
        yield from slots.count_problems(fact.n, fact.total, result, quoted)
        yield from slots.interval_problems(fact, result, quoted)
    elif isinstance(fact, Comparison):
        yield from slots.measure_problems(fact, result)
        yield from slots.interval_problems(fact, result, quoted)
        yield from slots.p_problems(fact, result, quoted)


def _said_in_words(fact: Fact, key: str, value: Value, quote: Quote) -> bool:
    """A count may be told without a number: "was not seen", "a single patient"."""
    counts = key == "n" or value == 0 or (isinstance(fact, Measurement) and slots.is_count(fact))
    alone = all(fact.get(other) in (None, value) for other in ("n", "low", "high", "p"))
    pattern = _IN_WORDS.get(value) if isinstance(value, float) else None
    return counts and alone and not isinstance(fact, Comparison) and bool(pattern and pattern.search(quote.text))
