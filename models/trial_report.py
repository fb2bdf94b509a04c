"""A publication as the report of a trial: which trial, its design, and how mature its data are."""

from enum import StrEnum, auto

from sqlalchemy import BigInteger, CheckConstraint, Computed, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from models.base import JsonList, Texts, one_of
from models.evidence import CUTOFF_PATTERN, Checked, Evidence


class Phase(StrEnum):
    ONE = "1"
    ONE_TWO = "1/2"
    TWO = "2"
    TWO_THREE = "2/3"
    THREE = "3"
    FOUR = "4"


class Blinding(StrEnum):
    OPEN_LABEL = auto()
    SINGLE_BLIND = auto()
    DOUBLE_BLIND = auto()


class Conclusion(StrEnum):
    POSITIVE = auto()
    NEGATIVE = auto()
    MIXED = auto()
    INCONCLUSIVE = auto()


class TrialLink(Evidence):
    """The publication reports this trial. Reports of one trial share a `registry_id`."""

    __tablename__ = "publication_clinical_trials"
    natural_key = ("publication_id", "registry_id")
    __table_args__ = (UniqueConstraint(*natural_key), CheckConstraint("cardinality(sources) > 0", name="sources"))

    # The registry record's own ID where one is loaded, whichever alias the publication gives.
    registry_id: Mapped[str] = mapped_column(index=True)
    clinical_trial_id: Mapped[int | None] = mapped_column(
        BigInteger, ForeignKey("clinical_trials.id", ondelete="SET NULL"), index=True
    )
    # Who says so: abstract, databank, web_search or registry.
    sources: Mapped[Texts]
    # The therapeutic areas that the registry record puts the trial in.
    areas: Mapped[Texts]


class TrialReport(Evidence, Checked):
    __tablename__ = "trial_reports"
    natural_key = ("publication_id",)
    __table_args__ = (
        UniqueConstraint(*natural_key),
        CheckConstraint(f"data_cutoff ~ '{CUTOFF_PATTERN}'", name="data_cutoff"),
        CheckConstraint("(median_follow_up IS NULL) = (follow_up_unit IS NULL)", name="follow_up"),
    )

    phase: Mapped[Phase | None] = mapped_column(one_of(Phase))
    randomized: Mapped[bool | None]
    blinding: Mapped[Blinding | None] = mapped_column(one_of(Blinding))
    participants: Mapped[int | None]
    population: Mapped[str | None]
    primary_endpoint_met: Mapped[bool | None]
    conclusion: Mapped[Conclusion | None] = mapped_column(one_of(Conclusion))
    data_cutoff: Mapped[str | None]
    median_follow_up: Mapped[float | None]
    follow_up_unit: Mapped[str | None]
    partial_result_tags: Mapped[Texts]
    is_partial_result: Mapped[bool] = mapped_column(Computed("cardinality(partial_result_tags) > 0", persisted=True))
    # Printed results that no fact covers, each {"text": ..., "start": ..., "end": ...}.
    omissions: Mapped[JsonList]
