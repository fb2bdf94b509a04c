"""Scores answers about the whole trial, as Windisch et al. labelled them: endpoint met, extent and tumour type."""

import re

from services.evaluation.extracted import Extracted
from services.evaluation.labels import Labels
from services.evaluation.tally import Tally

_LOCALIZED = {"localized", "locally_advanced"}
_METASTATIC = {"metastatic", "advanced"}
_TUMOUR_TYPES = {
    "Anal": r"\banal\b|\banus",
    "Basal cell": "basal.cell",
    "Breast": "breast|ductal carcinoma in situ",
    "Carcinoid": "carcinoid",
    "Cervix": "cervi",
    "Cholangiocarcinoma": "cholangio|biliary|bile duct",
    "Colorectal": "colo(?:n|rect)|rect(?:al|um)",
    "Desmoid": "desmoid",
    "Endometrial": "endometri",
    "Esophageal": "(?<!gastro)(?<!gastro-)(?<!gastroo)(?<!gastro-o)o?esophag(?!ogastric)",
    "Gastric": "(?<!o)gastric|stomach",
    "Head & neck": r"head.and.neck|pharyn|laryn|\boral\b",
    "Hepatoblastoma": "hepatoblastoma",
    "Hepatocellular": "hepatocellular",
    "Melanoma": "melanoma",
    "Mesothelioma": "mesothelioma",
    "Neuroblastoma": "neuroblastoma",
    "Neuroendocrine": "neuroendocrine",
    "NSCLC": "non.?small.cell|nsclc|lung adenocarcinoma",
    "Ovary": "ovar",
    "Pancreas": "pancrea",
    "Prostate": "prostat",
    "Renal": r"\brenal.cell|kidney",
    "Sarcoma": "sarcoma|stromal tumo",
    "SCLC": r"(?<!non.)(?<!non)small.cell lung|\bsclc",
    "Thymoma": "thym(?:oma|ic)",
    "Urothelia": "urothel|bladder",
}


def score_trial(labels: Labels, extracted: Extracted, tally: Tally) -> None:
    diseases = extracted.record.get("diseases", ())
    extents = {extent for disease in diseases for extent in disease.get("extents", ())}
    met = extracted.facts.design and extracted.facts.design.primary_endpoint_met
    questions = {
        "primary endpoint met": (labels.primary_endpoint and labels.primary_endpoint == "POSITIVE", met),
        "enrols localized disease": (labels.enrols_localized, extents & _LOCALIZED),
        "enrols metastatic disease": (labels.enrols_metastatic, extents & _METASTATIC),
    }
    for kind, (label, answer) in questions.items():
        if label is not None:
            tally.compare_sets(labels.id, kind, {"yes"} if label else set(), {"yes"} if answer else set())
    # Labels such as "All" and "General metastases" name no type of tumour.
    if labelled := _TUMOUR_TYPES.keys() & (labels.tumor_type or ()):
        names = " ".join(f"{disease['name']} {disease.get('subtype', '')}" for disease in diseases).lower()
        found = {name for name, pattern in _TUMOUR_TYPES.items() if re.search(pattern, names)}
        tally.compare_sets(labels.id, "tumour type", labelled, found)
