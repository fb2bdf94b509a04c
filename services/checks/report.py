"""What checking a publication finds."""

from dataclasses import dataclass
from typing import Literal

from services.checks.facts import Kind
from services.checks.quotes import Quote
from services.checks.reading.text import Text

Verdict = Literal["verified", "flagged"]
ArmSupport = Literal["confirmed", "not_contradicted", "contradicted"]


@dataclass(slots=True)
class FactCheck:
    """`problems` flag the fact and are worded for a re-ask; `notes` do not flag it."""

    kind: Kind
    index: int
    problems: list[str]
    notes: list[str]
    quote: Quote | None = None  # in the source's own characters; None when it is not there
    arm_support: ArmSupport | None = None  # None when the fact names no arm or its numbers were not found

    @property
    def verdict(self) -> Verdict:
        return "flagged" if self.problems else "verified"


@dataclass(frozen=True, slots=True)
class Omission:
    """A printed result that no fact covers."""

    text: str
    start: int
    end: int
    sentence: str

    @property
    def problem(self) -> str:
        return f'No fact covers "{self.text}" in: "{self.sentence}"'


@dataclass(frozen=True, slots=True)
class DesignProblem:
    """A dose or sample size that the text does not give."""

    key: str  # participants, n, dose, dose_min, dose_max, rp2d or dose_unit
    problem: str
    arm: int | None = None  # index in `arms`
    intervention: int | None = None  # index in that arm's `interventions`


@dataclass(frozen=True, slots=True)
class Report:
    facts: list[FactCheck]
    omissions: list[Omission]
    design: list[DesignProblem]
    text: Text  # the abstract as it was read, for a caller's further checks
