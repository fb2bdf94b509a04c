"""All that the steps have learnt of one protocol so far. What a step has not yet written is simply absent."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, cast

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.protocol import Protocol, ProtocolPage
from services.checks.quotes import locate_quote
from services.protocols.citation import Citation
from services.protocols.golden.comparison import Match
from services.protocols.golden.golden_set import GoldenRule
from services.protocols.ontology import Ontology
from services.protocols.outline import Section, find_sections
from services.protocols.pieces import REACH, Piece, pieces_of
from services.protocols.rules.assembly import Assembly
from services.protocols.soa.continuation import join_tables, without_repeats
from services.protocols.soa.reprints import split_reprints
from services.protocols.soa.schedule import Cell, Footnote, Place, Schedule, Table
from services.protocols.standing import standing
from services.protocols.text import PageText, Text
from services.protocols.vision.answers import CropReading, PageReading
from services.protocols.vision.tables import Disagreement, Pictured, settle
from services.protocols.vision.verification import Verification

# How many pages after a table its footnotes may stand.
_FOOTNOTE_PAGES = 3


class Dossier:
    def __init__(self, session: Session, protocol: Protocol) -> None:
        self.protocol = protocol
        self.unfinished, self.data = standing(session, protocol)
        pages = select(ProtocolPage).where(ProtocolPage.protocol_id == protocol.id).order_by(ProtocolPage.number)
        self._pages = [PageText(page.number, page.printed, page.text) for page in session.scalars(pages)]
        # The schedule as geometry has read it.
        self.drawn = Schedule.model_validate(self.data.get("schedule", {"tables": []}))
        self.verifications = [Verification.model_validate(each) for each in self.data.get("table_verification", ())]

    @cached_property
    def doubts(self) -> list[list[Cell]]:
        """For each drawn table."""
        return [
            [*(cell for cell in table.cells if cell.doubt), *verification.discrepancies]
            for table, verification in zip(self.drawn.tables, self.verifications, strict=True)
        ]

    @cached_property
    def readings(self) -> dict[int, PageReading]:
        stored = self.data.get("page_readings", {})
        return {int(number): PageReading.model_validate(stored[number]) for number in sorted(stored, key=int)}

    @cached_property
    def unread_pages(self) -> list[Place]:
        return [place for place in self.drawn.unread_pages if not self._is_legible(place.page)]

    @cached_property
    def text(self) -> Text:
        pictured = {place.page for place in self.drawn.unread_pages if self._is_legible(place.page)}
        return Text([self._as_read(page) if page.number in pictured else page for page in self._pages])

    @cached_property
    def outline(self) -> list[Section]:
        return find_sections(self.text)

    @cached_property
    def sections(self) -> list[Section]:
        mapped = self.data.get("manifest", {}).get("sections")
        return [Section.model_validate(section) for section in mapped] if mapped else self.outline

    def pieces(self, category: str) -> list[Piece]:
        """The text that is mapped to a category, less what is mostly a schedule or a reprint of one."""
        tables = [*self.schedule.reprints, *(self.schedule.tables if category == "SOA" else ())]
        left_out = {place.page for table in tables for place in (*table.places, *(f.place for f in table.footnotes))}

        def is_wanted(section: Section) -> bool:
            pages = self.text.by_page(section.start, section.end)
            lost = sum(end - start for page, start, end in pages if page.number in left_out)
            return category in section.categories and lost < 0.8 * (section.end - section.start)

        return pieces_of(self.text, filter(is_wanted, self.sections))

    @cached_property
    def whole(self) -> Piece:
        return Piece(self.text, self.sections)

    def around(self, citations: Iterable[Citation]) -> Piece:
        """The text that is within reach of some quotes."""
        spans = []
        for citation in citations:
            start, end = self.text.span(citation.page)
            found = locate_quote(citation.quote, self.text.whole[start:end])
            spans.append((start + found.start - REACH, start + found.end + REACH) if found else (start, end))
        return self.whole.within(spans)

    @cached_property
    def assembly(self) -> Assembly:
        return Assembly(self)

    @cached_property
    def golden_set(self) -> list[GoldenRule]:
        return [GoldenRule.model_validate(rule) for rule in self.protocol.golden_set or ()]

    @cached_property
    def identical_rules(self) -> dict[int, str]:
        """For each golden rule that one of ours repeats word for word, the ID of ours. No model is needed for them."""
        ours = {" ".join(rule.text.split()): rule.id for rule in self.assembly.rules}
        return {index: ours[rule.text] for index, rule in enumerate(self.golden_set) if rule.text in ours}

    @cached_property
    def golden_matches(self) -> list[Match]:
        same = [
            Match(golden=index, extracted=[id], verdict="EQUIVALENT", reason="The wording is the same.")
            for index, id in self.identical_rules.items()
        ]
        return sorted([*same, *map(Match.model_validate, self.data["golden_matches"])], key=lambda match: match.golden)

    @property
    def schedule(self) -> Schedule:
        return self._settled[0]

    @property
    def disagreements(self) -> list[Disagreement]:
        return self._settled[1]

    @cached_property
    def ontology(self) -> Ontology:
        return Ontology(self.schedule.tables)

    @cached_property
    def _settled(self) -> tuple[Schedule, list[Disagreement]]:
        parts = [
            Pictured(grid, self._crops(number, index), self._place(number))
            for number, reading in self.readings.items()
            for index, grid in enumerate(reading.schedules)
        ]
        tables = [table.model_copy(deep=True) for table in self.drawn.tables]
        doubted = ((table, cell) for table, cells in zip(tables, self.doubts, strict=True) for cell in cells)
        disagreements = list(filter(None, [settle(table, cell, parts) for table, cell in doubted]))

        scanned = [part for part in parts if self.text.page(part.place.page).pictured]
        disagreements += [each for part in scanned for each in part.disagreements()]
        tables += [table for table in join_tables(part.table() for part in scanned) if table.cells]
        tables.sort(key=lambda table: table.pages[0])
        self._add_scanned_footnotes(tables)
        tables, reprints = split_reprints(tables, cast(Any, self.text.pages))
        read = {"tables": tables, "reprints": [*self.drawn.reprints, *reprints], "unread_pages": self.unread_pages}
        return self.drawn.model_copy(update=read), disagreements

    def _add_scanned_footnotes(self, tables: list[Table]) -> None:
        for page in (page.number for page in self.text.pages if page.pictured):
            before = [table for table in tables if table.pages[0] <= page <= table.pages[-1] + _FOOTNOTE_PAGES]
            for table in before[-1:]:
                notes = (Footnote(**dict(note), place=self._place(page)) for note in self.readings[page].footnotes)
                table.footnotes = without_repeats([*table.footnotes, *notes])

    def _crops(self, page: int, index: int) -> dict[str, CropReading]:
        crops = (crop for crop in self.data.get("crop_readings", ()) if (crop["page"], crop["table"]) == (page, index))
        return {crop["view"]: CropReading.model_validate(crop["reading"]) for crop in crops}

    def _place(self, page: int) -> Place:
        return Place(page=page, printed_page=self.text.page(page).printed)

    def _is_legible(self, page: int) -> bool:
        return page in self.readings and self.readings[page].legible

    def _as_read(self, page: PageText) -> PageText:
        reading = self.readings[page.number]
        lines = [reading.text]
        for grid in reading.schedules:
            lines += [grid.title, *grid.captions, *(" ".join(column.header) for column in grid.columns)]
            lines += [" ".join([row.name, *(e.text for e in row.entries), row.note or ""]) for row in grid.rows]
        lines += [f"{note.marker} {note.text}" for note in reading.footnotes]
        text = "\n".join(filter(None, (line.strip() for line in "\n".join(lines).splitlines())))
        return PageText(page.number, page.printed or reading.printed_page, text, pictured=True)
