"""Step 3: links each result publication to the trials that it reports."""

from collections.abc import Mapping, Sequence

from sqlalchemy.orm import Session

from models.publication import Publication
from models.trial_report import TrialLink
from services.publications.rows import delete_rows, replace_rows
from services.publications.trial_links import Trials
from services.step import CodeStep, Condition, Exclude


class RelinkToClinicalTrials(CodeStep[Publication]):
    name = "relink_to_clinical_trials"
    after = ("web_search_nctids",)

    def conditions(self) -> Sequence[Condition]:
        no_results = ~Publication.llm_data.contains({"result_study": True})
        return [Exclude(when=no_results, because="it does not report a clinical trial's results")]

    def run(self, session: Session, page: Sequence[Publication]) -> Mapping[int, object]:
        trials = Trials(session, page)
        links = {publication.id: trials.links_of(publication) for publication in page}
        rows = [{"publication_id": id, **link} for id, own in links.items() for link in own]
        replace_rows(session, TrialLink, list(links), rows)
        return {id: [(link["registry_id"], link["areas"]) for link in own] for id, own in links.items()}

    def retract(self, session: Session, ids: Sequence[int]) -> None:
        delete_rows(session, TrialLink, ids)
