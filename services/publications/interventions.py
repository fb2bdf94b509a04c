"""What the steps that add to `publication_interventions` share."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import exists, update
from sqlalchemy.orm import InstrumentedAttribute, Session

from models.bulk import among, update_rows
from models.publication import Publication
from models.study import PublicationIntervention
from services.publications.documents import document_of
from services.question import Question
from services.step import Skip

Column = InstrumentedAttribute[Any]


def without_interventions() -> Skip:
    has_some = exists().where(PublicationIntervention.publication_id == Publication.id)
    return Skip(when=~has_some, because="no intervention was extracted")


def about_interventions(publication: Publication) -> Question[Publication]:
    """One question for all of a paper's interventions, numbered from 1."""
    arms = publication.llm_data["intervention_arms"]
    pairs = dict.fromkeys((arm["name"], given["name"]) for arm in arms for given in arm["interventions"])
    listed = [{"arm": arm, "name": name} for arm, name in pairs]
    numbered = {str(number): intervention for number, intervention in enumerate(listed, 1)}
    return Question(publication, document_of(publication, interventions=numbered), listed)


def set_column(session: Session, column: Column, values: Iterable[tuple[Question[Publication], int, object]]) -> None:
    """Each value comes with the question and the number under which its intervention was listed."""
    rows = [
        {"publication_id": question.subject.id, **question.about[number - 1], column.key: value}
        for question, number, value in values
    ]
    update_rows(session, PublicationIntervention, rows, PublicationIntervention.natural_key)


def clear_column(session: Session, column: Column, ids: Sequence[int]) -> None:
    cleared = update(PublicationIntervention).where(among(PublicationIntervention.publication_id, ids))
    session.execute(cleared.values({column: None}), execution_options={"synchronize_session": False})
