"""The marks in one row of a schedule."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from services.protocols.pdf.geometry import Box
from services.protocols.pdf.shapes import WHITE
from services.protocols.soa.grid import Region
from services.protocols.soa.layout import Column
from services.protocols.soa.schedule import Cell
from services.protocols.soa.sheet import Sheet
from services.protocols.soa.words import NOTHING

_OPENS = re.compile(r"[←⟵◄]|<[-–—=]{2}|[xX]\s?[-–—]{2}")
_CLOSES = re.compile(r"(?:[→⇒⟶►]|[-–—=]{2}\s?[>xX])$")
_TYPED_ARROW = re.compile(rf"^(?:{_OPENS.pattern})|{_CLOSES.pattern}|[↔⟷]")
_DASHES = re.compile(r"[-–—=─]{3,}")
_UNREADABLE = re.compile(r"[\x00-\x1f\ue000-\uf8ff\ufffd]")


@dataclass
class CellReader:
    sheet: Sheet
    visits: Sequence[Column]
    arrows: Sequence[Box]
    shading_marks: bool
    """The table has no marks but its shading."""
    unsure: Collection[Region]

    def read(self, regions: Sequence[Region], band: Box, procedure: int) -> list[Cell]:
        cells: dict[int, Cell] = {}
        has_arrow = any(_TYPED_ARROW.search(region.text) for region in regions)
        for region in regions:
            for cell in self._printed(region, procedure, has_arrow):
                if same := cells.get(cell.visit):  # The visit's column is divided in this row.
                    same.text = "; ".join(dict.fromkeys([same.text, cell.text]))
                    same.footnotes = list(dict.fromkeys(same.footnotes + cell.footnotes))
                else:
                    cells[cell.visit] = cell
        for arrow in [*filter(band.holds, self.arrows), *_typed_arrows(regions)]:
            self._follow(arrow, band, procedure, cells)
        return [cells[visit] for visit in sorted(cells)]

    def _printed(self, region: Region, procedure: int, has_arrow: bool) -> Iterator[Cell]:
        text, doubt = self._content(region)
        arrow = bool(_TYPED_ARROW.search(text) or (has_arrow and _DASHES.fullmatch(text)))
        if NOTHING.fullmatch(text) and not arrow:
            return
        if arrow and re.search(r"[-–—=─]{3}", text) and not re.search(r"[^\Wx]", text, re.IGNORECASE):
            text = "→"
        box = region.box
        covered = [
            index
            for index, visit in enumerate(self.visits)
            if visit.shared(box.left, box.right) > 0.5 * min(box.width, visit.right - visit.left)
        ]
        for visit in covered:
            yield Cell(
                procedure=procedure,
                visit=visit,
                text=text,
                merged=len(covered) > 1,
                span=(covered[0], covered[-1]) if len(covered) > 1 else None,
                arrow=arrow,
                footnotes=region.label.markers,
                doubt=doubt,
                place=self.sheet.place(box),
            )

    def _content(self, region: Region) -> tuple[str, str | None]:
        """The region's text, and any reason to doubt it."""
        if not region.letters:
            if region.figure:
                return "●", "The mark is a drawing, not text."
            if self.shading_marks and region.shade != WHITE:
                return "■", "Shading is taken as the mark, since the table has no others."
            return "", None
        if _UNREADABLE.search(region.text):
            return _UNREADABLE.sub("?", region.text), "The font does not say which sign this is."
        if re.fullmatch(r"(?!x)[a-z](?:,\s?[a-z])*|[*†‡§]+", region.text):
            return region.text, "This looks like a footnote marker with no mark."
        if not all(region.box.grown(2.5).holds(corner) for line in region.lines for corner in _ends(line.box)):
            return region.text, "The text runs over the cell's border."
        if region in self.unsure:
            return region.text, "The table has no rules to show which rows and visits this covers."
        return region.text, None

    def _follow(self, arrow: Box, band: Box, procedure: int, cells: dict[int, Cell]) -> None:
        """Add the visits that a drawn arrow passes. The mark that it starts from belongs to its span."""
        reached = [
            index
            for index, visit in enumerate(self.visits)
            if visit.shared(arrow.left, arrow.right) > (0 if index in cells else 0.25 * (visit.right - visit.left))
        ]
        for index in reached:
            place = self.sheet.place(band._replace(left=self.visits[index].left, right=self.visits[index].right))
            cell = cells.setdefault(index, Cell(procedure=procedure, visit=index, text="→", place=place))
            cell.arrow = True
            if len(reached) > 1 and not cell.merged:
                cell.merged, cell.span = True, (reached[0], reached[-1])


def _typed_arrows(regions: Sequence[Region]) -> Iterator[Box]:
    """Arrows that are typed in pieces, starting in one cell and ending in another."""
    start = None
    for region in regions:
        opens, closes = _OPENS.match(region.text), _CLOSES.search(region.text)
        if opens and not closes:
            start = region.box
        elif closes and start:
            yield Box.around([start, region.box]).grown(-1)
            start = None


def _ends(box: Box) -> tuple[Box, Box]:
    return box._replace(right=box.left), box._replace(left=box.right)
