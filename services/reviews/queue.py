"""What waits for a person, and what people have decided."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import Row, Select, exists, func, literal, select, text
from sqlalchemy.orm import Session

from models.bulk import among
from models.publication import Publication
from models.review import FactReview, SignOff
from models.trial_report import TrialReport
from models.views import reviewed_facts
from models.vocabulary import Concept, LinkCorrection
from services.evidence.search import by_publication, facts_of, read_facts
from services.evidence.selection import FACT
from services.exports.facts import Json
from services.reviews.differences import note_what_model_says
from services.reviews.rechecks import still_uncovered
from services.vocabularies.links import TABLES
from services.vocabularies.spelling import Kind

PAGE = 20
MOST_TERMS = 50

IS_SIGNED_OFF = exists().where(SignOff.publication_id == Publication.id, SignOff.source_hash == Publication.source_hash)
_IS_LIVE = Publication.llm_data_processed & ~Publication.hidden & ~Publication.retracted


@dataclass(frozen=True)
class Waiting:
    """A page of publications, the earliest imported first."""

    publications: list[Publication]
    # For each, its flagged facts or its uncovered results.
    items: dict[int, list[Json]]
    has_more: bool


def flagged_facts(session: Session, after: int = 0) -> Waiting:
    """Those that failed a check, and those whose text has changed since they were reviewed."""
    flagged = select(reviewed_facts.c.publication_id).where(reviewed_facts.c.verdict == "flagged")
    publications, has_more = _page(session, flagged, after)
    which = among(FACT.publication_id, [publication.id for publication in publications]) & (FACT.verdict == "flagged")
    facts = read_facts(session, which)
    note_what_model_says(session, facts)
    return Waiting(publications, by_publication(facts), has_more)


def count_flagged(session: Session) -> int:
    flagged = reviewed_facts.c.verdict == "flagged", reviewed_facts.c.publication_id == Publication.id
    return session.scalar(select(func.count()).where(*flagged, _IS_LIVE)) or 0


def uncovered_results(session: Session, after: int = 0) -> Waiting:
    """Printed results that the model left out, until someone signs the publication off."""
    incomplete = select(TrialReport.publication_id).where(TrialReport.omissions != text("'[]'"))
    publications, has_more = _page(session, incomplete, after, ~IS_SIGNED_OFF)
    ids = [publication.id for publication in publications]
    reports = session.scalars(select(TrialReport).where(among(TrialReport.publication_id, ids)))
    omissions, facts = {report.publication_id: report.omissions for report in reports}, facts_of(session, ids)
    left = {
        each.id: still_uncovered(session, each, omissions.get(each.id, []), facts[each.id]) for each in publications
    }
    return Waiting(publications, left, has_more)


def unlinked_terms(session: Session, kind: Kind) -> Sequence[Any]:
    """The commonest terms that link to nothing, each with its number of uses and a publication that has it."""
    table = TABLES[kind]
    term = table.column(table.term)
    unlinked = select(term, func.count(), func.min(table.model.publication_id)).where(table.column("source").is_(None))
    return session.execute(unlinked.group_by(term).order_by(func.count().desc(), term).limit(MOST_TERMS)).all()


def links_of(session: Session, publication_id: int) -> list[Any]:
    """Each term of a publication: its kind, the term, its concept's name, and who linked it."""
    links: list[Any] = []
    for kind, table in TABLES.items():
        terms = select(literal(kind), table.column(table.term), Concept.name, table.column("source")).distinct()
        terms = terms.select_from(table.model).outerjoin(Concept, Concept.id == table.column("concept_id"))
        links += session.execute(terms.where(table.model.publication_id == publication_id).order_by(text("2")))
    return links


def decisions(session: Session, publication_id: int | None = None, limit: int = 100) -> Sequence[FactReview]:
    """The newest first."""
    which = [FactReview.publication_id == publication_id] if publication_id else []
    return session.scalars(select(FactReview).where(*which).order_by(FactReview.id.desc()).limit(limit)).all()


def last_decision(session: Session, reviewer: str) -> FactReview | None:
    """The reviewer's latest of the last ten minutes, so that a slip of the finger can be found."""
    recent = FactReview.reviewer == reviewer, FactReview.created_at > func.now() - timedelta(minutes=10)
    return session.scalar(select(FactReview).where(*recent).order_by(FactReview.id.desc()).limit(1))


def link_fixes(session: Session, limit: int = 100) -> Sequence[Row[LinkCorrection, str]]:
    fixes = select(LinkCorrection, Concept.name).outerjoin(Concept).order_by(LinkCorrection.id.desc())
    return session.execute(fixes.limit(limit)).all()


def _page(session: Session, ids: Select[Any], after: int, *more: Any) -> tuple[list[Publication], bool]:
    waiting = select(Publication).where(Publication.id.in_(ids), Publication.id > after, _IS_LIVE, *more)
    found = list(session.scalars(waiting.order_by(Publication.id).limit(PAGE + 1)))
    return found[:PAGE], len(found) > PAGE
