"""The stretches of text that one question shows, and the citing of quotes from them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property

from services.checks.quotes import Source
from services.protocols.citation import Citation
from services.protocols.outline import Section
from services.protocols.text import Text

MOST_WORDS = 30
# Sections are packed up to the first size. One section is split only past the second.
PIECE, LONGEST_SECTION = 14_000, 28_000
# How far from its quote a rule's numbers may stand, within the section.
REACH = 2_500
# A page or a footnote is shown after its label in square brackets, which a quote may take along.
_OUR_LABEL = re.compile(r"^(?:\[[^\]]{1,25}\]\s+)+")


def section_at(sections: Sequence[Section], offset: int) -> Section:
    return sections[max(0, bisect_right(sections, offset, key=lambda section: section.start) - 1)]


class Piece:
    def __init__(self, text: Text, sections: Sequence[Section]) -> None:
        self.text = text
        self.sections = sections

    @cached_property
    def shown(self) -> str:
        lines = []
        for section in self.sections:
            lines.append(f"\n## {section.title}{' (continued)' * (section.part > 1)}")
            for page, start, end in self.text.by_page(section.start, section.end):
                lines += [f"[page {page.number}]", self.text.whole[start:end].strip()]
        return "\n".join(lines).strip()

    def cite(self, quote: str, page: int) -> tuple[Citation, str] | None:
        """Where the quote stands, and the text around it. `page` only chooses among several places."""
        quote = _OUR_LABEL.sub("", quote)
        places = [
            (section, section.start + found.start, section.start + found.end)
            for section, source in zip(self.sections, self._sources, strict=True)
            for found in source.occurrences(quote)
        ]
        if not places:
            return None
        section, start, end = min(places, key=lambda place: abs(self.text.page_at(place[1]).number - page))
        around = self.text.whole[max(section.start, start - REACH) : min(section.end, end + REACH)]
        cited, start, end = max(self.text.by_page(start, end), key=lambda part: part[2] - part[1])
        words = " ".join(re.findall(r"\S+", self.text.whole[start:end])[:MOST_WORDS])
        citation = Citation(section=section.cited_as, page=cited.number, printed_page=cited.printed, quote=words)
        return citation, f"{section.title}\n{around}"

    def within(self, spans: Iterable[tuple[int, int]]) -> "Piece":
        """The whole lines of this piece that the spans touch."""
        merged: list[list[int]] = []
        for start, end in sorted(spans):
            start = self.text.whole.rfind("\n", 0, max(start, 0)) + 1
            end = self.text.whole.find("\n", end) + 1 or len(self.text.whole)
            if merged and start <= merged[-1][1]:
                merged[-1][1] = max(end, merged[-1][1])
            else:
                merged.append([start, end])
        cut = (
            section.model_copy(update={"start": max(start, section.start), "end": min(end, section.end)})
            for start, end in merged
            for section in self.sections
        )
        return Piece(self.text, [section for section in cut if section.start < section.end])

    @cached_property
    def _sources(self) -> list[Source]:
        return [Source(self.text.whole[section.start : section.end]) for section in self.sections]


def pieces_of(text: Text, sections: Iterable[Section]) -> list[Piece]:
    packed: list[list[Section]] = []
    for section in rejoined(sections):
        if not packed or sum(each.end - each.start for each in (*packed[-1], section)) > PIECE:
            packed.append([])
        packed[-1].append(section)
    return [Piece(text, sections) for sections in packed]


def rejoined(parts: Iterable[Section]) -> list[Section]:
    """A list of criteria or a table of doses is best read whole."""
    sections: list[Section] = []
    for part in parts:
        last = sections[-1] if sections else None
        if last and part.part > 1 and part.start == last.end and part.end - last.start <= LONGEST_SECTION:
            last.end = part.end
        else:
            sections.append(part.model_copy())
    return sections
