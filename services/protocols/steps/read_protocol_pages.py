"""A vision model reads the pages that have no text, and those with a doubtful cell."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from sqlalchemy.orm import Session

from models.protocol import Protocol
from services.protocols.steps.base import ProtocolStep
from services.protocols.vision.answers import Grid, PageReading
from services.question import Check, Question, Result

if TYPE_CHECKING:
    from services.protocols.dossier import Dossier


class ReadProtocolPages(ProtocolStep[PageReading]):
    name = "read_protocol_pages"
    after = ("read_protocol",)
    answer = PageReading
    keys = ("page_readings",)
    tier = "reasoning"

    def ask(self, session: Session, dossier: "Dossier") -> Iterable[Question[Protocol]]:
        from services.protocols.intake import stored_pdf
        from services.protocols.vision.pictures import page_picture

        places = [*dossier.drawn.unread_pages, *(cell.place for cells in dossier.doubts for cell in cells)]
        if not (numbers := sorted({place.page for place in places})):
            return []
        with stored_pdf(session, dossier.protocol) as pdf:
            return [Question(dossier.protocol, "Read this page.", n, [page_picture(pdf, n)]) for n in numbers]

    def check(self, question: Question[Protocol], answer: PageReading) -> Check:
        return Check(fatal=[problem for grid in answer.schedules for problem in _faults(grid)])

    def llm_data(self, result: Result[Protocol, PageReading]) -> dict[str, Any]:
        return {"page_readings": {str(reply.question.about): reply.answer.model_dump() for reply in result.replies}}


def _faults(grid: Grid) -> Iterator[str]:
    if not (grid.columns and grid.rows):
        yield "A schedule has no columns or no rows. Leave it out, or read them."
    if len({column.key for column in grid.columns}) < len(grid.columns):
        yield "Two columns have the same key."
    if uneven := [column.key for column in grid.columns if len(column.header) != len(grid.captions)]:
        yield f"These columns do not have one header text for each caption: {', '.join(uneven)}."
    for row in grid.rows:
        ends = [key for entry in row.entries for key in (entry.first_column, entry.last_column)]
        if unknown := grid.unknown([*row.marks, *ends]):
            yield f'"{row.name}" names columns that are not listed: {", ".join(unknown)}.'
