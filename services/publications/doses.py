"""An intervention's dose evidence, and its checks."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import Any

from models.publication import Publication
from services.checks.quotes import Source
from services.publications.fields import Confidence, Words
from services.publications.group_checks import check_groups
from services.publications.quoted import with_verdict
from services.question import Schema


class DoseContext(StrEnum):
    FIXED = auto()
    ESCALATION = auto()
    RANDOMIZED_DOSES = auto()
    TITRATED = auto()
    NOT_STATED = auto()


class Dose(Schema):
    intervention: int
    context_type: DoseContext
    evidence_quote: str | None
    single_dose: float | None
    dose_min: float | None
    dose_max: float | None
    mtd: float | None
    rp2d: float | None
    units: Words | None
    frequency: Words | None
    confidence: Confidence

    @property
    def amounts(self) -> list[float]:
        given = (self.single_dose, self.dose_min, self.dose_max, self.mtd, self.rp2d)
        return [amount for amount in given if amount is not None]


def checked_doses(
    publication: Publication, listed: Sequence[Mapping[str, str]], doses: Sequence[Dose]
) -> dict[int, dict[str, Any]]:
    """The evidence to store, by the intervention's number. One without any amount has none."""
    claims: dict[int, list[dict[str, Any]]] = {}
    arms: dict[str, dict[str, Any]] = {}
    for dose in doses:
        given = listed[dose.intervention - 1]
        claim = {"name": given["name"], "dose_unit": dose.units or None}
        main = {"dose": dose.single_dose, **dose.model_dump(include={"dose_min", "dose_max", "rp2d"})}
        # The checks know no MTD, which must be printed as any other dose is.
        claims[dose.intervention] = [claim | main, *([claim | {"dose": dose.mtd}] if dose.mtd is not None else [])]
        arm = arms.setdefault(given["arm"], {"name": given["arm"], "interventions": []})
        arm["interventions"] += claims[dose.intervention]
    check_groups(publication, list(arms.values()))

    source, evidence = Source(publication.abstract or ""), {}
    for dose in doses:
        if dose.amounts:
            problems = [problem for claim in claims[dose.intervention] for problem in claim["problems"]]
            if dose.dose_min is not None and dose.dose_max is not None and dose.dose_min > dose.dose_max:
                problems.append("dose_min is above dose_max.")
            verdict = with_verdict(source, dose.evidence_quote, dose.amounts, problems)
            evidence[dose.intervention] = dose.model_dump(mode="json", exclude={"intervention"}) | verdict
    return evidence
