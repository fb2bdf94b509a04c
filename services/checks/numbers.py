"""Numbers as journals print them: 18·9, .03, 1,234, 13 388, 18,9, -0.4, 3 x 10-5, sixty-two."""

import re
from typing import NamedTuple

from services.checks.characters import fold
from services.checks.patterns import WordPattern

_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
WORDS = {word: value for value, word in enumerate(f"{_ONES} seventeen eighteen nineteen".split())}
WORDS |= {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)}

_SMALL = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{'|'.join(list(WORDS)[1:10])})\b)?|{'|'.join(WORDS)})\b"
_HUNDREDS = rf"(?:{_SMALL}(?:[- ]hundred\b(?:,?[- ](?:and[- ])?{_SMALL})?)?)"
_IN_WORDS = WordPattern(rf"(?={'|'.join(WORDS)}){_HUNDREDS}(?:[- ]thousand\b(?:,?[- ](?:and[- ])?{_HUNDREDS})?)?")

_IN_DIGITS = r"""
    (?:(?<![\w%)\]+/-])(?<![\d%]\ )(?<!\+/\ )-|(?<=[\d%]-)-|(?<=[\d%]-\ )-  # a minus, but not the dash of a range
      | (?<=95%\ )-(?=[\d.]+\ to)                                           # a level that lost its "CI"
      | (?:(?<=[(\[=:;,])|(?<=[=:;,]\ )|(?<=\bto\ |\bci\ |\bof\ |\bvs\ )|(?<=\bwas\ ))-\ )?
    (?: [1-9]\d{0,2}(?:,\d{3}){1,5}(?!\d)(?:\.\d+)?
      | [1-9]\d{0,2}(?:\ \d{3}){1,5}(?![\d%]|\.\d|\ ?mg)
      | (?<!\d,)\d+,\d+(?![.,]?\d)
      | 0\.\ \d+ | \d\d?\.\ \d+(?=[);\]]|-\d) | (?<=[<=>])\.\ \d+              # a stray space after the point
      | \d+(?:\.\d+)?
      | (?<![\w%)\]])\.\d+ )
    (?: e-\d{1,3}\b | \ ?[x*]\ ?10\ *(?:\(-\d{1,3}\)|\^?-\ ?\d{1,3}) )?
"""
# The first alternative is the usual number, which the second would read more slowly.
_NUMBER = re.compile(
    rf"[^-.0-9]*+(?:(?<=[ (\[=<])(\d++(?:\.\d++)?+)(?![.e]|,\d|\ ?[\dx*])|({_IN_DIGITS})|.|\Z)", re.VERBOSE
)
_AFTER_LETTER = re.compile(r"(?<=[^\W\d])|(?<=[^\W\d]-)")
# Digits that end a name (HER2, IL-2) are no number, unless the name is a word that lost its space.
_NO_NAME = re.compile(r"(?:\b(?:hr|or|rr|ci|vs?|to|and|of|was|were|range|grade|months?|mo|nr|ne|reached)|\dx)-?$")
_POWER = re.compile(r"(.*?) ?(?:e|[x*] ?10 *[(^]?)- ?(\d+)\)?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?")

# A number's start, end and readings.
Span = tuple[int, int, tuple[float, ...]]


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


def scan(plain: str) -> list[Span]:
    """Each number in a folded, lower-case text."""
    found = scan_digits(plain, 0, len(plain))
    if worded := _IN_WORDS.find(plain):
        found += [(start, end, (_from_words(plain[start:end]),)) for start, end, _ in worded]
        found.sort()
    return found


def scan_digits(plain: str, first: int, last: int) -> list[Span]:
    found: list[Span] = []
    for match in _NUMBER.finditer(plain, first, last):
        if group := match.lastindex:
            start, end = match.span(group)
            if group == 1:
                value = float(match[1])
                # After a word, a spaced dash may be a minus: "RD - 0.7".
                dashed = plain[start - 2 : start] == "- " and plain[max(0, start - 4) : start - 3].isalpha()
                found.append((start, end, (value, -value) if dashed else (value,)))
            elif not _ends_a_name(plain, start, end):
                found.append((start, end, _readings(match[2])))
    return found


def _ends_a_name(plain: str, start: int, end: int) -> bool:
    if not _AFTER_LETTER.match(plain, start) or not plain[start].isdigit() or "." in plain[start:end]:
        return False
    return not (plain.startswith("%", end) or _NO_NAME.search(plain, max(0, start - 8), start))


def _readings(printed: str) -> tuple[float, ...]:
    """The values that one folded, lower-case number may stand for, the likeliest first."""
    if printed.startswith("- "):
        # A spaced minus may be only a dash: "95% CI - 0.5 to 0.9".
        size = _readings(printed[2:])[0]
        return -size, size
    try:
        return (float(printed.replace(". ", ".")),)
    except ValueError:
        pass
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
