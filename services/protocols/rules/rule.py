"""A monitoring rule, or key risk indicator (KRI)."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from services.protocols.citation import Citation
from services.protocols.rules.drafts import Checked, Criterion

if TYPE_CHECKING:
    from services.protocols.ontology import Mark


class Category(NamedTuple):
    label: str
    sheet: str
    step: str


CATEGORIES = {
    "SOA": Category("Schedule of Activities", "SOA", "extract_soa_rules"),
    "ELIG": Category("Eligibility", "ELIGIBILITY", "extract_eligibility_rules"),
    "SAF": Category("Safety & Toxicity", "SAF&TOX", "extract_safety_rules"),
    "END": Category("Endpoints & Statistics", "END&STAT", "extract_endpoint_rules"),
    "OPS": Category("Operations & Compliance", "OPE&COM", "extract_operations_rules"),
}


@dataclass(eq=False)
class Rule:
    id: str
    category: str
    kind: Literal["check_in", "procedure_list", "procedure", "drafted"]
    name: str
    description: str
    text: str
    citation: Citation
    footnotes: list[str] = field(default_factory=list)
    # What a model has added to a rule of the grid. Their texts are part of `text`.
    details: list[Checked] = field(default_factory=list)
    visit: str | None = None
    marks: list["Mark"] = field(default_factory=list)
    criterion: Criterion | None = None
    # Why a person should look at the page.
    doubts: list[str] = field(default_factory=list)
    # Its page has no text of its own to check it against.
    pictured: bool = False

    @property
    def verdict(self) -> str:
        return "flagged" if self.doubts else "read from a picture" if self.pictured else "verified"

    @property
    def detail_citations(self) -> list[Citation]:
        return [detail.citation for detail in self.details if detail.citation]

    def as_json(self) -> dict[str, Any]:
        return {
            "kri_id": self.id,
            "kri_name": self.name,
            "description": self.description,
            "category_id": self.category,
            "category_label": CATEGORIES[self.category].label,
            "rule_for_llm": self.text,
            "protocol_reference": str(self.citation),
            "additional_footnotes": "\n".join(self.footnotes) or None,
            "detail_references": [str(citation) for citation in self.detail_citations],
            "verdict": self.verdict,
            "doubts": self.doubts,
        }
