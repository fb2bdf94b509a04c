"""Reads the stored results. They hold their flagged parts: `without_flagged` gives the default view."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import ColumnElement, Row, select
from sqlalchemy.orm import Session

from models.appraisal import Appraisal, CounterEvidenceSearch, CounterfactualAnalysis, PicoExtraction
from models.bulk import among
from models.publication import Publication
from services.appraisal.counter_evidence import Counterfactuals, Search
from services.appraisal.counterfactual import Analysis
from services.appraisal.marks import mark
from services.appraisal.pico import Pico

_PAGE = 500


def pico_of(session: Session, publication_id: int) -> Pico | None:
    return next((pico for _, pico in all_pico(session, Publication.id == publication_id)), None)


def counterfactuals_of(session: Session, publication_id: int) -> Counterfactuals | None:
    return next((found for _, found in all_counterfactuals(session, Publication.id == publication_id)), None)


def all_pico(session: Session, *which: ColumnElement[bool]) -> Iterator[tuple[Publication, Pico]]:
    """`which` are conditions on Publication."""
    for page in _pages(session, PicoExtraction, which):
        yield from ((publication, Pico.model_validate(result)) for publication, result in page)


def all_counterfactuals(session: Session, *which: ColumnElement[bool]) -> Iterator[tuple[Publication, Counterfactuals]]:
    for page in _pages(session, CounterfactualAnalysis, which):
        of_page = among(CounterEvidenceSearch.publication_id, (publication.id for publication, _ in page))
        stored = session.scalars(select(CounterEvidenceSearch).where(of_page))
        searches = {row.publication_id: Search.model_validate(row.result) for row in stored}
        mark(
            session, [(publication, searches[publication.id]) for publication, _ in page if publication.id in searches]
        )
        for publication, result in page:
            analysis = Analysis.model_validate(result)
            yield publication, Counterfactuals(analysis=analysis, search=searches.get(publication.id))


def _pages(
    session: Session, table: type[Appraisal], which: tuple[ColumnElement[bool], ...]
) -> Iterator[list[Row[Publication, dict[str, Any]]]]:
    found = select(Publication, table.result).join(table).where(~Publication.hidden, *which).order_by(Publication.id)
    return map(list, session.execute(found.execution_options(yield_per=_PAGE)).partitions())
