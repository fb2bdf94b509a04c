"""A wide table is read twice more, from enlarged crops, for the majority vote."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from sqlalchemy.orm import Session

from models.protocol import Protocol
from services.protocols.steps.base import ProtocolStep, each_once
from services.protocols.vision.answers import CropReading, Grid
from services.protocols.vision.vote import WIDE
from services.question import Check, Question, Result

if TYPE_CHECKING:
    from services.protocols.dossier import Dossier

_VIEWS = {
    "left": "The picture is the left part of the page.",
    "right": "The picture is the row labels, then a white gap, then the right part of the page.",
}


class ReadProtocolCrops(ProtocolStep[CropReading]):
    name = "read_protocol_crops"
    after = ("read_protocol_pages",)
    answer = CropReading
    keys = ("crop_readings",)
    tier = "reasoning"
    usual_questions = 0

    def ask(self, session: Session, dossier: "Dossier") -> Iterable[Question[Protocol]]:
        from services.protocols.intake import stored_pdf
        from services.protocols.vision.pictures import crops

        wide = [
            (page, index, grid)
            for page, reading in dossier.readings.items()
            for index, grid in enumerate(reading.schedules)
            if len(grid.columns) > WIDE
        ]
        if not wide:
            return []
        with stored_pdf(session, dossier.protocol) as pdf:
            return [
                Question(dossier.protocol, _outline(grid, view), (grid, page, index, view), [picture])
                for page, index, grid in wide
                for view, picture in crops(pdf, page, grid.labels_end).items()
            ]

    def check(self, question: Question[Protocol], answer: CropReading) -> Check:
        grid: Grid = question.about[0]
        keys = [answer.first_column, answer.last_column, *(key for row in answer.rows for key in row.filled)]
        if unknown := grid.unknown(keys):
            return Check(fatal=[f"These are not keys of the listed columns: {', '.join(unknown)}."])
        return Check(fatal=each_once("rows", [row.row for row in answer.rows], len(grid.rows)))

    def llm_data(self, result: Result[Protocol, CropReading]) -> dict[str, Any]:
        names = ("page", "table", "view", "reading")
        values = ((*reply.question.about[1:], reply.answer.model_dump()) for reply in result.replies)
        return {"crop_readings": [dict(zip(names, each, strict=True)) for each in values]}


def _outline(grid: Grid, view: str) -> str:
    """The first reading without its marks, so that this one is independent of them."""
    columns = (f"{column.key}: {' | '.join(filter(None, column.header))}" for column in grid.columns)
    rows = (f"{number}. {row.name}" for number, row in enumerate(grid.rows, 1))
    return "\n".join([_VIEWS[view], "", "Columns (key: header)", *columns, "", "Rows", *rows])
