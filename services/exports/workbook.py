"""Excel workbooks: a blue, frozen header row with filters, and wrapped text that is never a formula."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO, NamedTuple

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from services.errors import PipelineError

MOST_ROWS = 1_048_575
MOST_CHARACTERS = 32_767
_CUT = " [cut here: an Excel cell holds no more]"
# In points.
_LINE, _TALLEST = 15, 409
_BLUE = "1F4E79"
_WRAPPED = Alignment(wrap_text=True, vertical="top")


class Shaded(NamedTuple):
    """A row on a coloured ground, such as "FFF2CC"."""

    values: Sequence[object]
    colour: str


@dataclass(frozen=True)
class Sheet:
    name: str
    # Each column's heading, and its width in characters.
    columns: Mapping[str, int]
    rows: Iterable[Sequence[object] | Shaded]


def write_workbook(file: BinaryIO, sheets: Iterable[Sheet], title: str = "") -> None:
    """Rows are streamed, so there may be many. `title` heads each printed page."""
    workbook = Workbook(write_only=True)
    workbook.properties.title, workbook.properties.creator = _plain(title), "pipeline"
    for sheet in sheets:
        page = workbook.create_sheet(sheet.name)
        _lay_out(page, sheet, title)
        header = [_cell(page, heading, _BLUE) for heading in sheet.columns]
        for cell in header:
            cell.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
        _append(page, 1, header, sheet)
        count = 0
        for count, row in enumerate(sheet.rows, 1):
            if count > MOST_ROWS:
                raise PipelineError(f"{sheet.name} has more rows than Excel allows ({MOST_ROWS:,}). Export it as CSV.")
            values, colour = row if isinstance(row, Shaded) else (row, None)
            _append(page, count + 1, [_cell(page, value, colour) for value in values], sheet)
        page.auto_filter.ref = f"A1:{get_column_letter(len(sheet.columns))}{count + 1}"
    workbook.save(file)


def _lay_out(page: Any, sheet: Sheet, title: str) -> None:
    for number, width in enumerate(sheet.columns.values(), 1):
        page.column_dimensions[get_column_letter(number)].width = width
    page.freeze_panes = "A2"
    page.print_title_rows, page.print_options.gridLines = "1:1", True
    page.page_setup.orientation, page.page_setup.fitToHeight = "landscape", 0
    page.page_margins.left = page.page_margins.right = 0.3
    page.sheet_properties.pageSetUpPr.fitToPage = True
    # In a page header "&" starts a code, and the whole may have 255 characters.
    page.oddHeader.center.text = _plain(title)[:120].replace("&", "&&")
    page.oddFooter.center.text = "&A, page &P of &N"


def _append(page: Any, number: int, cells: Sequence[Cell], sheet: Sheet) -> None:
    """Excel would fit the row's height to its text by itself, but LibreOffice does not."""
    texts = ((cell.value, width) for cell, width in zip(cells, sheet.columns.values(), strict=False))
    lines = max((_lines(text, width) for text, width in texts if isinstance(text, str)), default=1)
    page.row_dimensions[number].height = min(_LINE * lines + 2, _TALLEST)
    page.append(cells)
    del page.row_dimensions[number]


def _lines(text: str, width: int) -> int:
    return sum(math.ceil(len(line) / (width - 1)) or 1 for line in text.split("\n"))


def _cell(page: Any, value: Any, colour: str | None) -> Cell:
    if isinstance(value, list):
        value = "; ".join(map(str, value))
    cell: Cell = WriteOnlyCell(page, _plain(value) if isinstance(value, str) else value)
    if isinstance(value, str):
        # openpyxl would store "=..." as a formula and "#N/A" as an error.
        cell.data_type = "s"
    cell.alignment = _WRAPPED
    if colour:
        cell.fill = PatternFill("solid", start_color=colour)
    return cell


def _plain(text: str) -> str:
    text = ILLEGAL_CHARACTERS_RE.sub(" ", text).replace("\ufffe", " ").replace("\uffff", " ")
    return text if len(text) <= MOST_CHARACTERS else text[: MOST_CHARACTERS - len(_CUT)] + _CUT
