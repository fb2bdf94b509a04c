"""Joining the pages of a table, which may go on with more rows, more columns, or both."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from services.protocols.soa.schedule import Conflict, Footnote, Procedure, Table, Visit
from services.protocols.soa.titles import same_title
from services.protocols.soa.visits import tell_apart
from services.protocols.soa.words import key

_GAP = 3  # Pages of footnotes may come between two parts of a table.


def join_tables(parts: Iterable[Table]) -> list[Table]:
    """`parts` are tables of one page each, in the document's order."""
    joined: list[Joined] = []
    for part in parts:
        if not (joined and joined[-1].take(part)):
            joined.append(Joined(part))
    for one in joined:
        tell_apart(one.table.visits)
        one.table.footnotes = without_repeats(one.table.footnotes)
    return [one.table for one in joined]


def without_repeats(footnotes: Sequence[Footnote]) -> list[Footnote]:
    """A marker that has several texts keeps each printing, since its page tells which one holds."""
    firsts = {(note.marker, key(note.text)): note for note in reversed(footnotes)}
    texts = Counter(marker for marker, _ in firsts if marker)
    return [note for note in footnotes if texts[note.marker] > 1 or firsts[note.marker, key(note.text)] is note]


@dataclass
class _Block:
    """Visits that are printed together, and the procedures that have been printed under them."""

    visits: list[int]
    procedures: list[int]


class Joined:
    def __init__(self, first: Table) -> None:
        self.table = first.model_copy(deep=True)
        self._blocks = [_Block(list(range(len(first.visits))), list(range(len(first.procedures))))]

    def take(self, part: Table) -> bool:
        """Add the part if it continues this table."""
        table = self.table
        if part.pages[0] - table.pages[-1] > _GAP or not same_title(table.title, part.title):
            return False
        block = next((block for block in reversed(self._blocks) if self._repeats(block, part)), None)
        if block and self._starts_again(block, part):
            return False
        known = self._known_procedures(part, block.procedures if block else [])
        if block is None:
            if len(known) < 0.6 * len(part.procedures) or not any(visit.label for visit in part.visits):
                return False
            block = _Block(list(range(len(table.visits), len(table.visits) + len(part.visits))), [])
            self._blocks.append(block)
            table.visits += part.visits
        self._compare_headers(block, part)
        rows = self._add_procedures(block, part, known)
        taken = {(cell.procedure, cell.visit): cell for cell in table.cells}
        for cell in part.cells:
            span = cell.span and (block.visits[cell.span[0]], block.visits[cell.span[1]])
            moved = {"procedure": rows[cell.procedure], "visit": block.visits[cell.visit], "span": span}
            if begun := taken.get((rows[cell.procedure], block.visits[cell.visit])):
                begun.text = begun.text if begun.text == cell.text else f"{begun.text} {cell.text}"
            else:
                table.cells.append(cell.model_copy(update=moved))
        table.cells.sort(key=lambda cell: (cell.procedure, cell.visit))
        table.footnotes += part.footnotes
        table.redactions += part.redactions
        table.pages = sorted({*table.pages, *part.pages})
        table.places += part.places
        return True

    def _repeats(self, block: _Block, part: Table) -> bool:
        """Whether the part has the block's visits. A header that is not repeated counts, on the very next page."""
        if len(block.visits) != len(part.visits):
            return False
        if not any(visit.label for visit in part.visits):
            return part.pages[0] - self.table.pages[-1] <= 1
        alike = sum(_agree(self.table.visits[i], visit) for i, visit in zip(block.visits, part.visits, strict=True))
        return alike >= 0.7 * len(part.visits)

    def _starts_again(self, block: _Block, part: Table) -> bool:
        """The same procedures under the same visits are another arm's table, or a copy."""
        printed = [(row.name, row.qualifiers) for row in map(self.table.procedures.__getitem__, block.procedures)]
        again = sum((row.name, row.qualifiers) in printed for row in part.procedures)
        return again >= max(3, 0.8 * len(part.procedures)) and printed[0][0] == part.procedures[0].name

    def _known_procedures(self, part: Table, printed: list[int]) -> dict[int, int]:
        """The part's rows that the table already has under other visits."""
        free = [index for index in range(len(self.table.procedures)) if index not in printed]
        known = {}
        for row, procedure in enumerate(part.procedures):
            same = (index for index in free if _identity(self.table.procedures[index]) == _identity(procedure))
            if (index := next(same, None)) is not None:
                known[row] = index
                free.remove(index)
        return known

    def _compare_headers(self, block: _Block, part: Table) -> None:
        for index, later in zip(block.visits, part.visits, strict=True):
            first = self.table.visits[index]
            first.footnotes = list(dict.fromkeys(first.footnotes + later.footnotes))
            reported = any(old.visit == index and old.later.label == later.label for old in self.table.conflicts)
            if not (reported or _agree(first, later)):
                self.table.conflicts.append(Conflict(visit=index, first=first, later=later))

    def _add_procedures(self, block: _Block, part: Table, known: dict[int, int]) -> list[int]:
        """The index in the table of each of the part's rows."""
        procedures = self.table.procedures
        previous = procedures[block.procedures[-1]] if block.procedures else None
        rows = []
        for row, procedure in enumerate(part.procedures):
            if row in known:
                rows.append(known[row])
                same = procedures[known[row]]
                same.footnotes = list(dict.fromkeys(same.footnotes + procedure.footnotes))
                same.note = "; ".join(dict.fromkeys(filter(None, [same.note, procedure.note]))) or None
            elif row == 0 and previous and _starts_mid_row(part):
                rows.append(block.procedures[-1])
                previous.name = f"{previous.name} {procedure.name}".strip()
                previous.note = " ".join(filter(None, [previous.note, procedure.note])) or None
                previous.footnotes = list(dict.fromkeys(previous.footnotes + procedure.footnotes))
            else:
                rows.append(len(procedures))
                section = procedure.section or (previous.section if previous else None)
                procedures.append(procedure.model_copy(update={"section": section}))
        block.procedures += rows
        return rows


def _agree(first: Visit, later: Visit) -> bool:
    """A repeated header may leave rows out or add some, but not change them."""
    one, other = ({re.sub(r"\s", "", text.casefold()) for text in visit.header} for visit in (first, later))
    return one <= other or other <= one


def _identity(procedure: Procedure) -> str:
    return key(procedure.name)


def _starts_mid_row(part: Table) -> bool:
    """Whether the first row is the rest of one that the page break cut."""
    first = part.procedures[0]
    marked = {cell.procedure for cell in part.cells}
    if first.section or 0 in marked:
        return not first.name
    return not first.name[:1].isupper() or len(marked) == len(part.procedures) - 1
