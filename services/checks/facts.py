"""The facts format. An absent key means "not stated", and keys that are not known here are ignored."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict

Kind = Literal["measurements", "comparisons", "adverse_events"]
KINDS: tuple[Kind, ...] = ("measurements", "comparisons", "adverse_events")

Value = float | Literal["not_reached", "not_estimable"]

Item = TypeVar("Item")
# Other tools write null for a list that is empty.
Many = Annotated[list[Item], BeforeValidator(lambda items: [] if items is None else items)]


class Part(BaseModel):
    model_config = ConfigDict(extra="ignore", allow_inf_nan=False, defer_build=True, coerce_numbers_to_str=True)


class Design(Part):
    phase: str | None = None
    randomized: bool | None = None
    participants: float | None = None
    disease: str | None = None
    primary_endpoint_met: bool | None = None


class Intervention(Part):
    name: str = ""
    role: str | None = None
    dose: float | None = None
    dose_min: float | None = None
    dose_max: float | None = None
    rp2d: float | None = None
    dose_unit: str | None = None


class Arm(Part):
    name: str
    kind: str | None = None  # experimental, control or historical_control
    n: float | None = None
    interventions: Many[Intervention] = []


class Fact(Part):
    """Every key is optional, so that an incomplete fact is flagged and does not take its neighbours with it."""

    quote: str | None = None
    arm: str | None = None
    subgroup: str | None = None

    def get(self, key: str) -> Any:
        """A key's value; None also where this kind of fact has no such key."""
        return self.__dict__.get(key)


class Outcome(Fact):
    endpoint: str | None = None
    timepoint: str | None = None
    value: Value | None = None
    value_op: str | None = None  # the sign of a value that is printed as a limit: "<1%"
    interval: str | None = None
    ci_level: float | None = None
    low: Value | None = None
    high: Value | None = None


class Measurement(Outcome):
    statistic: str | None = None
    unit: str | None = None
    n: float | None = None
    total: float | None = None


class Comparison(Outcome):
    versus: str | None = None
    versus_subgroup: str | None = None
    measure: str | None = None
    unit: str | None = None
    p: float | None = None
    p_op: str | None = None


class AdverseEvent(Fact):
    term: str | None = None
    grade_min: int | None = None
    grade_max: int | None = None
    serious: bool | None = None
    related: bool | None = None
    n: float | None = None
    total: float | None = None
    percent: float | None = None
    percent_op: str | None = None


class PublicationFacts(Part):
    id: str = ""
    title: str | None = None
    abstract: str
    registry_ids: Many[str] = []
    design: Design | None = None
    arms: Many[Arm] = []
    measurements: Many[Measurement] = []
    comparisons: Many[Comparison] = []
    adverse_events: Many[AdverseEvent] = []

    def facts(self) -> list[tuple[Kind, int, Fact]]:
        return [(kind, index, fact) for kind in KINDS for index, fact in enumerate(getattr(self, kind))]
