"""A group's line of treatment and prior therapy, and their checks."""

from typing import Any, Literal

from services.checks.quotes import Source
from services.publications.fields import Count
from services.publications.quoted import with_verdict
from services.question import Schema

Line = Literal[
    "neoadjuvant", "adjuvant", "definitive", "consolidation", "maintenance", "1L", "2L", "3L", "2L+", "3L+", "4L+"
]

TherapyClass = Literal[
    "chemotherapy",
    "platinum",
    "taxane",
    "anthracycline",
    "fluoropyrimidine",
    "hypomethylating_agent",
    "checkpoint_inhibitor",
    "endocrine_therapy",
    "androgen_receptor_pathway_inhibitor",
    "cdk4_6_inhibitor",
    "her2_directed",
    "antiangiogenic",
    "parp_inhibitor",
    "btk_or_bcl2_inhibitor",
    "other_targeted_therapy",
    "antibody_drug_conjugate",
    "anti_cd20_or_cd38",
    "immunomodulator_or_proteasome_inhibitor",
    "car_t_or_bispecific",
    "stem_cell_transplant",
    "radiotherapy",
    "surgery",
]


class PriorTherapy(Schema):
    therapy_class: TherapyClass
    exposure: Literal["all", "some", "none"]
    refractory: bool


class TreatmentContext(Schema):
    subgroups: list[int]
    evidence_quote: str | None
    treatment_lines: list[Line]
    min_prior_lines: Count | None
    max_prior_lines: Count | None
    median_prior_lines: float | None
    prior_therapies: list[PriorTherapy]

    def checked(self, source: Source) -> dict[str, Any]:
        """The values to store, with a verdict. Only the median must be printed: "second-line" implies the others."""
        values = self.model_dump(exclude={"subgroups"})
        counts = [n for n in (self.min_prior_lines, self.median_prior_lines, self.max_prior_lines) if n is not None]
        if not (counts or self.treatment_lines or self.prior_therapies):
            return values | {"evidence_quote": None, "problems": [], "verdict": "verified"}
        problems = (
            [] if counts == sorted(counts) else ["The minimum, median and maximum of prior lines are out of order."]
        )
        median = [] if self.median_prior_lines is None else [self.median_prior_lines]
        return values | with_verdict(source, self.evidence_quote, median, problems)
