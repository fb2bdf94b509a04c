"""Make a PDF a paper's full text."""

import re
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

from sqlalchemy import delete
from sqlalchemy.orm import Session

from models.bulk import insert_rows
from models.publication import Publication
from models.source_record import SourceRecord
from services.errors import PipelineError
from services.lookup import find_publication
from services.protocols.pdf.document import open_pdf
from services.sources import store
from services.sources.matching import title_key
from services.sources.paper import Copy
from services.sources.records import ATTACHED, Record
from services.sources.wording import title_words

_HEADING = re.compile(
    r"^[ \t]*(?:(?:\d{1,2}|[IVX]{1,4})[.| ]+)?(?=[A-Z])((?i:abstract|summary|introduction|background"
    r"|(?:(?:patients|materials?|subjects) and )?methods|results|findings|discussion|conclusions?"
    r"|acknowledge?ments?|references))[ \t\r]*$",
    re.MULTILINE,
)


def read_paper(path: Path) -> tuple[list[dict[str, str]], list[int]]:
    """The PDF's text under its usual headings, and the numbers of the pages that have no text to read."""
    with open_pdf(path) as pdf:
        text = "\n".join(page.text for page in pdf.pages).replace("\0", "")
        unread = [page.number for page in pdf.pages if page.unread]
        if len(unread) == len(pdf.pages) or not text.strip():
            raise PipelineError(f"{path} is a scan or has no text. Attach the publisher's PDF, or run OCR on this one.")
    parts = ["", *_HEADING.split(text)]
    sections = [{"heading": head, "text": body.strip()} for head, body in zip(parts[::2], parts[1::2], strict=True)]
    return [section for section in sections if section["text"]], unread


def attach(session: Session, name: str, path: Path, sections: list[dict[str, str]], *, force: bool = False) -> str:
    """Replaces an earlier PDF, and outranks other full text. Returns the publication's label."""
    store.take_turn(session)
    publication = find_publication(session, name)
    publication = session.get_one(Publication, publication.merged_into_id or publication.id)
    if publication.confidential:
        raise PipelineError(f"{publication.label} is a report of your own, not an imported paper. Give the new file.")
    if not force and not _is_about(publication, " ".join(section["text"] for section in sections)):
        raise PipelineError(
            f"{path} prints neither the title nor the DOI of {publication.label} ({publication.title}). "
            "If it is that paper, pass --force."
        )
    session.execute(delete(SourceRecord).filter_by(publication_id=publication.id, source=ATTACHED))
    [paper] = store.load_papers(session, [publication.id])
    record = Record("pdf", full_text=sections)
    copy = Copy(record, ATTACHED, datetime.now(UTC), title_key(record))
    paper.copies.append(copy)
    store.save_papers(session, [paper])
    insert_rows(session, SourceRecord, [store.source_row(copy, paper, f"pdf:{paper.id}:{copy.imported_at}", path.name)])
    return publication.label


def _is_about(publication: Publication, text: str) -> bool:
    """Only the beginning counts, since the references print other papers' titles."""
    opening = text[:15_000]
    if publication.doi and publication.doi in re.sub(r"\s", "", opening).lower():
        return True
    words = title_words(publication.title)
    pairs = [first + second for first, second in pairwise(words)]
    printed = "".join(title_words(opening))
    return sum(pair in printed for pair in pairs) >= 0.85 * len(pairs)
