"""The diseases that a disease stands for in a search."""

import re
from collections.abc import Iterable

_SITE = re.compile(r"(.{4,}) cancers?")
# Only kinds whose names do not hold the broader name or its site, as those are found by their words.
_KINDS = {
    "kidney cancer": "renal|Wilms",
    "liver cancer": "hepatocellular|hepatoblastoma|intrahepatic cholangiocarcinoma",
    "bladder cancer": "urothelial",
    "biliary tract cancer": "cholangiocarcinoma|gallbladder cancer|bile duct",
    "colorectal cancer": "colon cancer|rectal cancer",
    "gastric cancer": "stomach",
    "esophageal cancer": "oesophageal|esophagus|oesophagus",
    "gastrointestinal cancer": "colorectal cancer|gastric cancer|esophageal cancer|gastroesophageal|pancreatic cancer"
    "|liver cancer|biliary tract cancer|anal cancer",
    "genitourinary cancer": "prostate cancer|bladder cancer|kidney cancer|testicular",
    "gynecologic cancer": "ovarian cancer|cervical cancer|uterine cancer|vulvar",
    "uterine cancer": "endometrial cancer",
    "head and neck cancer": "nasopharyngeal|oropharyngeal|hypopharyngeal|laryngeal|oral cavity|oral squamous",
    "skin cancer": "cutaneous melanoma|basal cell carcinoma|cutaneous squamous|Merkel cell",
    "lung cancer": "non-small cell lung cancer|SCLC",
    "non-small cell lung cancer": "NSCLC|lung adenocarcinoma|lung squamous|squamous cell lung|large cell lung",
    "breast cancer": "TNBC",
    "brain cancer": "glioma|medulloblastoma|ependymoma|meningioma",
    "glioma": "glioblastoma|astrocytoma|oligodendroglioma",
    "sarcoma": "soft tissue sarcoma|osteosarcoma|chondrosarcoma",
    "soft tissue sarcoma": "liposarcoma|leiomyosarcoma|rhabdomyosarcoma|angiosarcoma|synovial sarcoma",
    "neuroendocrine cancer": "carcinoid",
    "acute myeloid leukemia": "acute promyelocytic leukemia",
    "lymphoma": "non-Hodgkin lymphoma|Hodgkin lymphoma",
    "non-hodgkin lymphoma": "B-cell lymphoma|T-cell lymphoma|primary central nervous system lymphoma",
    "b-cell lymphoma": "follicular lymphoma|mantle cell lymphoma|marginal zone lymphoma|small lymphocytic lymphoma"
    "|Burkitt|Waldenstrom macroglobulinemia",
    "myeloproliferative cancer": "myelofibrosis|polycythemia vera|essential thrombocythemia|chronic myeloid leukemia",
    "hematologic cancer": "leukemia|leukaemia|lymphoma|myeloma|myelodysplastic|myeloproliferative neoplasm",
    "blood cancer": "hematologic cancer",
}


def with_kinds(names: Iterable[str]) -> tuple[str, ...]:
    """The names, and words for their kinds: "pancreatic cancer" is also "pancreatic adenocarcinoma"."""
    found = []
    for name in names:
        site = _SITE.fullmatch(name.lower())
        kinds = _KINDS.get(_plain(name))
        found += [name, *(site.groups() if site else ()), *with_kinds(kinds.split("|") if kinds else ())]
    # A name that holds another finds nothing more, and each costs a pass over the rows.
    found = list(dict.fromkeys(found))
    return tuple(name for name in found if not any(_holds(name, other) for other in found))


def _holds(name: str, other: str) -> bool:
    return len(name) > len(other) > 3 and bool(
        re.search(rf"(?<![\w-])(?<!non ){re.escape(other)}\b", name, re.IGNORECASE)
    )


def _plain(name: str) -> str:
    name = re.sub(r"\b(?:malignanc(?:y|ies)|tumou?rs?|neoplasms?)$", "cancer", name.lower())
    return name.replace("ae", "e").replace("logical", "logic").removesuffix("s")
