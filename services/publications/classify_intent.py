"""Step 13: why the publication was written, and how it stands to its trial."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.bulk import among
from models.publication import Publication
from models.trial_report import TrialLink
from services.publications.documents import document_of
from services.publications.extract_trial_identifier import triaged
from services.publications.intents import Intent
from services.question import Question, Result
from services.step import Condition, ModelStep


class ClassifyIntent(ModelStep[Publication, Intent]):
    name = "classify_intent"
    after = ("post_process_publications",)
    answer = Intent
    keys = ("intent_classification",)
    max_output_tokens = 4_000

    def conditions(self) -> Sequence[Condition]:
        return [triaged(self)]

    def questions(self, session: Session, page: Sequence[Publication]) -> Sequence[Question[Publication]]:
        in_page = among(TrialLink.publication_id, [publication.id for publication in page])
        linked = set(session.scalars(select(TrialLink.publication_id).where(in_page)))
        return [Question(paper, document_of(paper, trial_linked=paper.id in linked)) for paper in page]

    def llm_data(self, result: Result[Publication, Intent]) -> Mapping[str, Any]:
        return result.answer.classification()
