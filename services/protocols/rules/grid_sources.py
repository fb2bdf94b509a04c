"""Finds the grid's words in the pages' text, which is a second reading of them, and cites them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from unicodedata import normalize

from services.checks.quotes import Source
from services.protocols.citation import Citation
from services.protocols.outline import Section
from services.protocols.pieces import MOST_WORDS, section_at
from services.protocols.soa.schedule import Table
from services.protocols.text import Text


class GridSources:
    def __init__(self, text: Text, sections: Sequence[Section]) -> None:
        self.text = text
        self._sections = sections
        self._source = cache(lambda page: Source(text.page(page).text))
        self._squeezed = cache(lambda page: re.sub(r"\s", "", normalize("NFKC", text.page(page).text)))

    def cite(self, labels: Iterable[str], page: int) -> Citation | None:
        """The first label that is on the page whole. Failing that, part of one: a wrap or a marker may split it."""
        words = [label.split()[:MOST_WORDS] for label in labels]
        parts = (part for each in words for n in range(len(each) - 1, 0, -1) for part in (each[:n], each[-n:]))
        for quote in (*words, *parts):
            if found := self._source(page).locate(" ".join(quote)):
                return self.citation(page, " ".join(found.text.split()[:MOST_WORDS]), found.start)
        return None

    def citation(self, page: int, quote: str = "", offset: int = 0) -> Citation:
        section = section_at(self._sections, self.text.span(page)[0] + offset)
        return Citation(section=section.cited_as, page=page, printed_page=self.text.page(page).printed, quote=quote)

    def unprinted_numbers(self, labels: Iterable[str], table: Table) -> list[str]:
        """In a page's text a number may be fused to its neighbour or to a marker, so this looks for its digits."""
        numbers = re.findall(r"\d+(?:\.\d+)?", normalize("NFKC", " ".join(labels)))
        return [number for number in numbers if not any(number in self._squeezed(page) for page in table.pages)]
