"""Numbers as journals print them: 18·9, .03, 1,234, 13 388, 18,9, -0.4, 3 x 10-5, sixty-two."""

import re
from typing import NamedTuple

from services.checks.characters import fold

_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
WORDS = {word: value for value, word in enumerate(f"{_ONES} seventeen eighteen nineteen".split())}
WORDS |= {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)}

_SMALL = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{'|'.join(list(WORDS)[1:10])})\b)?|{'|'.join(WORDS)})\b"
_HUNDREDS = rf"(?:{_SMALL}(?:[- ]hundred\b(?:,?[- ](?:and[- ])?{_SMALL})?)?)"
IN_WORDS = rf"{_HUNDREDS}(?:[- ]thousand\b(?:,?[- ](?:and[- ])?{_HUNDREDS})?)?"

IN_DIGITS = r"""
    (?:(?<![\w%)\]+/-])(?<![\d%]\ )-|(?<=\d-)-)?                # a minus sign, but not the dash of a range
    (?: [1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?
      | [1-9]\d{0,2}(?:\ \d{3})+(?![\d%]|\.\d|\ ?mg)
      | (?<!\d,)\d+,\d+(?![.,]?\d)
      | \d+(?:\.\d+)?
      | (?<![\w%)\]])\.\d+ )
    (?: e-\d{1,3}\b | \ ?[x*]\ ?10\ ?[(^]?-\ ?\d{1,3}(?:(?<=\(-\d)\)|(?<=\(-\d\d)\))? )?
"""
# Digits that end a name (HER2, PD-L1, IL-2) are no number, unless the name is a statistic that lost its space.
_GLUED = r"(?:hr|or|rr|ci|vs|to|and|of|was|p|n|range)\d+[.%]|(?:vs|grade|x)\d"
NAME = rf"(?!{_GLUED})[^\W\d_]+(?:-?\d+(?![.,]?\d|%)[^\W\d_]*)*"

_TOKEN = re.compile(rf"(?P<number>{IN_DIGITS}|{IN_WORDS})|{NAME}|[^\W\d_]+", re.VERBOSE)
_POWER = re.compile(r"(.*?) ?(?:e|[x*] ?10 ?[(^]?)- ?(\d+)\)?")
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
    numbers = []
    for match in _TOKEN.finditer(fold(text).lower()):
        if match.lastgroup:
            value, *others = readings(match[0])
            numbers.append(Number(value, text[match.start() : match.end()], *match.span(), tuple(others)))
    return numbers


def readings(printed: str) -> tuple[float, ...]:
    """The values that one folded, lower-case number may stand for, the likeliest first."""
    try:
        return (float(printed),)
    except ValueError:
        pass
    if printed[0].isalpha():
        return (_from_words(printed),)
    if power := _POWER.fullmatch(printed):
        return (float(f"{readings(power[1])[0]:f}e-{power[2]}"),)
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
