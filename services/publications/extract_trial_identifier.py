"""Step 1: does the publication report a trial's results, and which of its registry IDs are that trial's?"""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import func

from models.publication import Publication
from services.publications.documents import document_of
from services.publications.fields import Name
from services.publications.registry_ids import canonical_registry_id, find_registry_ids
from services.question import Result, Schema
from services.step import Condition, Exclude, ModelStep, Skip, Step


class Identification(Schema):
    result_study: bool
    own_registry_ids: list[str]
    endpoints: list[Name]

    def llm_data(self, publication: Publication) -> dict[str, Any]:
        """The model only chooses among the IDs that code has found, so it can invent none."""
        chosen = {canonical_registry_id(written) for written in self.own_registry_ids}
        return {
            "result_study": self.result_study,
            "registry_records": [found for found in printed_registry_ids(publication) if found in chosen],
            "endpoints": list(dict.fromkeys(self.endpoints)),
        }


def printed_registry_ids(publication: Publication) -> list[str]:
    return find_registry_ids(f"{publication.title}\n{publication.abstract}")


def unreadable() -> list[Condition]:
    """The publications that no step of the workflow reads."""
    return [
        Exclude(when=Publication.confidential.is_(True), because="it is your own report, not a publication"),
        Exclude(when=func.coalesce(func.btrim(Publication.abstract), "") == "", because="it has no abstract"),
    ]


def triaged(step: Step[Publication]) -> Skip:
    return Skip(when=step.has_output_of("triage_publication"), because="triage_publication has answered")


class ExtractTrialIdentifier(ModelStep[Publication, Identification]):
    name = "extract_trial_identifier"
    after = ("triage_publication",)
    answer = Identification
    keys = ("result_study", "registry_records", "endpoints")
    max_output_tokens = 4_000

    def conditions(self) -> Sequence[Condition]:
        return [*unreadable(), triaged(self)]

    def document(self, subject: Publication) -> str:
        return document_of(subject, registry_ids=printed_registry_ids(subject))

    def llm_data(self, result: Result[Publication, Identification]) -> Mapping[str, Any]:
        return result.answer.llm_data(result.subject)
