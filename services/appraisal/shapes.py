"""What the results of the appraisal steps share."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

WITHHELD = "Withheld: it failed its checks"


class Shape(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Dated(Shape):
    created_at: datetime = Field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))


class Passage(Shape):
    """A quote that code has found, in the document's own characters. The offsets are into that section's text."""

    text: str
    section: str
    start: int
    end: int


class Quoted(Shape):
    """A statement with the passage that it rests on. With problems it is flagged, and without them verified."""

    quote: Passage | None = None
    problems: list[str] = []

    @property
    def flagged(self) -> bool:
        return bool(self.problems)


class TextRead(Shape):
    """What the model was shown. The title and abstract always are, so only the full text's sections are listed."""

    source: Literal["abstract", "full text"]
    sections: list[str]
    left_out: list[str]

    def __str__(self) -> str:
        without = f", without these sections, which did not fit: {'; '.join(self.left_out)}" if self.left_out else ""
        return f"the {self.source}{without}"
