"""A publication's evidence in the facts format, with the keys that the product adds to it."""

from typing import Any

from services.checks.facts import Fact, Kind, PublicationFacts

Json = dict[str, Any]

# Labels have no keys for these, and file them under the subgroup, timepoint or endpoint.
_QUALIFIERS = ("assessor", "analysis_set", "variant")


class Extracted:
    def __init__(self, record: Json) -> None:
        self.record = record
        self.facts = PublicationFacts.model_validate(record | {"abstract": record.get("abstract") or ""})

    def of_kind(self, kind: Kind) -> list[tuple[Fact, str | None, str]]:
        """Each fact with its verdict and its qualifiers."""
        return [
            (fact, row.get("verdict"), " ".join(str(row[key]) for key in _QUALIFIERS if row.get(key)))
            for fact, row in zip(getattr(self.facts, kind), self.record.get(kind, ()), strict=True)
        ]
