"""Finding and reading every schedule in a protocol."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from services.protocols.pdf.document import Pdf
from services.protocols.pdf.geometry import Box
from services.protocols.pdf.lines import Line
from services.protocols.soa.continuation import Joined, join_tables
from services.protocols.soa.footnotes import footnotes_after, markers_in
from services.protocols.soa.grid import Grid
from services.protocols.soa.layout import Layout, find_layout
from services.protocols.soa.reprints import split_reprints
from services.protocols.soa.ruled import ruled_grids
from services.protocols.soa.schedule import Schedule, Table
from services.protocols.soa.sheet import Sheet, read_sheets
from services.protocols.soa.table import read_table
from services.protocols.soa.titles import find_title, title_text
from services.protocols.soa.transposed import visits_across
from services.protocols.soa.unruled import unruled_grids
from services.protocols.soa.words import OCCASION, TICKS, TITLE, is_mark

# In a page's text a marker is fused to its mark, and a dot that is a bullet has words after it.
_MARKS = re.compile(rf"(?<!\S)\(?(?:X[a-z\d,]{{0,5}}|x[a-z]?|[{TICKS}]\S{{0,3}}|[•·▪×](?=\s*(?:[•·▪×]|$)))(?!\w)", re.M)
_FOOTNOTE_PAGES = 8


def read_schedule(pdf: Pdf) -> Schedule:
    sheets = read_sheets(pdf)
    parts = list(_parts(sheets))
    for part, following in pairwise([*parts, None]):
        if part:
            part.footnotes += footnotes_after(part, _lines_after(part, following, sheets))
    tables, reprints = split_reprints(join_tables(parts), pdf.pages)
    _share_footnotes(tables)
    unread = [sheet.place() for sheet in sheets if _is_unread(sheet, parts)]
    return Schedule(tables=tables, reprints=reprints, unread_pages=unread)


def _parts(sheets: Sequence[Sheet]) -> Iterator[Table]:
    """Each page's share of a schedule. Only the pages whose text hints at one have their geometry read."""
    current: Joined | None = None
    for before, sheet in zip([None, *sheets], sheets, strict=False):
        follows = current is not None and sheet.page.number - current.table.pages[-1] <= 2
        titled = TITLE.search(sheet.page.text) or (before and TITLE.search(before.page.text[-400:]))
        if sheet.page.recognised or not (follows or titled or _has_marks(sheet)):
            continue
        for part in _tables(sheet, follows=follows):
            if current and current.take(part):
                yield part
                continue
            if not part.title and before and not sheet.lines_above(_outline(part)):
                part.title = title_text(find_title(before.lines[-3:]))
            if _is_schedule(part):
                current = Joined(part)
                yield part


def _has_marks(sheet: Sheet) -> bool:
    return len(_MARKS.findall(sheet.page.text)) >= 3


def _is_unread(sheet: Sheet, parts: Sequence[Table]) -> bool:
    """Besides pages with no text: a scan that looks like a schedule, and a picture under a schedule's title."""
    page = sheet.page
    if page.unread or page.recognised:
        return page.unread or _has_marks(sheet) or bool(TITLE.search(page.text))
    if not TITLE.search(page.text) or any(page.number in part.pages for part in parts):
        return False
    large = (box for box in sheet.shapes.pictures if box.width > page.frame.page.width / 2)
    return any(TITLE.search(title_text(find_title(sheet.lines_above(box)))) for box in large)


def _tables(sheet: Sheet, *, follows: bool) -> Iterator[Table]:
    """The page's tables from the top, whether schedules or not. `follows`: a schedule has just been read."""
    found = _read_grids(ruled_grids(sheet), sheet)
    if follows or _has_marks(sheet):
        found += _read_grids(unruled_grids(sheet, [_outline(table) for table, _ in found if table.cells]), sheet)
    top = 0.0
    for table, layout in sorted(found, key=lambda pair: _outline(pair[0]).top):
        table.title = title_text(find_title([line for line in sheet.lines_above(_outline(table)) if line.box.y > top]))
        top = _outline(table).bottom
        yield visits_across(table, layout) if TITLE.search(table.title) or (follows and not table.title) else table


def _read_grids(grids: Iterator[Grid], sheet: Sheet) -> list[tuple[Table, Layout]]:
    return [(read_table(grid, layout, sheet), layout) for grid in grids if (layout := find_layout(grid))]


def _is_schedule(table: Table) -> bool:
    """It takes two of three signs: marks, visits in the header, and a schedule's title."""
    if not table.cells or not any(visit.label for visit in table.visits):
        return False
    marks = sum(is_mark(cell.text) for cell in table.cells)
    marked = marks >= max(3, 0.2 * len(table.cells))
    timed = sum(bool(OCCASION.search(visit.label)) for visit in table.visits) >= max(2, 0.6 * len(table.visits))
    return marked + timed + bool(TITLE.search(table.title)) >= 2


def _lines_after(part: Table, following: Table | None, sheets: Sequence[Sheet]) -> Iterator[tuple[Sheet, list[Line]]]:
    top = _outline(part).bottom
    for sheet in sheets[part.pages[0] - 1 :][:_FOOTNOTE_PAGES]:
        lines = [line for line in sheet.lines if line.box.y > top]
        if following and following.pages[0] == sheet.page.number:
            above = [line for line in lines if line.box.y < _outline(following).top]
            title = find_title(above)
            yield sheet, above[: above.index(title[0])] if title else above
            return
        yield sheet, lines
        top = 0


def _share_footnotes(tables: Sequence[Table]) -> None:
    """Tables that follow one another may have their footnotes printed once, after the last."""
    for later, table in pairwise(reversed(tables)):
        if later.pages[0] - table.pages[-1] <= 1 and not any(footnote.marker for footnote in table.footnotes):
            table.footnotes += [footnote for footnote in later.footnotes if footnote.marker and markers_in(table)]


def _outline(part: Table) -> Box:
    box = part.places[0].box
    assert box is not None
    return box
