"""Step 11: the patients' disease, with its extent, stage, biomarkers and treatment setting."""

from typing import Literal

from models.publication import Publication
from services.publications.documents import document_of
from services.publications.fields import Name, Words
from services.question import Schema
from services.step import ModelStep

Extent = Literal["localized", "locally_advanced", "advanced", "unresectable", "metastatic", "recurrent"]
TreatmentSetting = Literal[
    "prevention",
    "screening",
    "neoadjuvant",
    "definitive",
    "adjuvant",
    "first_line",
    "maintenance",
    "previously_treated",
    "supportive",
]


class Biomarker(Schema):
    name: Name
    status: Words


class Disease(Schema):
    name: Name
    subtype: Words | None
    extents: list[Extent]
    stages: list[Name]
    biomarkers: list[Biomarker]
    treatment_settings: list[TreatmentSetting]


class Diseases(Schema):
    patient_population_diseases: list[Disease]


class ExtractDiseases(ModelStep[Publication, Diseases]):
    name = "extract_diseases"
    after = ("classify_publications",)
    answer = Diseases
    keys = ("patient_population_diseases",)
    tier = "reasoning"

    def document(self, subject: Publication) -> str:
        return document_of(subject)
