"""Step 15: links adverse events by code. One that stays unlinked keeps its own name."""

from collections.abc import Sequence

from sqlalchemy.orm import Session

from models.publication import Publication
from services.step import CodeStep
from services.vocabularies.links import ADVERSE_EVENTS


class StandardizeAdverseEvents(CodeStep[Publication]):
    name = "standardize_adverse_events"
    after = ("post_process_publications",)
    page_size = 1_000

    def run(self, session: Session, page: Sequence[Publication]) -> None:
        ADVERSE_EVENTS.link(session, [publication.id for publication in page])
