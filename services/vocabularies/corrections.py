"""A person's fix of a link. It outranks code and model, and outlasts every rerun."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from models.bulk import among_texts
from models.vocabulary import Concept, ConceptName, LinkCorrection
from services.errors import PipelineError
from services.vocabularies.entries import LONGEST_NAME
from services.vocabularies.links import TABLES
from services.vocabularies.loading import relink
from services.vocabularies.matching import keys_of
from services.vocabularies.spelling import Kind, term_key


def correct_link(
    session: Session, kind: Kind, term: str, concept_id: int | None, *, by: str, publication_id: int | None = None
) -> int:
    """Links a term to a concept, or with None to nothing: in one publication, or in all, now and later.

    Returns the number of publications whose links have changed.
    """
    key = term_key(kind, term)
    if not key or len(term) > LONGEST_NAME:
        raise PipelineError(f"Give a term of 1 to {LONGEST_NAME} characters, as the publication has it.")
    if concept_id is not None and getattr(session.get(Concept, concept_id), "kind", None) != kind:
        raise PipelineError(f"Concept {concept_id} is no {kind.replace('_', ' ')}. Choose another.")
    table = TABLES[kind]
    column = table.column(table.term)
    if publication_id is None:
        spellings = [used for used in session.scalars(select(column).distinct()) if key in keys_of(kind, used)]
        ids = session.scalars(select(table.model.publication_id).where(among_texts(column, spellings)).distinct()).all()
    else:
        ids = [publication_id]
    session.add(
        LinkCorrection(
            kind=kind, key=key, term=term, publication_id=publication_id, concept_id=concept_id, corrected_by=by
        )
    )
    session.flush()
    return len(relink(session, table, ids))


def search_concepts(session: Session, kind: Kind, words: str, limit: int = 20) -> list[Concept]:
    """The concepts that a person might mean by these words, the closest first."""
    exact = ConceptName.key == term_key(kind, words)
    found = (
        select(Concept)
        .join(ConceptName)
        .where(ConceptName.kind == kind, exact | ConceptName.name.icontains(words.strip(), autoescape=True))
        .group_by(Concept.id)
        .order_by(func.min(ConceptName.rank).filter(exact).nulls_last(), func.length(Concept.name), Concept.name)
    )
    return list(session.scalars(found.limit(limit)))
