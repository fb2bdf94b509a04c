"""What a trial report studied: its arms, interventions, subgroups, endpoints and diseases.

Within a publication each is known by its name, and facts refer to it by that name.
"""

from enum import StrEnum, auto
from typing import Any

from sqlalchemy import CheckConstraint, UniqueConstraint
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.orm import Mapped, mapped_column

from models.base import BigInt, Flag, JsonList, Texts, one_of
from models.evidence import Checked, Evidence

# The subgroup that stands for the whole population. Every report has it.
OVERALL = "Overall"


class ArmKind(StrEnum):
    EXPERIMENTAL = auto()
    CONTROL = auto()
    HISTORICAL_CONTROL = auto()


class SubgroupKind(StrEnum):
    DISEASE = auto()
    BIOMARKER = auto()
    PRIOR_THERAPY = auto()
    PATIENT_CHARACTERISTIC = auto()
    RESPONSE = auto()
    DOSE_COHORT = auto()
    STUDY_PART = auto()
    OTHER = auto()


class TrialArm(Evidence, Checked):
    __tablename__ = "trial_arms"
    natural_key = ("publication_id", "name")
    __table_args__ = (UniqueConstraint(*natural_key),)

    name: Mapped[str]
    # Null for an arm that only the results name.
    kind: Mapped[ArmKind | None] = mapped_column(one_of(ArmKind))
    n: Mapped[int | None]


class PublicationIntervention(Evidence, Checked):
    """One treatment of one arm. These rows come before the arms' own, so `arm` cannot be a foreign key."""

    __tablename__ = "publication_interventions"
    natural_key = ("publication_id", "arm", "name")
    __table_args__ = (UniqueConstraint(*natural_key),)

    arm: Mapped[str]
    name: Mapped[str]
    dose: Mapped[float | None]
    dose_unit: Mapped[str | None]
    schedule: Mapped[str | None]

    # Later steps write these.
    drug_id: Mapped[BigInt | None]
    ncit_concept_id: Mapped[str | None]
    link_source: Mapped[str | None]
    intervention_role: Mapped[str | None]
    dose_evidence: Mapped[dict[str, Any] | None] = mapped_column(JSONB(none_as_null=True))


class TrialSubgroup(Evidence, Checked):
    __tablename__ = "trial_subgroups"
    natural_key = ("publication_id", "name")
    __table_args__ = (
        UniqueConstraint(*natural_key),
        CheckConstraint("min_prior_lines <= max_prior_lines", name="prior_lines"),
    )

    # Nested subgroups read "NSCLC → Squamous".
    name: Mapped[str]
    # Null for the whole population, and for a subgroup that only the results name.
    kind: Mapped[SubgroupKind | None] = mapped_column(one_of(SubgroupKind))
    # The population in which the primary endpoint was tested.
    is_baseline: Mapped[Flag]
    n: Mapped[int | None]
    dose: Mapped[float | None]
    dose_unit: Mapped[str | None]

    # Later steps write these.
    treatment_lines: Mapped[Any | None] = mapped_column(JSONB(none_as_null=True))
    min_prior_lines: Mapped[int | None]
    max_prior_lines: Mapped[int | None]
    median_prior_lines: Mapped[float | None]


class TrialEndpoint(Evidence):
    __tablename__ = "trial_endpoints"
    natural_key = ("publication_id", "name")
    __table_args__ = (UniqueConstraint(*natural_key),)

    name: Mapped[str]
    is_primary: Mapped[Flag]

    # Later steps write these.
    endpoint_id: Mapped[BigInt | None]
    link_source: Mapped[str | None]


class TrialDisease(Evidence):
    __tablename__ = "trial_disease_details"
    natural_key = ("publication_id", "key")
    __table_args__ = (UniqueConstraint(*natural_key),)

    # A hash of all that describes it, since two cohorts may share a disease.
    key: Mapped[str]
    name: Mapped[str]
    subtype: Mapped[str | None]
    extents: Mapped[Texts]
    stages: Mapped[Texts]
    # Each {"name": ..., "status": ...}.
    biomarkers: Mapped[JsonList]
    treatment_settings: Mapped[Texts]

    disease_id: Mapped[BigInt | None]
    link_source: Mapped[str | None]
