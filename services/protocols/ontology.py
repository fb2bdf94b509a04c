"""The visits and procedures of all of a protocol's schedules, under the names that every rule uses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from services.protocols.soa.schedule import Cell, Footnote, Place, Procedure, Table, Visit
from services.protocols.soa.words import key
from services.protocols.visit_codes import visit_codes

_CROSS_REFERENCE = re.compile(r"(?:section|appendix|attachment)\s|\d+(?:\.\d+)+$", re.IGNORECASE)


@dataclass(eq=False)
class Activity:
    """A row of a table. `number` counts from 1 through all the tables."""

    number: int
    name: str
    row: Procedure
    table: Table
    marks: list["Mark"] = field(default_factory=list)


@dataclass(eq=False)
class Occasion:
    """A visit. Tables that split the procedures of the same visits share theirs."""

    code: str
    column: Visit
    table: Table
    footnotes: list[Footnote] = field(default_factory=list)
    # How its header reads on later pages, where that differs.
    variants: list[Visit] = field(default_factory=list)
    marks: list["Mark"] = field(default_factory=list)


@dataclass(eq=False)
class Mark:
    """A filled cell."""

    activity: Activity
    occasion: Occasion
    cell: Cell
    # All the visits under the same merged cell or arrow, or just its own.
    span: list[Occasion]

    @property
    def footnotes(self) -> list[Footnote]:
        """A legend such as "P = practice only" has the cell's text as its marker."""
        legend = [self.cell.text] if self.cell.text.upper() != "X" else []
        row = self.activity.row
        return footnotes_of(self.activity.table, [*row.footnotes, *self.cell.footnotes, *legend], self.cell.place, row)


class Ontology:
    def __init__(self, tables: Sequence[Table]) -> None:
        self.tables = tables
        self.occasions: list[Occasion] = []
        self.activities: list[Activity] = []
        # For each table, the visit of each column.
        self.columns: list[list[Occasion]] = []
        for table in tables:
            self._add(table)

    @property
    def marks(self) -> Iterator[Mark]:
        return (mark for activity in self.activities for mark in activity.marks)

    def visits_of(self, table: Table) -> list[Occasion]:
        return next(columns for each, columns in zip(self.tables, self.columns, strict=True) if each is table)

    def activities_of(self, table: Table) -> list[Activity]:
        return [activity for activity in self.activities if activity.table is table]

    def _add(self, table: Table) -> None:
        shared = (
            columns for earlier, columns in zip(self.tables, self.columns, strict=False) if _share(earlier, table)
        )
        columns = next(shared, None) or self._new_occasions(table)
        self.columns.append(columns)
        for occasion, visit in zip(columns, table.visits, strict=True):
            occasion.footnotes += footnotes_of(table, visit.footnotes, visit.place)
        for conflict in table.conflicts:
            columns[conflict.visit].variants.append(conflict.later)

        numbered = enumerate(table.procedures, len(self.activities) + 1)
        rows = [Activity(number, _name(row, table), row, table) for number, row in numbered]
        self.activities += rows
        for cell in table.cells:
            first, last = cell.span or (cell.visit, cell.visit)
            mark = Mark(rows[cell.procedure], columns[cell.visit], cell, columns[first : last + 1])
            mark.activity.marks.append(mark)
            mark.occasion.marks.append(mark)

    def _new_occasions(self, table: Table) -> list[Occasion]:
        codes = visit_codes(table.visits)
        if {occasion.code for occasion in self.occasions} & set(codes):
            codes = [f"T{len(self.columns) + 1}_{code}" for code in codes]
        occasions = [Occasion(code, visit, table) for code, visit in zip(codes, table.visits, strict=True)]
        self.occasions += occasions
        return occasions


def footnotes_of(table: Table, markers: Sequence[str], place: Place, row: Procedure | None = None) -> list[Footnote]:
    """A marker may be used anew in each row's note, or on each page."""
    found = []
    for marker in dict.fromkeys(note.marker for note in table.footnotes if note.marker and note.marker in markers):
        notes = [note for note in table.footnotes if note.marker == marker]
        if len(notes) > 1:
            own = [note for note in notes if row and _is_in(note, row)]
            notes = own or [note for note in notes if not any(_is_in(note, other) for other in table.procedures)]
            page = next((note.place.page for note in notes if note.place.page >= place.page), None)
            notes = [note for note in notes if note.place.page == page] or notes[-1:]
        found += notes
    return found


def _is_in(note: Footnote, row: Procedure) -> bool:
    return row.note is not None and key(note.text[:60]) in key(row.note)


def _share(one: Table, other: Table) -> bool:
    """With the same visits and the same procedures they are the schedules of two arms or parts."""
    names = {key(row.name) for row in one.procedures}
    repeated = sum(key(row.name) in names for row in other.procedures)
    is_alike = [key(visit.label) for visit in one.visits] == [key(visit.label) for visit in other.visits]
    return is_alike and repeated < len(other.procedures) / 2


def _name(row: Procedure, table: Table) -> str:
    """Rows of one name are told apart by their other labels."""
    if sum(key(other.name) == key(row.name) for other in table.procedures) == 1:
        return row.name
    labels = [label for label in row.qualifiers if not _CROSS_REFERENCE.match(label)] or filter(None, [row.section])
    return f"{row.name} ({telling})" if (telling := ", ".join(labels)) else row.name
