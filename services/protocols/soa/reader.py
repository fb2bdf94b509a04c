"""Reading every schedule in a protocol."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from services.protocols.pdf.document import Pdf
from services.protocols.pdf.lines import Line
from services.protocols.soa.continuation import join_tables
from services.protocols.soa.footnotes import footnotes_after, markers_in
from services.protocols.soa.reprints import split_reprints
from services.protocols.soa.schedule import Schedule, Table
from services.protocols.soa.search import find_parts, is_unread, outline
from services.protocols.soa.sheet import Sheet, read_sheets
from services.protocols.soa.titles import find_title

_FOOTNOTE_PAGES = 8


def read_schedule(pdf: Pdf) -> Schedule:
    sheets = read_sheets(pdf)
    parts = list(find_parts(sheets))
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        part.footnotes += footnotes_after(part, _lines_after(part, following, sheets))
    tables, reprints = split_reprints(join_tables(parts), pdf.pages)
    _share_footnotes(tables)
    read_pages = {part.pages[0] for part in parts}
    unread = [sheet.place() for sheet in sheets if is_unread(sheet, read_pages)]
    struck = [sheet.place() for sheet in sheets if sheet.page.struck]
    return Schedule(tables=tables, reprints=reprints, unread_pages=unread, struck_pages=struck)


def _lines_after(part: Table, following: Table | None, sheets: Sequence[Sheet]) -> Iterator[tuple[Sheet, list[Line]]]:
    top = outline(part).bottom
    for sheet in sheets[part.pages[0] - 1 :][:_FOOTNOTE_PAGES]:
        lines = [line for line in sheet.lines if line.box.y > top]
        if following and following.pages[0] == sheet.page.number:
            above = [line for line in lines if line.box.y < outline(following).top]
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
