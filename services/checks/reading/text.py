"""A source, cut into sentences that are read only when asked for."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from services.checks.characters import fold
from services.checks.numbers import scan, scan_digits, shown
from services.checks.reading.abbreviations import Abbreviation, defined_abbreviations
from services.checks.reading.figures import TIME_UNITS
from services.checks.reading.sentence import Sentence

# Work within a sentence grows faster than its length, so an endless one is cut.
LONGEST_SENTENCE = 2000
_SHORT_TEXT = 10_000

_MARKUP = re.compile(
    r"</?(?:[ibup]|su[bp]|em|strong|h\d|br)/?>|&[lg]t;|< ?(?:or|/)? ?=|> ?(?:or|/)? ?=|= ?(?:or ?)?[<>]|\+/-|-/\+|\t|\r"
)
_SIGNS = {"&lt;": "<", "&gt;": ">", "+/-": "±", "-/+": "±"}
_BREAK = re.compile(
    r"""[.?!\n](?: (?<=\n)\s*(?=[A-Z])
        | (?=\s)(?<!\n)(?<!\bvs\.)(?<!\bv\.)(?<!\bal\.)(?<!\b[ie]\.[egv]\.)(?<!\b[Nn]o\.)\s+(?=\w))""",
    re.VERBOSE,
)
_LEVEL = re.compile(r"[5-9]\d(?:\.\d+)?(?= ?(?:%|per ?cent|ci))")
_LOWER_CASE_WORD = re.compile(r"[a-z]+\b(?!-[A-Z])")


class Text:
    def __init__(self, source: str) -> None:
        self.source = source
        self.cased = plain(source)
        self.lower = self.cased.lower()
        starts = list(_sentence_starts(self.cased))
        self.sentences = [
            Sentence(self.cased[start:end], start, index)
            for index, (start, end) in enumerate(zip(starts, [*starts[1:], len(source)], strict=True))
        ]
        self._starts = starts

    def within(self, start: int, end: int) -> list[Sentence]:
        """The sentences that a span of the source touches."""
        return self.sentences[bisect_right(self._starts, start) - 1 : bisect_right(self._starts, end - 1)]

    def prints(self, value: float) -> bool:
        return next(self.ends_of(value), None) is not None

    def ends_of(self, value: float) -> Iterator[int]:
        """Where each printing of a number ends; some may come twice."""
        # Most are plain digits, and finding those spares reading every number of the text.
        at, digits = -1, shown(value)
        while (at := self.lower.find(digits, at + 1, _SHORT_TEXT)) >= 0:
            if self.lower[at - 1 : at].isdigit():
                continue
            around = scan_digits(self.lower, max(0, at - 12), at + 30)
            yield from (end for start, end, values in around if start == at and value in values)
        yield from self._ends.get(value, ())

    def prints_level(self, level: float) -> bool:
        return level in self._levels

    @cached_property
    def abbreviations(self) -> dict[str, list[Abbreviation]]:
        return defined_abbreviations(self.cased)

    @cached_property
    def result_units(self) -> set[str | None]:
        """The units of time that the text's results are given in."""
        results = (result for sentence in self.sentences for result in sentence.results if not result.is_aside)
        return {result.unit for result in results if result.unit in TIME_UNITS}

    @cached_property
    def _levels(self) -> set[float]:
        return {float(level) for level in _LEVEL.findall(self.lower)}

    @cached_property
    def _ends(self) -> dict[float, list[int]]:
        found = defaultdict(list)
        for _, end, values in scan(self.lower):
            for value in values:
                found[value].append(end)
        return found


def plain(text: str) -> str:
    """The folded text with its markup blanked and its signs as one character each. Offsets stay as they were."""
    return _MARKUP.sub(_sign, fold(text))


def _sign(match: re.Match[str]) -> str:
    found = match[0]
    sign = _SIGNS.get(found) or ("" if "=" not in found else "≤" if "<" in found else "≥")
    # "P = <0.001" means "less than".
    return (found[-1] if found[0] == "=" and "or" not in found else sign).rjust(len(found))


def _sentence_starts(text: str) -> Iterator[int]:
    start = 0
    yield start
    for end in [*(match.end() for match in _BREAK.finditer(text)), len(text)]:
        while end - start > LONGEST_SENTENCE:
            limit = start + LONGEST_SENTENCE
            start = max(text.rfind("; ", start, limit), text.rfind(", ", start, limit)) + 1 or limit
            yield start
        if end < len(text) and not _LOWER_CASE_WORD.match(text, end) and not _in_brackets(text, start, end):
            start = end
            yield start


def _in_brackets(text: str, start: int, at: int) -> bool:
    if text.rfind("(", start, at) <= text.rfind(")", start, at):
        return False
    closes = text.find(")", at, at + 100)
    return closes >= 0 and text.find("(", at, closes) < 0
