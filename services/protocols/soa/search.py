"""Finding each page's share of a schedule. Only the pages whose text hints at one have their geometry read."""

import re
from collections.abc import Iterable, Iterator, Sequence

from services.protocols.pdf.geometry import Box
from services.protocols.pdf.lines import Line
from services.protocols.soa.continuation import Joined
from services.protocols.soa.grid import Grid
from services.protocols.soa.layout import Layout, find_layout
from services.protocols.soa.ruled import ruled_grids
from services.protocols.soa.schedule import Table
from services.protocols.soa.sheet import Sheet
from services.protocols.soa.table import read_table
from services.protocols.soa.titles import find_title, title_text
from services.protocols.soa.transposed import visits_across
from services.protocols.soa.unruled import unruled_grids
from services.protocols.soa.words import OCCASION, SCALE, TICKS, TITLE, is_mark, key

# In a page's text a marker is fused to its mark, and a sign that is a bullet has words after it.
_MARKS = re.compile(rf"(?<!\S)\(?(?:X[a-z\d,]{{0,5}}(?!\w)|[x×][a-z]?(?![\w-]| \d)|[•·▪{TICKS}](?! ?\S*\w{{3}}))")


def find_parts(sheets: Sequence[Sheet]) -> Iterator[Table]:
    current: Joined | None = None
    last_layout: Layout | None = None
    for before, sheet in zip([None, *sheets], sheets, strict=False):
        follows = current is not None and sheet.page.number - current.table.pages[-1] <= 2
        titled = TITLE.search(sheet.page.text) or (before and TITLE.search(before.page.text[-400:]))
        if sheet.page.recognised or not (follows or titled or _count_marks(sheet) >= 3):
            continue
        for part, layout in _tables(sheet, before, last_layout if follows else None):
            if not (current and current.take(part)):
                if not _is_schedule(part):
                    continue
                current = Joined(part)
            last_layout = layout
            yield part
        if not current or current.table.pages[-1] != sheet.page.number:
            sheet.forget()


def is_unread(sheet: Sheet, read_pages: set[int]) -> bool:
    """Whether the page may hold a schedule that was not read."""
    page = sheet.page
    if page.unread or page.number in read_pages:
        return page.unread
    marks, titled = _count_marks(sheet), bool(TITLE.search(page.text))
    if page.recognised:
        return titled or marks >= 3
    if page.number - 1 in read_pages and (marks >= 8 or (marks and any(map(_has_marks, ruled_grids(sheet))))):
        return True
    if marks >= 8 and titled and any(_heads([line]) for line in sheet.lines):
        return True
    large = [box for box in sheet.shapes.pictures if box.width > page.frame.page.width / 2] if titled else []
    return any(_heads(sheet.lines_above(box)) for box in large)


def outline(part: Table) -> Box:
    box = part.places[0].box
    assert box is not None
    return box


def _has_marks(grid: Grid) -> bool:
    return any(region.marked for region in grid.regions())


def _heads(lines: Sequence[Line]) -> bool:
    """Whether the lines end in a schedule's title."""
    return bool(TITLE.search(title_text(find_title(lines))))


def _count_marks(sheet: Sheet) -> int:
    return len(_MARKS.findall(sheet.page.text))


def _tables(sheet: Sheet, before: Sheet | None, previous: Layout | None) -> Iterator[tuple[Table, Layout]]:
    """The page's tables from the top, whether schedules or not. `previous` is of a schedule that has just been read."""

    def read(grids: Iterable[Grid]) -> list[tuple[Table, Layout]]:
        return [(read_table(grid, layout, sheet), layout) for grid in grids if (layout := find_layout(grid, previous))]

    found = read(ruled_grids(sheet))
    if _count_marks(sheet) >= (2 if previous else 3):
        found += read(unruled_grids(sheet, [outline(table) for table, _ in found if table.cells]))
    top = 0.0
    for table, layout in sorted(found, key=lambda pair: outline(pair[0]).top):
        above = sheet.lines_above(outline(table))
        table.title = title_text(find_title([line for line in above if line.box.y > top]))
        if before and not previous and not above:
            table.title = title_text(find_title(before.lines[-3:]))
        elif before and previous and not TITLE.search(table.title) and key(table.title) in key(before.page.margins):
            table.title = ""  # A page header that only these pages have.
        top = outline(table).bottom
        may_turn = TITLE.search(table.title) or (previous and not table.title)
        yield visits_across(table, layout) if may_turn else table, layout


def _is_schedule(table: Table) -> bool:
    """It takes two of three signs: marks, visits in the header, and a schedule's title."""
    if not table.cells or not any(visit.label for visit in table.visits):
        return False
    marked = sum(is_mark(cell.text) for cell in table.cells) >= max(3, 0.2 * len(table.cells))
    occasions = sum(bool(OCCASION.search(visit.label) or SCALE.search(visit.label)) for visit in table.visits)
    timed = occasions >= max(min(2, len(table.visits)), 0.6 * len(table.visits))
    return marked + timed + bool(TITLE.search(table.title)) >= 2
