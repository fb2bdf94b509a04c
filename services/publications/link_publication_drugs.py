"""Step 6: links interventions to drugs."""

from collections.abc import Sequence

from services.publications.interventions import without_interventions
from services.publications.term_step import TermStep
from services.step import Condition
from services.vocabularies.links import DRUGS


class LinkPublicationDrugs(TermStep):
    name = "link_publication_drugs"
    after = ("extract_interventions",)
    can_skip = True
    table = DRUGS

    def conditions(self) -> Sequence[Condition]:
        return [without_interventions()]
