"""Step 4: files a result publication by therapeutic area, and the gate that keeps other areas out."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, exists, false, func, or_

from models.publication import Publication
from models.trial_report import TrialLink
from services.errors import PipelineError
from services.publications.areas import Area
from services.publications.documents import document_of
from services.publications.extract_trial_identifier import triaged
from services.question import Result, Schema
from services.step import Condition, Exclude, ModelStep, Skip

EVERY_AREA = "all"


class Filing(Schema):
    therapeutic_areas: list[Area]

    def llm_data(self) -> dict[str, Any]:
        relevant = not {Area.ONCOLOGY, Area.HEMATOLOGY}.isdisjoint(self.therapeutic_areas)
        return {"therapeutic_areas": sorted(set(self.therapeutic_areas)), "hematology_oncology_relevant": relevant}


class TherapeuticAreaFilter(ModelStep[Publication, Filing]):
    """The model never sees which areas are chosen, so choosing others buys no answer again."""

    name = "therapeutic_area_filter"
    after = ("relink_to_clinical_trials",)
    answer = Filing
    keys = ("therapeutic_areas", "hematology_oncology_relevant")
    tier = "small"
    max_output_tokens = 2_000
    default_options = {"areas": f"{Area.ONCOLOGY},{Area.HEMATOLOGY}"}  # noqa: RUF012

    def conditions(self) -> Sequence[Condition]:
        return [
            triaged(self),
            Skip(when=_gate_is_lifted(), because="every therapeutic area is chosen"),
            Skip(when=_registered_in_area(), because="its trial's registry record puts it in a chosen area"),
        ]

    def document(self, subject: Publication) -> str:
        return document_of(subject)

    def llm_data(self, result: Result[Publication, Filing]) -> Mapping[str, Any]:
        return result.answer.llm_data()

    @classmethod
    def clean_option(cls, name: str, value: str) -> str:
        areas = {re.sub(r"[\s-]+", "_", part.strip()) for part in value.lower().split(",")} - {""}
        if EVERY_AREA in areas:
            return EVERY_AREA
        if not areas or not areas <= set(Area):
            raise PipelineError(f"{value} is no list of areas. Choose {EVERY_AREA}, or from {', '.join(Area)}.")
        return ",".join(sorted(areas))


def outside_the_chosen_areas() -> Exclude:
    filed_in_area = func.coalesce(Publication.llm_data["therapeutic_areas"].has_any(_chosen_areas()), false())
    return Exclude(
        when=~or_(_gate_is_lifted(), filed_in_area, _registered_in_area()),
        because=f"it is outside the chosen areas (to add one: pipeline steps set {TherapeuticAreaFilter.name} areas=…)",
    )


def _chosen_areas() -> ColumnElement[Any]:
    return func.string_to_array(TherapeuticAreaFilter.option("areas"), ",")


def _gate_is_lifted() -> ColumnElement[bool]:
    return TherapeuticAreaFilter.option("areas") == EVERY_AREA


def _registered_in_area() -> ColumnElement[bool]:
    return exists().where(TrialLink.publication_id == Publication.id, TrialLink.areas.overlap(_chosen_areas()))
