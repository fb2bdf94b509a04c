"""Schedules that list their visits down the side, as sampling schedules often do."""

from services.protocols.soa.layout import Layout
from services.protocols.soa.schedule import Cell, Procedure, Table
from services.protocols.soa.visits import describe_visit
from services.protocols.soa.words import OCCASION, SCALE


def visits_across(table: Table, layout: Layout) -> Table:
    """The table as it is, or turned over if its rows are the visits."""
    captions = [column.heading for column in layout.labels]
    timed_columns = sum(bool(OCCASION.search(visit.label) or visit.timing) for visit in table.visits)
    timed_rows = sum(bool(OCCASION.search(" ".join([row.name, *row.qualifiers]))) for row in table.procedures)
    if timed_columns >= len(table.visits) / 2 or timed_rows < max(2, 0.7 * len(table.procedures)):
        return table
    if not any(SCALE.search(caption) for caption in captions):
        return table
    visits = []
    for procedure in table.procedures:
        box = procedure.place.box
        row = next(row for row in layout.body if box and any(region.box.holds(box) for region in row))
        header = [row[column.indexes[0]].text for column in layout.labels]
        visits.append(describe_visit(header, captions, procedure.footnotes, procedure.place))
    procedures = [Procedure(name=visit.label, footnotes=visit.footnotes, place=visit.place) for visit in table.visits]
    cells = [_turned(cell, table.cells) for cell in table.cells]
    return table.model_copy(update={"visits": visits, "procedures": procedures, "cells": cells})


def _turned(cell: Cell, cells: list[Cell]) -> Cell:
    rows = [other.procedure for other in cells if other.place == cell.place and other.visit == cell.visit]
    span = (min(rows), max(rows)) if len(rows) > 1 else None
    return cell.model_copy(
        update={"procedure": cell.visit, "visit": cell.procedure, "span": span, "merged": span is not None}
    )
