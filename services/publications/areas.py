"""Therapeutic areas."""

import re
from enum import StrEnum, auto

from models.clinical_trial import ClinicalTrial


class Area(StrEnum):
    ONCOLOGY = auto()
    HEMATOLOGY = auto()
    CARDIOLOGY = auto()
    ENDOCRINOLOGY = auto()
    NEUROLOGY = auto()
    PSYCHIATRY = auto()
    INFECTIOUS_DISEASE = auto()
    IMMUNOLOGY = auto()
    RESPIRATORY = auto()
    GASTROENTEROLOGY = auto()
    NEPHROLOGY = auto()
    UROLOGY = auto()
    DERMATOLOGY = auto()
    MUSCULOSKELETAL = auto()
    OPHTHALMOLOGY = auto()
    OBSTETRICS_GYNECOLOGY = auto()
    ANESTHESIA_CRITICAL_CARE = auto()
    OTHER = auto()


_CANCER = re.compile(r"(?<!non-)\bcancer|carcinoma|sarcoma|lymphoma|leuka?emia|myeloma|melanoma|blastoma", re.I)


def areas_of(trial: ClinicalTrial) -> list[Area]:
    """The areas that a registry record shows beyond doubt. For the others, the model reads the publication."""
    terms, areas = set(trial.mesh_terms), []
    # MeSH files cysts, and with them polycystic ovaries and kidneys, under neoplasms.
    if ("Neoplasms" in terms and "Cysts" not in terms) or any(map(_CANCER.search, trial.conditions)):
        areas.append(Area.ONCOLOGY)
    if "Hematologic Diseases" in terms:
        areas.append(Area.HEMATOLOGY)
    return areas
