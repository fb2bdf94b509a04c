"""Reads a report's citations: a list as typed, JSON, or any export that `import` reads."""

import re
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import orjson
from sqlalchemy.orm import Session

from services.appraisal.citations import Citation, citation_of
from services.errors import PipelineError
from services.lookup import find_publication
from services.sources import fields, formats
from services.sources.records import BadFile, Record, Rejection, UnknownFormat
from services.text import ARCHIVE, WORKBOOK, decode, other_than_text

_NUMBERING = re.compile(r"^\s*(?:\[\d{1,3}\]|\d{1,3}[.)](?=\s)|[-*•](?=\s))?\s*")
_PMID = re.compile(r"(?:^(?=\d+$)|pmid:?\s*|pubmed\S*/)(\d+)", re.IGNORECASE)
_HEADINGS = {"references", "citations", "bibliography", "sources"}
_OWN_KEYS = {"summary", "passage", "document_title"}


def read_citations(path: Path) -> list[Citation]:
    data = path.read_bytes()
    if (kind := other_than_text(data)) not in (None, WORKBOOK, ARCHIVE):
        raise PipelineError(f"{path} is {kind}. Save the citations as plain text, one to a line, or as RIS.")
    try:
        return _from_json(decode(data)) or _from_export(data)
    except UnknownFormat:
        lines = (_NUMBERING.sub("", line).strip() for line in decode(data).replace("\0", "").splitlines())
        return [Citation(reference=line) for line in lines if line and line.strip("#*: ").lower() not in _HEADINGS]
    except PipelineError as error:
        raise PipelineError(f"{path}: {str(error).rstrip('.')}.") from None


def with_stored_text(session: Session, cited: Citation) -> Citation:
    """A citation that names a stored publication gets its title and abstract, so that the model can test it."""
    typed = cited.reference or ""
    named = _PMID.search(typed)
    doi = cited.doi or fields.doi(typed)
    names = [f"{kind}:{value}" for kind, value in (("pmid", cited.pmid or (named and named[1])), ("doi", doi)) if value]
    for name in [] if cited.abstract else names:
        with suppress(PipelineError):
            paper = find_publication(session, name)
            stored = Citation.model_validate(paper, from_attributes=True).model_dump(exclude={"authors"})
            # A line that is only the ID has nothing to add.
            given = cited.model_dump(exclude=None if len(typed.split()) > 2 else {"reference"})
            return Citation.model_validate(stored | {field: value for field, value in given.items() if value})
    return cited


def _from_json(text: str) -> list[Citation]:
    """Only where it has strings or a citation's own keys, which `import` would pass over."""
    try:
        entries = orjson.loads(text)
    except orjson.JSONDecodeError:
        try:
            entries = [orjson.loads(line) for line in text.split("\n") if line.strip()]
        except orjson.JSONDecodeError:
            return []
    entries = entries if isinstance(entries, list) else [entries]
    if not any(isinstance(entry, str) or (isinstance(entry, dict) and _OWN_KEYS & entry.keys()) for entry in entries):
        return []
    return [citation_of(entry, number) for number, entry in enumerate(entries, 1)]


def _from_export(data: bytes) -> list[Citation]:
    citations = []
    for place, item in formats.read(BytesIO(data)):
        if isinstance(item, Rejection):
            raise BadFile(f"{place}: {item.reason}")
        if isinstance(item, Record):
            citations.append(Citation.model_validate(item, from_attributes=True))
    return citations
