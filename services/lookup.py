"""Finds publications by the names that users give them."""

import re

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.publication import CollectionMember, Publication
from services.errors import PipelineError

_ID = re.compile(r"(?:(pmid|doi|row)[:\s]\s*|https?://(?:dx\.)?(doi)\.org/)?(.*)", re.IGNORECASE | re.DOTALL)


def find_publication(session: Session, name: str) -> Publication:
    """By PMID, DOI or row id, in that order; `pmid:`, `doi:` or `row:` in front says which."""
    match = _ID.fullmatch(name.strip())
    assert match
    kind, value = (match[1] or match[2] or "").lower(), match[3]
    ways = {"pmid": Publication.pmid == value, "doi": Publication.doi == value.lower()}
    if value.isdecimal() and len(value) < 19:
        ways["row"] = Publication.id == int(value)
    for way, condition in ways.items():
        if kind in ("", way) and (found := session.scalars(select(Publication).where(condition)).all()):
            shown = [publication for publication in found if not publication.hidden] or found
            if len(shown) > 1:
                rows = ", ".join(f"row:{publication.id}" for publication in shown[:10])
                raise PipelineError(f"{len(shown)} publications share {name}. Name one of them: {rows}.")
            return shown[0]
    raise PipelineError(f"No publication has the PMID, DOI or row id {name}. Add it with `pipeline import FILE`.")


def collection_ids(session: Session, collection: str) -> list[int]:
    members = select(CollectionMember.publication_id).where(CollectionMember.collection == collection)
    if ids := list(session.scalars(members)):
        return ids
    known = ", ".join(collection_names(session)) or "none"
    raise PipelineError(f"There is no collection named {collection}. Collections: {known}.")


def collection_names(session: Session) -> list[str]:
    return sorted(session.scalars(select(CollectionMember.collection).distinct()))


def remarks(publication: Publication) -> list[str]:
    """What about the record itself keeps it out of the results."""
    said = []
    if publication.merged_into_id:
        said.append(f"It is hidden: it was merged into row:{publication.merged_into_id}.")
    elif publication.hidden:
        said.append("It is hidden: its source has deleted it.")
    if publication.retracted:
        said.append("It is retracted, so exports leave it out unless asked.")
    if publication.notices:
        said.append(f"Notices were published about it: {'; '.join(publication.notices)}.")
    if not (publication.abstract or publication.full_text):
        said.append("It has no abstract. `pipeline fetch pubmed --missing` looks for one.")
    return said
