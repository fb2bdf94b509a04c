"""The citations that a report rests on."""

from datetime import date

from pydantic import AliasChoices, ConfigDict, Field, ValidationError, field_validator

from services.appraisal.shapes import Shape
from services.errors import PipelineError


class Citation(Shape):
    """Any of the fields will do. The more it says of what the paper found, the better it can be questioned."""

    model_config = ConfigDict(coerce_numbers_to_str=True, validate_by_name=True)

    # As it would stand in a list of references.
    reference: str | None = None
    title: str | None = Field(default=None, validation_alias=AliasChoices("title", "document_title"))
    authors: list[str] | str | None = None
    year: str | None = Field(default=None, validation_alias=AliasChoices("year", "publication_date"))
    pmid: str | None = None
    doi: str | None = None
    summary: str | None = None
    passage: str | None = None
    abstract: str | None = None

    @field_validator("year", mode="before")
    @classmethod
    def _year_of_date(cls, value: object) -> object:
        return value.year if isinstance(value, date) else value

    @property
    def has_findings(self) -> bool:
        return bool(self.summary or self.passage or self.abstract)

    def __str__(self) -> str:
        authors = self.authors
        if isinstance(authors, list):
            authors = ", ".join(authors[:3]) + (" et al." if authors[3:] else "")
        fields = {"Reference": self.reference, "Title": self.title, "Authors": authors, "Year": self.year}
        fields |= {"PMID": self.pmid, "DOI": self.doi}
        fields |= {"Summary": self.summary, "Passage": self.passage, "Abstract": self.abstract}
        return "\n".join(f"{name}: {value}" for name, value in fields.items() if value)


def citation_of(given: object, number: int) -> Citation:
    """From a line of text, a mapping, or any object with a citation's attributes."""
    try:
        cited = (
            Citation(reference=given)
            if isinstance(given, str)
            else Citation.model_validate(given, from_attributes=True)
        )
    except ValidationError as error:
        field = "".join(map(str, error.errors()[0]["loc"][:1])) or "content"
        raise PipelineError(f"Citation {number}: its {field} is not text. Write it as a string.") from None
    if not str(cited):
        raise PipelineError(f"Citation {number} says nothing. Give it one of: {', '.join(Citation.model_fields)}.")
    return cited
