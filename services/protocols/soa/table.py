"""One page's grid, read as a table of visits, procedures and cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from services.protocols.pdf.geometry import Box
from services.protocols.soa.cells import CellReader
from services.protocols.soa.footnotes import boxed_footnotes
from services.protocols.soa.grid import Grid, Region, distinct, written
from services.protocols.soa.label import Label
from services.protocols.soa.layout import Column, Layout, is_prose
from services.protocols.soa.schedule import Cell, Footnote, Procedure, Table, Visit
from services.protocols.soa.sheet import Sheet
from services.protocols.soa.visits import describe_visit
from services.protocols.soa.words import MARK, NOTES, PROCEDURES

_REDACTED = re.compile(r"(?:CCI|PPD|\(b\)\(\d\))*")


@dataclass
class _Row:
    name: Region
    labels: list[Region]
    marks: list[Region]
    notes: list[Region]
    band: Box


def read_table(grid: Grid, layout: Layout, sheet: Sheet) -> Table:
    """Everything but the title and the footnotes outside the grid."""
    rows = list(_rows(layout, grid.box))
    blank = not grid.arrows and not any(region.letters or region.figure for row in rows for region in row.marks)
    shading_marks = blank and any(len({region.shade for region in row.marks}) > 1 for row in rows)
    reader = CellReader(sheet, layout.visits, grid.arrows, shading_marks, _unsure(grid, layout))
    marked = [row for row in rows if reader.read(row.marks, row.band, 0)]

    procedures: list[Procedure] = []
    cells: list[Cell] = []
    section = Label("", [])
    for row in rows:
        own = reader.read(row.marks, row.band, len(procedures))
        if heading := _heading(row, own, marked, layout.visits):
            section = heading.label
        elif own or written(row.labels + row.notes):
            procedures.append(_procedure(row, section, sheet))
            cells += own
    return Table(
        title="",
        pages=[sheet.page.number],
        visits=[_visit(column, layout, sheet) for column in layout.visits],
        procedures=procedures,
        cells=cells,
        footnotes=list(_footnotes(layout.notes, sheet)),
        places=[sheet.place(Box.around(region.box for row in layout.header + layout.body for region in row))],
        redactions=[sheet.place(box) for box in _redactions(sheet, grid.box)],
    )


def _footnotes(notes: list[Column], sheet: Sheet) -> Iterator[Footnote]:
    """A notes column may have a note on all the visits in place of its heading."""
    for column in notes:
        for region in distinct(column.header + column.body):
            if region in column.header and is_prose(region) and not boxed_footnotes(region.lines[:1], sheet):
                yield Footnote(marker="", text=region.text, place=sheet.place(region.box))
            yield from boxed_footnotes(region.lines, sheet)


def _redactions(sheet: Sheet, table: Box) -> list[Box]:
    """A black ground with words on it is a heading. A code for the reason may be all that a redaction has."""
    black = (box for box, colour in sheet.shapes.fills if sum(colour) < 60 and table.holds(box) and box.height > 6)
    words = {box: "".join(letter.text for letter in sheet.letters if box.holds(letter.box)) for box in black}
    return [box for box, text in words.items() if _REDACTED.fullmatch(text) and box.width > 20]


def _unsure(grid: Grid, layout: Layout) -> set[Region]:
    """Without printed rules only a plain mark is sure, and only if each row and column found has a name to itself."""
    if not grid.inferred:
        return set()
    lowest = [region for visit in layout.visits for region in written(visit.header)[-1:] * len(visit.indexes)]
    columns_named = not layout.header or len(distinct(lowest)) == sum(len(visit.indexes) for visit in layout.visits)
    rows_named = all(written(row[: layout.visits[0].indexes[0]]) for row in layout.body if any(r.marked for r in row))
    return {region for region in grid.regions() if not (columns_named and rows_named and MARK.fullmatch(region.text))}


def _rows(layout: Layout, outline: Box) -> Iterator[_Row]:
    """Grid rows that have the same label cells are one procedure."""
    main = layout.labels.index(_name_column(layout.labels))
    for labels, group in groupby(layout.body, lambda row: [row[column.indexes[0]] for column in layout.labels]):
        rows = list(group)
        marks, notes = (
            [
                region
                for region in distinct(row[index] for row in rows for column in columns for index in column.indexes)
                if region not in labels
            ]
            for columns in (layout.visits, layout.notes)
        )
        name = labels[main] if labels[main].text else next(iter(written(labels)), labels[main])
        top, bottom = max(region.box.top for region in labels), min(region.box.bottom for region in labels)
        notes = [region for region in notes if region not in marks]
        yield _Row(name, distinct(labels), marks, notes, outline._replace(top=top, bottom=bottom))


def _name_column(labels: list[Column]) -> Column:
    def fitness(column: Column) -> tuple[bool, bool, int]:
        heading = column.header[-1].text if column.header else ""
        names = {region.text for region in column.body if re.search(r"[^\W\d]{2}", region.text)}
        named = bool(PROCEDURES.search(heading)) and not re.search(r"categor|type|group", heading, re.IGNORECASE)
        return bool(names) and not NOTES.match(heading), named, len(names)

    return max(labels, key=fitness)


def _heading(row: _Row, cells: list[Cell], marked: list[_Row], visits: list[Column]) -> Region | None:
    """The region that makes this row a section heading: it runs across the table, or stands out and has no marks."""
    if not row.name.text:
        across = written(row.marks)
        is_banner = len(across) == 1 and len(cells) == len(visits) > 1 and not across[0].marked
        return across[0] if is_banner else None
    if cells:
        return None
    spans = row.name.box.right > (visits[0].left + visits[0].right) / 2
    bold = row.name.bold and sum(other.name.bold for other in marked) <= len(marked) / 2
    shaded = bool(marked) and all(other.name.shade != row.name.shade for other in marked)
    return row.name if spans or bold or shaded else None


def _procedure(row: _Row, section: Label, sheet: Sheet) -> Procedure:
    markers = [marker for region in row.labels for marker in region.label.markers]
    return Procedure(
        name=row.name.text,
        section=section.text or None,
        qualifiers=[region.text for region in written(row.labels) if region is not row.name],
        note=" ".join(region.text for region in written(row.notes)) or None,
        footnotes=list(dict.fromkeys(markers + section.markers)),
        place=sheet.place(row.name.box),
    )


def _visit(column: Column, layout: Layout, sheet: Sheet) -> Visit:
    # A cell that is merged down several header rows is captioned by the first.
    captions: dict[Region, list[Region]] = {}
    for region, row in zip(column.header, layout.header, strict=True):
        beside = written(row[label.indexes[0]] for label in layout.labels)[-1:]
        tall = beside and region.box.height > beside[0].box.height + 3
        captions.setdefault(region, [] if tall else beside)
    regions = [*captions, *(caption for beside in captions.values() for caption in beside)]
    box = Box.around(region.box for region in column.header or layout.body[0])
    return describe_visit(
        [region.text for region in captions],
        ["".join(caption.text for caption in beside) for beside in captions.values()],
        [marker for region in regions for marker in region.label.markers],
        sheet.place(box._replace(left=column.left, right=column.right)),
    )
