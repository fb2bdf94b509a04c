"""Holds a table that geometry has read against the picture of its page, by code."""

from collections.abc import Iterator

from PIL.Image import Image
from pydantic import BaseModel

from services.protocols.pdf.document import Pdf
from services.protocols.pdf.geometry import Box
from services.protocols.soa.schedule import Cell, Place, Table
from services.protocols.soa.words import NOTHING
from services.protocols.vision.pictures import ink, upright_lines

_SCALE = 2
# Points inside a cell's border that belong to the border.
_BORDER = 2.5


class Verification(BaseModel):
    """Of one table."""

    cells_compared: int = 0
    columns_compared: int = 0
    # Cells that are empty in the grid and not in the picture, or the reverse. Each has its `doubt`.
    discrepancies: list[Cell] = []
    # The indexes of the visits whose column the picture divides.
    divided_columns: list[int] = []


def verify(pdf: Pdf, table: Table) -> Verification:
    found = Verification()
    for number in table.pages:
        columns, rows = _bands(table, number)
        # A table with its visits down the side has been turned, and its boxes form no such grid.
        if not (columns and rows) or len({round(box.x) for box in columns.values()}) < len(columns):
            continue
        picture = pdf.image(number, 72 * _SCALE).convert("L")
        found.cells_compared += len(columns) * len(rows)
        found.columns_compared += len(columns)
        found.discrepancies += _discrepancies(pdf, number, picture, table, columns, rows)
        body = Box.around(rows.values())._replace(left=0, right=picture.width / _SCALE)
        lines = [x / _SCALE for x in upright_lines(_cut(picture, body), 0.96)] if body.height > 40 else []
        inside = (v for v, box in columns.items() if any(abs(x - box.x) < 0.3 * box.width for x in lines))
        found.divided_columns = sorted({*found.divided_columns, *inside})
    return found


def _bands(table: Table, page: int) -> tuple[dict[int, Box], dict[int, Box]]:
    """A box as wide as each visit on the page, and one as high as each procedure."""
    columns = {i: v.place.box for i, v in enumerate(table.visits) if v.place.page == page and v.place.box}
    rows = {i: p.place.box for i, p in enumerate(table.procedures) if p.place.page == page and p.place.box}
    for cell in table.cells:
        if cell.place.page == page and cell.place.box and not cell.merged:
            columns.setdefault(cell.visit, cell.place.box)
            rows.setdefault(cell.procedure, cell.place.box)
    return columns, rows


def _discrepancies(
    pdf: Pdf, number: int, picture: Image, table: Table, columns: dict[int, Box], rows: dict[int, Box]
) -> Iterator[Cell]:
    cells = {(cell.procedure, cell.visit): cell for cell in table.cells}
    letters = pdf.letters(number)
    for procedure, row in rows.items():
        for visit, column in columns.items():
            box = Box(column.left, row.top, column.right, row.bottom)
            cell = cells.get((procedure, visit))
            is_own_mark = cell and cell.place.page == number and not (cell.merged or cell.arrow or cell.doubt)
            if cell is None and not pdf.page(number).struck and _has_ink(picture, box.grown(-_BORDER)):
                text = "".join(letter.text for letter in letters if box.holds(letter.box))
                if not (text and NOTHING.fullmatch(text.strip())):
                    place = Place(page=number, printed_page=pdf.page(number).printed, box=box)
                    doubt = "The picture shows something in a cell that was read as empty."
                    yield Cell(procedure=procedure, visit=visit, text="", doubt=doubt, place=place)
            elif cell and is_own_mark and not _has_ink(picture, (cell.place.box or box).grown(-1)):
                yield cell.model_copy(update={"doubt": "The mark is in the text, but cannot be seen."})


def _has_ink(picture: Image, box: Box) -> bool:
    """Something that stands out from the ground, and is thicker than a line."""
    if min(box.width, box.height) < 2:
        return False
    inside = _cut(picture, box)
    shades = inside.tobytes()
    if max(shades) - min(shades) < 80:
        return False
    left, top, right, bottom = ink(inside).getbbox() or (0, 0, 0, 0)
    return min(right - left, bottom - top) > 2 * _SCALE


def _cut(picture: Image, box: Box) -> Image:
    left, top, right, bottom = (round(side * _SCALE) for side in box)
    return picture.crop((left, top, right, bottom))
