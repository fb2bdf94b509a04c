"""Step 2: searches the registries for the ID of a trial report that prints none."""

from collections.abc import Mapping, Sequence
from typing import Any

from models.publication import Publication
from services.publications.documents import document_of
from services.publications.registry_ids import find_registry_ids
from services.question import Result, Schema
from services.step import Condition, ModelStep, Skip


class Found(Schema):
    registry_ids: list[str]


class WebSearchNctids(ModelStep[Publication, Found]):
    """Step 3 links an ID from here only when its registry record is loaded."""

    name = "web_search_nctids"
    after = ("extract_trial_identifier",)
    can_skip = True
    enabled_by_default = False
    answer = Found
    keys = ("web_search_registry_records",)
    search_domains = (
        "clinicaltrials.gov",
        "isrctn.com",
        "clinicaltrialsregister.eu",
        "euclinicaltrials.eu",
        "anzctr.org.au",
        "chictr.org.cn",
        "trialsearch.who.int",
        "pubmed.ncbi.nlm.nih.gov",
    )

    def conditions(self) -> Sequence[Condition]:
        data = Publication.llm_data
        in_databank = Publication.api_registry_records.contains([{"name": "ClinicalTrials.gov"}])
        return [
            Skip(when=~data.contains({"result_study": True}), because="it does not report a clinical trial's results"),
            Skip(when=data["registry_records"][0].is_not(None) | in_databank, because="its registry ID is known"),
        ]

    def document(self, subject: Publication) -> str:
        return document_of(subject)

    def llm_data(self, result: Result[Publication, Found]) -> Mapping[str, Any]:
        # Search leaks citation markers into strings, so the IDs are read out of them.
        return {"web_search_registry_records": find_registry_ids("; ".join(result.answer.registry_ids))}
