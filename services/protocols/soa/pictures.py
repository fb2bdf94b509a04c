"""Pictures of the schedule's pages with what was read drawn on them, for checking by eye."""

from collections.abc import Iterator

from PIL import Image, ImageDraw

from services.protocols.pdf.document import Pdf
from services.protocols.soa.schedule import Cell, Place, Schedule, Table

Colour = tuple[int, int, int]
BLUE, GREEN, ORANGE, RED, PURPLE = (0, 90, 255), (0, 170, 60), (255, 150, 0), (230, 0, 0), (150, 60, 200)


def check_pictures(pdf: Pdf, schedule: Schedule) -> Iterator[tuple[int, Image.Image]]:
    """Each page that has part of a table or its footnotes, with its number."""
    boxes = [box for table in schedule.tables for box in _boxes(table)]
    for number in sorted({place.page for place, _ in boxes}):
        picture = pdf.image(number)
        scale = picture.width / pdf.page(number).frame.page.width
        pen = ImageDraw.Draw(picture, "RGBA")
        for box, colour in dict.fromkeys((place.box, colour) for place, colour in boxes if place.page == number):
            if box:
                pen.rectangle([side * scale for side in box], fill=(*colour, 50), outline=colour, width=2)
        yield number, picture


def _boxes(table: Table) -> Iterator[tuple[Place, Colour]]:
    yield from ((visit.place, BLUE) for visit in table.visits)
    yield from ((procedure.place, BLUE) for procedure in table.procedures)
    yield from ((footnote.place, PURPLE) for footnote in table.footnotes)
    yield from ((cell.place, _colour(cell)) for cell in table.cells)
    yield from ((conflict.later.place, RED) for conflict in table.conflicts)


def _colour(cell: Cell) -> Colour:
    if cell.doubt:
        return RED
    return ORANGE if cell.span else GREEN
