"""Step 12: writes the answers to the evidence tables. Later steps read those, and no longer `llm_data`."""

from collections.abc import Sequence

from sqlalchemy import update
from sqlalchemy.orm import Session

from models.bulk import among
from models.evidence import Evidence
from models.publication import Publication
from services.evidence.superseded import mark_superseded
from services.publications.evidence_rows import TABLES, Row, evidence_rows
from services.publications.rows import delete_rows, replace_rows
from services.reviews.overlay import lay_reviews_over
from services.step import CodeStep
from services.vocabularies.links import DISEASES


class PostProcessPublications(CodeStep[Publication]):
    name = "post_process_publications"
    after = ("link_publication_drugs", "tag_investigational_interventions", "extract_dose_evidence", "extract_diseases")

    def run(self, session: Session, page: Sequence[Publication]) -> None:
        rows: dict[type[Evidence], list[Row]] = {model: [] for model in TABLES}
        for publication in page:
            for model, own in evidence_rows(publication.llm_data).items():
                rows[model] += ({"publication_id": publication.id, **row} for row in own)

        ids = [publication.id for publication in page]
        for model in TABLES:
            replace_rows(session, model, ids, rows[model])
        DISEASES.link(session, ids)
        _mark_processed(session, ids, True)
        lay_reviews_over(session, ids)
        mark_superseded(session, ids)

    def retract(self, session: Session, ids: Sequence[int]) -> None:
        for model in reversed(TABLES):
            delete_rows(session, model, ids)
        _mark_processed(session, ids, False)


def _mark_processed(session: Session, ids: Sequence[int], processed: bool) -> None:
    changing = among(Publication.id, ids), Publication.llm_data_processed != processed
    statement = update(Publication).where(*changing).values(llm_data_processed=processed)
    session.execute(statement, execution_options={"synchronize_session": False})
