"""What the readers find in a file or a service's reply."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from services.errors import PipelineError

PUBMED_FORMATS = ("pubmed_xml", "medline")
# Sources that add to papers already found, and so count for nothing in a review's tally of records.
ATTACHED = "attached PDF"
LOOK_UP = "PubMed look-up"


class BadRecord(ValueError):
    """One record cannot be used; its neighbours can."""


class BadFile(PipelineError):
    """Reading cannot go on. What came before this point is good."""


class UnknownFormat(BadFile):
    """It is text, but in none of the formats."""


@dataclass(slots=True)
class Record:
    """One database's description of one paper."""

    format: str
    pmid: str | None = None
    doi: str | None = None
    accession: str = ""
    title: str = ""
    abstract: str = ""
    full_text: list[dict[str, str]] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)
    journal: str = ""
    year: int | None = None
    volume: str = ""
    pages: str = ""
    publication_types: list[str] = field(default_factory=list)
    registry_records: list[dict[str, str]] = field(default_factory=list)
    # PubMed's own: the version of the PMID, and the day of its last revision as YYYYMMDD.
    version: int = 1
    revised: str = ""

    def __post_init__(self) -> None:
        if not (self.pmid or self.doi or self.title or self.abstract or self.full_text):
            raise BadRecord("it has no title, abstract, PMID or DOI; give it one")


@dataclass(frozen=True, slots=True)
class Notice:
    """PubMed's word about the paper with this PMID, which may be imported before it, after it or never."""

    pmid: str
    kind: str
    # What published the notice (a PMID or a citation); for a deletion, the version that was deleted.
    reference: str
    revised: str = ""


@dataclass(slots=True)
class Trial:
    """A registry record, as the columns of `clinical_trials`."""

    columns: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Rejection:
    reason: str


Item = Record | Notice | Trial | Rejection
# An item with its place in the file, such as "line 12".
Placed = tuple[str, Item]

Raw = TypeVar("Raw")


def attempt(place: str, convert: Callable[[Raw], list[Item]], raw: Raw) -> Iterator[Placed]:
    """The items that `convert` makes of one raw record, or else its rejection."""
    try:
        items = convert(raw)
    except BadRecord as error:
        items = [Rejection(str(error))]
    for item in items:
        yield place, item
