"""Finds a quote in its source, forgiving spacing, capitals and look-alike characters but never a digit."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from services.checks.characters import fold

# Spacing goes, except between digits, where it tells "1 2" from "12".
_SPELLED_OUT = {"≥": ">=", "≤": "<=", "±": "+/-", "…": "...", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl"}
_UNIT = re.compile(rf"[{''.join(_SPELLED_OUT)}]|(?<=\d)\s+(?=\d)|[^\s{''.join(_SPELLED_OUT)}]+")
_INSIDE_NUMBER = re.compile(r"(?<=\d)(?=[.·∙⋅]?\d)|(?<=\d[.·∙⋅])(?=\d)")


class Quote(NamedTuple):
    """`text` is always `source[start:end]`."""

    text: str
    start: int
    end: int


class Source:
    """A text to find quotes in. Make it once when there are many quotes."""

    def __init__(self, text: str) -> None:
        self.text = text

    def locate(self, quote: str) -> Quote | None:
        return next(self.occurrences(quote), None)

    def occurrences(self, quote: str) -> Iterator[Quote]:
        """Each place where the quote stands without cutting a number in two: exact ones, or else repaired ones."""
        found = False
        for spans in (self._exact, self._repaired):
            for start, end in spans(quote.strip()):
                if not (_INSIDE_NUMBER.match(self.text, start) or _INSIDE_NUMBER.match(self.text, end)):
                    found = True
                    yield Quote(self.text[start:end], start, end)
            if found:
                return

    def _exact(self, quote: str) -> Iterator[tuple[int, int]]:
        return ((start, start + len(quote)) for start in _starts(quote, self.text))

    def _repaired(self, quote: str) -> Iterator[tuple[int, int]]:
        wanted, squeezed = _Squeezed(quote).text, self._squeezed
        for start in _starts(wanted, squeezed.text):
            yield squeezed.origin(start), squeezed.origin(start + len(wanted) - 1) + 1

    @cached_property
    def _squeezed(self) -> "_Squeezed":
        return _Squeezed(self.text)


def locate_quote(quote: str, source: str) -> Quote | None:
    """The first place where `quote` stands in `source`, in the source's own characters."""
    return Source(source).locate(quote)


class _Squeezed:
    """A text without its spacing and look-alikes, which remembers where each character came from."""

    def __init__(self, text: str) -> None:
        self.matches = list(_UNIT.finditer(fold(text).lower()))
        pieces = [_SPELLED_OUT.get(match[0]) or match[0].strip() or " " for match in self.matches]
        self.starts = [0, *accumulate(map(len, pieces))]
        self.text = "".join(pieces)

    def origin(self, offset: int) -> int:
        index = bisect_right(self.starts, offset) - 1
        match = self.matches[index]
        return min(match.start() + offset - self.starts[index], match.end() - 1)


def _starts(part: str, text: str) -> Iterator[int]:
    start = text.find(part) if part else -1
    while start >= 0:
        yield start
        start = text.find(part, start + 1)
