"""Turns a vision model's readings into tables, and lets them settle the cells that geometry doubts."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from pydantic import BaseModel

from services.protocols.soa.schedule import Cell, Place, Procedure, Table
from services.protocols.soa.visits import describe_visit
from services.protocols.soa.words import key
from services.protocols.vision.answers import CropReading, Grid
from services.protocols.vision.vote import Vote, count_votes


class Disagreement(BaseModel):
    place: Place
    procedure: str
    visit: str
    # Whether each reading has the cell filled.
    votes: dict[str, bool]
    filled: bool
    has_majority: bool


class Pictured:
    """One page's share of a table, as a model has read it."""

    def __init__(self, grid: Grid, crops: Mapping[str, CropReading], place: Place) -> None:
        self.grid = grid
        self.place = place
        self.votes = count_votes(grid, crops)
        self.visits = [describe_visit(c.header, grid.captions, c.footnotes, place) for c in grid.columns]

    def table(self) -> Table:
        procedures = [
            Procedure(name=row.name, section=row.section, note=row.note, footnotes=row.footnotes, place=self.place)
            for row in self.grid.rows
        ]
        cells = [self._cell(row, column, vote) for (row, column), vote in self.votes.items() if vote.filled]
        return Table(
            title=self.grid.title, pages=[self.place.page], visits=self.visits, procedures=procedures, cells=cells
        )

    def disagreements(self) -> Iterator[Disagreement]:
        for (row, column), vote in self.votes.items():
            if vote.is_split:
                yield Disagreement(
                    place=self.place,
                    procedure=self.grid.rows[row].name,
                    visit=self.visits[column].name,
                    votes=vote.by_view,
                    filled=vote.filled,
                    has_majority=not vote.is_tied,
                )

    def find(self, procedure: str, visit_label: str) -> tuple[Vote, Cell] | None:
        """This reading of another reader's cell, if it is plain which one that is."""
        row = _only_match(procedure, [row.name for row in self.grid.rows])
        column = _only_match(visit_label, [visit.label for visit in self.visits])
        if row is None or column is None:
            return None
        return self.votes[row, column], self._cell(row, column, self.votes[row, column])

    def _cell(self, row: int, column: int, vote: Vote) -> Cell:
        doubt = "Only one of two readings of the picture has this mark." if vote.is_tied else None
        cell = Cell(procedure=row, visit=column, text="X", doubt=doubt, place=self.place)
        for entry in self.grid.rows[row].entries:
            if column in (span := self.grid.between(entry.first_column, entry.last_column)):
                cell.text, cell.arrow, cell.footnotes = entry.text or "→", entry.arrow, entry.footnotes
                cell.merged, cell.span = len(span) > 1, (span[0], span[-1]) if len(span) > 1 else None
        return cell


def settle(table: Table, doubted: Cell, readings: Sequence[Pictured]) -> Disagreement | None:
    """A mark that the model sees too is no longer doubted. One that it does not see stays, with its doubt.

    `doubted` may be a cell that the table lacks, where the picture has ink. The model can then add it.
    """
    procedure, visit = table.procedures[doubted.procedure].name, table.visits[doubted.visit]
    standing = next((c for c in table.cells if (c.procedure, c.visit) == (doubted.procedure, doubted.visit)), None)
    if standing:
        standing.doubt = doubted.doubt
    found = (part.find(procedure, visit.label) for part in readings if part.place.page == doubted.place.page)
    if not (reading := next(filter(None, found), None)):
        return None
    vote, seen = reading
    if vote.filled and standing:
        standing.text = seen.text if "?" in standing.text else standing.text
        standing.doubt = seen.doubt
    elif vote.filled:
        doubt = "A model sees a mark here that the page's geometry does not."
        table.cells.append(doubted.model_copy(update={"text": seen.text, "footnotes": seen.footnotes, "doubt": doubt}))
        table.cells.sort(key=lambda cell: (cell.procedure, cell.visit))
    elif standing:
        standing.doubt = f"{doubted.doubt} A model sees no mark here."
    if vote.filled == bool(standing) and not vote.is_split:
        return None
    votes = {"geometry": bool(standing), **vote.by_view}
    filled = vote.filled or bool(standing)
    has_majority = 2 * sum(said == filled for said in votes.values()) > len(votes)
    return Disagreement(
        place=doubted.place,
        procedure=procedure,
        visit=visit.name,
        votes=votes,
        filled=filled,
        has_majority=has_majority,
    )


def _only_match(wanted: str, texts: Sequence[str]) -> int | None:
    scores = [SequenceMatcher(None, key(wanted), key(text)).ratio() for text in texts]
    best = max(scores, default=0)
    return scores.index(best) if best >= 0.8 and scores.count(best) == 1 else None
