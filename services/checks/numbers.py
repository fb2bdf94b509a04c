"""Numbers as journals print them: 18·9, .03, 1,234, 13 388, 18,9, -0.4, 3 x 10-5, sixty-two."""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from services.checks.characters import fold

_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
WORDS = {word: value for value, word in enumerate(f"{_ONES} seventeen eighteen nineteen".split())}
WORDS |= {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)}

_SMALL = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{'|'.join(list(WORDS)[1:10])})\b)?|{'|'.join(WORDS)})\b"
_HUNDREDS = rf"(?:{_SMALL}(?:[- ]hundred\b(?:,?[- ](?:and[- ])?{_SMALL})?)?)"
_IN_WORDS = rf"{_HUNDREDS}(?:[- ]thousand\b(?:,?[- ](?:and[- ])?{_HUNDREDS})?)?"

_IN_DIGITS = r"""
    (?:(?<![\w%)\]+/-])(?<![\d%]\ )(?<!\+/\ )-|(?<=[\d%]-)-|(?<=[\d%]-\ )-)?  # a minus, but not the dash of a range
    (?: [1-9]\d{0,2}(?:,\d{3}){1,5}(?!\d)(?:\.\d+)?
      | [1-9]\d{0,2}(?:\ \d{3}){1,5}(?![\d%]|\.\d|\ ?mg)
      | (?<!\d,)\d+,\d+(?![.,]?\d)
      | 0\.\ \d+ | \d\d?\.\ \d+(?=[);\]]|-\d) | (?<=[<=>])\.\ \d+              # a stray space after the point
      | \d+(?:\.\d+)?
      | (?<![\w%)\]])\.\d+ )
    (?: e-\d{1,3}\b | \ ?[x*]\ ?10\ *(?:\(-\d{1,3}\)|\^?-\ ?\d{1,3}) )?
"""
_AFTER_LETTER = r"(?<=[^\W\d])|(?<=[^\W\d]-)"
# The lookahead only saves time: no number starts with one of those letters.
_NUMBER = re.compile(
    rf"(?![ a-dg-mp-ru-y])(?:(?=[\d.-])(?P<in_name>{_AFTER_LETTER})?{_IN_DIGITS}|\b{_IN_WORDS})", re.VERBOSE
)
# Digits that end a name (HER2, IL-2) are no number, unless the name is a word that lost its space.
_NO_NAME = re.compile(r"(?:\b(?:hr|or|rr|ci|vs?|to|and|of|was|were|range|grade|months?|mo|nr|ne|reached)|\dx)-?$")
_POWER = re.compile(r"(.*?) ?(?:e|[x*] ?10 *[(^]?)- ?(\d+)\)?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?")


class Number(NamedTuple):
    """`text` is `source[start:end]`. `others` are further fair readings: "12,18" may be 12.18, or 12 and 18."""

    value: float
    text: str
    start: int
    end: int
    others: tuple[float, ...] = ()

    def reads_as(self, value: float) -> bool:
        return value == self.value or value in self.others


def printed_numbers(text: str) -> list[Number]:
    """Every number that the text prints, in digits or in words, in order."""
    return [
        Number(values[0], text[start:end], start, end, values[1:]) for start, end, values in scan(fold(text).lower())
    ]


def scan(plain: str, first: int = 0, last: int = sys.maxsize) -> Iterator[tuple[int, int, tuple[float, ...]]]:
    """The start, end and readings of each number in a folded, lower-case text."""
    for match in _NUMBER.finditer(plain, first, last):
        start, end = match.span()
        in_name = match["in_name"] is not None and match[0][0].isdigit() and "." not in match[0]
        if not in_name or plain.startswith("%", end) or _NO_NAME.search(plain, max(0, start - 8), start):
            yield start, end, _readings(match[0])


def _readings(printed: str) -> tuple[float, ...]:
    """The values that one folded, lower-case number may stand for, the likeliest first."""
    try:
        return (float(printed.replace(". ", ".")),)
    except ValueError:
        pass
    if printed[0].isalpha():
        return (_from_words(printed),)
    if power := _POWER.fullmatch(printed):
        return (float(f"{_readings(power[1])[0]:f}e-{power[2]}"),)
    parts = tuple(float(part) for part in re.split("[, ]", printed))
    if _THOUSANDS.fullmatch(printed):
        return (float(re.sub("[, ]", "", printed)), *(parts if " " in printed else ()))
    return (float(printed.replace(",", ".")), *parts)


def shown(value: float | str) -> str:
    """A value as a message should print it: 12, not 12.0."""
    return value.replace("_", " ") if isinstance(value, str) else f"{value:.12g}"


def _from_words(printed: str) -> float:
    thousands = rest = 0
    for word in re.findall("[a-z]+", printed):
        if word == "thousand":
            thousands, rest = rest * 1000, 0
        else:
            rest = rest * 100 if word == "hundred" else rest + WORDS.get(word, 0)
    return float(thousands + rest)
