"""A study's population, intervention, comparison and outcome."""

from pydantic import computed_field

from services.appraisal.shapes import WITHHELD, Dated, Quoted, TextRead

COMPONENTS = ("population", "intervention", "comparison", "outcome")
NOT_STATED = "Not clearly stated"
MIN_CONFIDENCE = 0.5


class Component(Quoted):
    text: str = NOT_STATED
    # From 0 to 1 in steps of 0.2. It is 0 for a component that is not stated or is flagged.
    confidence: float = 0.0


class SampleSize(Quoted):
    # None where it is withheld.
    n: int | None

    def __str__(self) -> str:
        return WITHHELD if self.n is None else f"N={self.n}"


class Pico(Dated):
    population: Component
    intervention: Component
    comparison: Component
    outcome: Component
    study_type: str | None
    sample_size: SampleSize | None
    read: TextRead

    @property
    def components(self) -> dict[str, Component]:
        return {name: getattr(self, name) for name in COMPONENTS}

    @computed_field  # type: ignore[prop-decorator]
    @property
    def confidence(self) -> float:
        """The mean of the four components' confidences."""
        return round(sum(component.confidence for component in self.components.values()) / len(COMPONENTS), 2)

    @property
    def problems(self) -> list[str]:
        parts = [*self.components.values(), *filter(None, [self.sample_size])]
        return [problem for part in parts for problem in part.problems]

    def without_flagged(self) -> "Pico":
        """The same without the words and numbers that the text did not bear out."""
        withheld: dict[str, Quoted] = {
            name: Component(text=WITHHELD, problems=component.problems)
            for name, component in self.components.items()
            if component.flagged
        }
        if self.sample_size and self.sample_size.flagged:
            withheld["sample_size"] = SampleSize(n=None, problems=self.sample_size.problems)
        return self.model_copy(update=withheld)

    def summary(self) -> str:
        """A few lines for a person to read."""
        size = self.sample_size
        lines = [
            f"Study type:   {self.study_type or NOT_STATED}",
            f"Sample size:  {size or NOT_STATED}{' (flagged)' if size and size.flagged else ''}",
        ]
        for name, component in self.components.items():
            grade = "flagged" if component.flagged else f"{component.confidence:.1f}"
            lines.append(f"{name.capitalize() + ':':13} {component.text} ({grade})")
            if component.quote:
                lines.append(f'{"":13} "{" ".join(component.quote.text.split())}"')
        return "\n".join([*lines, f"Confidence:   {self.confidence:.2f}, from {self.read}"])
