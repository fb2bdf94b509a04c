"""A labelled publication. It may carry facts, marked spans, answers about the trial, or any mix of them."""

from typing import Literal, Self

from pydantic import model_validator

from services.checks.facts import KINDS, Part, PublicationFacts


class Span(Part):
    label: str
    text: str


class Labels(PublicationFacts):
    abstract: str = ""
    pmid: str | int | None = None
    doi: str | None = None
    spans: list[Span] | None = None
    primary_endpoint: Literal["POSITIVE", "NEGATIVE"] | None = None
    enrols_localized: bool | None = None
    enrols_metastatic: bool | None = None
    tumor_type: list[str] | None = None

    @model_validator(mode="after")
    def _identify(self) -> Self:
        if self.pmid or self.doi:
            self.id = f"pmid:{self.pmid}" if self.pmid else f"doi:{self.doi}"
        self.id = self.id.strip().lower()
        if not self.id.startswith(("pmid:", "doi:", "row:")):
            raise ValueError('it needs a "pmid", a "doi", or an "id" that starts with pmid:, doi: or row:')
        return self

    @property
    def has_facts(self) -> bool:
        return not self.model_fields_set.isdisjoint(KINDS)
