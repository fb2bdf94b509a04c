"""Storing a protocol, and opening the stored PDF."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from models.protocol import Protocol
from services.errors import PipelineError
from services.hashing import fingerprint
from services.protocols.golden.golden_set import GoldenRule
from services.protocols.pdf.document import Pdf, open_pdf
from services.protocols.soa.reader import read_schedule
from services.workflow.advance import advance

# PDFium is not thread-safe, and the runner does steps in threads.
_PDFIUM = Lock()
_CRITERIA = re.compile(r"(?:inclusion|exclusion|eligibility)\s+criteria", re.IGNORECASE)


def vet(path: Path) -> None:
    """Refuses a file that cannot be read or is no protocol, before anything is stored or bought."""
    with _PDFIUM, open_pdf(path) as pdf:
        if any(_CRITERIA.search(page.text) for page in pdf.pages):
            return
        schedule = read_schedule(pdf)
    if not (schedule.tables or schedule.unread_pages):
        raise PipelineError(f"{path} has no schedule of activities and no eligibility criteria. Is it the protocol?")


def add_protocol(session: Session, path: Path) -> Protocol:
    """The same bytes are the same protocol, whatever the file is called."""
    content = path.read_bytes()
    digest = sha256(content).hexdigest()
    stored = select(Protocol).where(Protocol.sha256 == digest)
    if not session.scalar(stored):
        new = {"sha256": digest, "pdf": content, "source_hash": fingerprint(digest), "confidential": True}
        session.execute(insert(Protocol).values(file_name="", **new).on_conflict_do_nothing())
    protocol = session.scalars(stored.with_for_update(key_share=True)).one()
    protocol.file_name = path.name.encode(errors="replace").decode()
    advance(session, [protocol.id], Protocol)
    return protocol


def set_golden_set(session: Session, protocol_id: int, golden_set: Sequence[GoldenRule] | None) -> None:
    rules = [rule.model_dump() for rule in golden_set or ()]
    protocol = session.get_one(Protocol, protocol_id, with_for_update={"key_share": True})
    protocol.golden_set, protocol.golden_hash = (rules, fingerprint(rules)) if rules else (None, 0)
    advance(session, [protocol_id], Protocol)


@contextmanager
def stored_pdf(session: Session, protocol: Protocol) -> Iterator[Pdf]:
    content = session.scalars(select(Protocol.pdf).where(Protocol.id == protocol.id)).one()
    with TemporaryDirectory() as folder:
        path = Path(folder, "protocol.pdf")
        path.write_bytes(content)
        with _PDFIUM, open_pdf(path) as pdf:
            yield pdf
