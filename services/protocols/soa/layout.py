"""Which rows of a grid are its header, and which columns are labels, visits and notes."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise

from services.protocols.soa.grid import Grid, Region, distinct, written
from services.protocols.soa.words import NOTES, OCCASION, PROCEDURES, SCALE, WINDOW_CAPTION

Row = list[Region]
_SLIVER = 5  # Borders that do not line up leave columns narrower than this.


@dataclass
class Column:
    indexes: list[int]
    left: float
    right: float
    header: list[Region]
    body: list[Region]
    """Those that start in this column."""

    @property
    def heading(self) -> str:
        return " ".join(region.text for region in written(self.header))

    def shared(self, left: float, right: float) -> float:
        """The width that it has in common with a stretch of the page."""
        return min(self.right, right) - max(self.left, left)


@dataclass
class Layout:
    header: list[Row]
    body: list[Row]
    labels: list[Column]
    visits: list[Column]
    notes: list[Column]
    left: float
    width: float


def find_layout(grid: Grid, previous: Layout | None) -> Layout | None:
    """`previous` is that of a schedule that this grid may continue."""
    rows = list(grid.rows)
    # A title or the footnotes may be boxed in with the table.
    while rows and _is_banner(rows[-1]) and any(len(region.text) > 60 or region.label.markers for region in rows[-1]):
        rows.pop()
    if rows and previous and _lacks_header(rows, grid, previous):
        return _inherit(previous, grid.xs, rows)
    banners = next((index for index, row in enumerate(rows) if not _is_banner(row)), 0)
    if depth := _header_depth(rows[banners:]):
        rows = rows[banners:]
    header = rows[:depth]
    repeats = [_texts(row) for row in header if any(_texts(row))]
    body = [row for row in rows[depth:] if _texts(row) not in repeats]
    columns = _columns(grid.xs, header, body)
    if not body or len(columns) < 2:
        return None
    count = next((index for index, column in enumerate(columns) if index and not _is_label(column, body)), len(columns))
    notes = [column for column in columns[count:] if _is_notes(column)]
    visits = [column for column in columns[count:] if column not in notes and not _is_blank(column, header)]
    return Layout(header, body, columns[:count], visits, notes, grid.xs[0], grid.box.width) if visits else None


def _lacks_header(rows: list[Row], grid: Grid, previous: Layout) -> bool:
    """Whether the grid is the previous one going on, with procedures from its first row."""
    if grid.inferred or abs(grid.box.width - previous.width) > _SLIVER:
        return False
    shift = grid.xs[0] - previous.left
    sides = [x + shift for c in previous.labels + previous.visits + previous.notes for x in (c.left, c.right)]
    if sum(any(abs(x - side) < _SLIVER for side in sides) for x in grid.xs) < max(3, 0.9 * len(grid.xs)):
        return False
    first = next((row for row in rows if not _is_banner(row)), rows[0])
    headings = {region.text for row in previous.header for region in written(row)}
    repeats = any(region.text in headings for region in first)
    return not _header_depth([first]) or bool(first[0].text and not repeats and not _is_caption(first[0].text))


def _inherit(previous: Layout, xs: list[float], body: list[Row]) -> Layout:
    shift = xs[0] - previous.left

    def moved(column: Column) -> Column:
        left, right = column.left + shift, column.right + shift
        shares = [min(right, end) - max(left, start) for start, end in pairwise(xs)]
        indexes = [index for index, share in enumerate(shares) if share > min(_SLIVER, max(shares) - 0.1)]
        return Column(indexes, left, right, [], distinct(row[index] for row in body for index in indexes))

    labels, visits, notes = ([*map(moved, group)] for group in (previous.labels, previous.visits, previous.notes))
    return Layout([], body, labels, visits, notes, xs[0], previous.width)


def _texts(row: Row) -> list[str]:
    return [region.text for region in row]


def _is_banner(row: Row) -> bool:
    return len(distinct(row)) == 1


def _header_depth(rows: list[Row]) -> int:
    depth = 0
    for index, row in enumerate(rows):
        above = rows[index - 1] if index else []
        fresh = [region for region in distinct(row) if region is not row[0] and region not in above]
        filled = [region for region in fresh if region.text or region.figure]
        marks = sum(region.marked for region in filled)
        if marks and (marks * 3 > len(filled) or not SCALE.search(row[0].text)):
            break
        hangs_on = any(region in above and region.text for region in row)
        names_columns = any(_names_column(region.text) for region in row) and not _is_banner(row)
        if depth == index or WINDOW_CAPTION.search(row[0].text):  # A row of windows closes the header, however odd.
            if hangs_on or names_columns or (filled and (not index or _is_header_row(row, filled, above))):
                depth = index + 1
            elif not written(row) and index + 1 < len(rows) and _is_caption(rows[index + 1][0].text):
                depth += 1
        if written(row) and not filled and depth <= index:
            break
    return depth


def _is_header_row(row: Row, filled: list[Region], above: Row) -> bool:
    times = {region.text for region in filled if re.search(r"\d", region.text) and len(region.text) < 25}
    if not row[0].text:
        if all(_ends_a_cut_cell(region, above[row.index(region)]) for region in filled):
            return False
        # With several label columns, the first may be empty beside a procedure as well as beside a caption.
        return len(filled) > 1 or filled[0].box.left > row[0].box.right + 1 or _is_caption(filled[0].text)
    # A row of numbers under a numbered header is a procedure with its volumes or time points, unless it is bold.
    may_count = (
        filled[0].bold or sum(bool(re.search(r"\d", region.text)) for region in distinct(above)) < len(times) / 2
    )
    return _is_caption(row[0].text) or (may_count and len(times) > max(2, 0.6 * (len(distinct(row)) - 1)))


def _ends_a_cut_cell(region: Region, above: Region) -> bool:
    """Under a repeated header may come the rest of a note or an entry from the page before."""
    return bool(NOTES.match(above.text) or len(region.text) > 150 or re.fullmatch(r"[a-z]{2}.*\.", region.text))


def _is_caption(text: str) -> bool:
    return _names_column(text) or bool(SCALE.search(text))


def _names_column(text: str) -> bool:
    return bool(re.fullmatch(rf"(?:(?:study|trial|protocol)\s)?(?:{PROCEDURES.pattern})\w*\W*", text, PROCEDURES.flags))


def _columns(xs: list[float], header: list[Row], body: list[Row]) -> list[Column]:
    """A column is as wide as its lowest header cell. Without a header, the row with most cells decides."""
    guides = header or [max(body, key=lambda row: len(distinct(row)), default=[])]
    first_mark = min((row.index(region) for row in body for region in row if region.marked), default=1)

    def identity(index: int) -> object:
        # Label columns often share one header cell.
        under_corner = index < first_mark and all(row[index] is row[0] for row in guides)
        return index if under_corner else [row[index] for row in guides]

    columns: list[Column] = []
    for _, group in groupby(range(len(guides[0])), identity):
        indexes = list(group)
        left, right = xs[indexes[0]], xs[indexes[-1] + 1]
        if right - left >= _SLIVER:
            own = distinct(row[i] for row in body for i in indexes if row[i].box.left > left - _SLIVER)
            columns.append(Column(indexes, left, right, [row[indexes[0]] for row in header], own))
    return columns


def _is_label(column: Column, body: list[Row]) -> bool:
    """For the columns on the left. A visit can have no marks on one page, so its header has a say."""
    if any(region.marked for region in column.body):
        return False
    own = " ".join(region.text for region in written(column.header) if region.box.right < column.right + _SLIVER)
    if any(region.box.left < column.left - _SLIVER for region in column.header[-1:]) or NOTES.match(own):
        return True
    texts = written(region for region in column.body if region.box.right < column.right + _SLIVER)
    if len(texts) > max(2, 0.6 * len(body)) and not re.search(r"screen|baseline|^\W*(?:\w+ )?-?\d", own, re.I):
        return True
    if OCCASION.search(column.heading):
        return False
    return bool(texts) or any(_is_caption(region.text) for region in column.header)


def _is_notes(column: Column) -> bool:
    if any(region.marked and region.box.right < column.right + _SLIVER for region in column.body):
        return False
    if column.heading:
        return any(NOTES.match(region.text) or is_prose(region) for region in column.header)
    return any(len(region.text) > 40 and region.box.right < column.right + _SLIVER for region in column.body)


def is_prose(region: Region) -> bool:
    """Sentences, which no visit has for a name."""
    return len(region.text) > 50 and region.text.endswith(".") and region.box.width > 90


def _is_blank(column: Column, header: list[Row]) -> bool:
    """A spacer, or the place of a visit that was dropped."""
    own = [region for region in column.header if region.box.width < column.right - column.left + _SLIVER]
    return bool(header) and not written(own) and not any(region.letters or region.figure for region in column.body)
