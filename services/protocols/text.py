"""A protocol's text as one string that knows its pages."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

# Headers and footers come before or after the body in a page's text, within this many lines.
_EDGE = 10


@dataclass(frozen=True)
class PageText:
    number: int
    printed: str | None
    text: str
    pictured: bool = False
    """The text is a model's reading of a picture, so it is no independent check of a quote."""


class Text:
    def __init__(self, pages: Sequence[PageText]) -> None:
        self.pages = pages
        self.whole = "".join(f"{page.text}\n" for page in pages)
        self._starts = [0, *accumulate(len(page.text) + 1 for page in pages)]

    def page(self, number: int) -> PageText:
        return self.pages[number - 1]

    def page_at(self, offset: int) -> PageText:
        return self.page(min(bisect_right(self._starts, offset), len(self.pages)))

    def span(self, first: int, last: int | None = None) -> tuple[int, int]:
        """Where these pages start and end."""
        return self._starts[first - 1], self._starts[min(last or first, len(self.pages))]

    def by_page(self, start: int, end: int) -> Iterator[tuple[PageText, int, int]]:
        """A stretch, cut at the page breaks."""
        for number in range(self.page_at(start).number, self.page_at(max(start, end - 1)).number + 1):
            first, last = self.span(number)
            yield self.page(number), max(start, first), min(end, last)


def without_running_lines(pages: Sequence[str]) -> tuple[list[str], list[str]]:
    """Each page's body, so that a sentence reads on over a page break, and the header and footer, once."""
    lines = [[line.strip() for line in page.splitlines() if line.strip()] for page in pages]
    counts = Counter(shape for page in lines for shape in {*map(_shape, page[:_EDGE] + page[-_EDGE:])})
    running = {shape for shape, count in counts.items() if count >= max(3, 0.4 * len(pages))}
    examples: dict[str, str] = {}
    for page in lines:
        left = set(running)
        for end in (0, -1):
            while page and (shape := _shape(page[end])) in left:
                left.remove(shape)
                examples.setdefault(shape, page.pop(end))
    return ["\n".join(page) for page in lines], list(examples.values())


def _shape(line: str) -> str:
    return re.sub(r"\d+", "0", "".join(line.split()))
