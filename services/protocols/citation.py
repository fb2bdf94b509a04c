"""Where in a protocol something is said."""

from collections.abc import Iterable
from itertools import groupby

from pydantic import BaseModel


class Citation(BaseModel, defer_build=True):
    section: str
    page: int
    printed_page: str | None
    quote: str

    def __str__(self) -> str:
        return f'{self.section}, {page_name(self.page, self.printed_page)}: "{self.quote}"'


def page_name(number: int, printed: str | None) -> str:
    return f"Page {printed} (PDF page {number})" if printed else f"PDF page {number}"


def page_ranges(numbers: Iterable[int]) -> str:
    pages = sorted(set(numbers))
    runs = ([page for _, page in run] for _, run in groupby(enumerate(pages), lambda pair: pair[1] - pair[0]))
    listed = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"PDF page{'s' * (len(pages) > 1)} {listed}"
