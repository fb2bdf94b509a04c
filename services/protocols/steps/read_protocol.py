"""Reads the text of every page and, from their geometry, the schedules."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import delete
from sqlalchemy.orm import Session

from models.bulk import among, insert_rows
from models.protocol import Protocol, ProtocolPage
from services.protocols.text import without_running_lines
from services.step import CodeStep
from services.workflow.subjects import merge_llm_data


class ReadProtocol(CodeStep[Protocol]):
    name = "read_protocol"
    workflow = "protocols"
    subject = Protocol
    keys = ("schedule", "table_verification", "running_lines", "recognised_pages")
    page_size = 1
    longest_pause = 600

    def run(self, session: Session, page: Sequence[Protocol]) -> Mapping[int, object]:
        self.retract(session, [protocol.id for protocol in page])
        return {protocol.id: self._read(session, protocol) for protocol in page}

    def retract(self, session: Session, ids: Sequence[int]) -> None:
        session.execute(delete(ProtocolPage).where(among(ProtocolPage.protocol_id, ids)))

    def _read(self, session: Session, protocol: Protocol) -> object:
        from services.protocols.intake import stored_pdf
        from services.protocols.soa.reader import read_schedule
        from services.protocols.vision.verification import verify

        with stored_pdf(session, protocol) as pdf:
            schedule = read_schedule(pdf)
            verifications = [verify(pdf, table).model_dump(mode="json") for table in schedule.tables]
        bodies, running = without_running_lines([page.text for page in pdf.pages])
        rows = [
            {"protocol_id": protocol.id, "number": page.number, "printed": page.printed, "text": body}
            for page, body in zip(pdf.pages, bodies, strict=True)
        ]
        insert_rows(session, ProtocolPage, rows)
        data: dict[str, Any] = {
            "schedule": schedule.model_dump(mode="json"),
            "table_verification": verifications,
            "running_lines": running,
            "recognised_pages": [page.number for page in pdf.pages if page.recognised],
        }
        merge_llm_data(session, self, {protocol.id: data})
        return data, rows
