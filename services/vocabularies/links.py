"""The evidence tables that hold terms, and writing their links."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.bulk import among, update_rows
from models.evidence import Evidence
from models.fact import AdverseEvent
from models.study import PublicationIntervention, TrialDisease, TrialEndpoint
from services.vocabularies.matching import Link, Use, link_terms
from services.vocabularies.spelling import Kind


@dataclass(frozen=True)
class TermTable:
    kind: Kind
    model: type[Evidence]
    term: str
    # The column for each field of a link.
    columns: Mapping[str, str]
    # The steps that ask a model about the terms which code leaves.
    steps: tuple[str, ...] = ()

    def column(self, name: str) -> Any:
        return getattr(self.model, self.columns.get(name, name))

    def uses(self, session: Session, ids: Collection[int]) -> list[Use]:
        """The publications' terms, once each, in a fixed order."""
        terms = select(self.model.publication_id, self.column(self.term)).where(among(self.model.publication_id, ids))
        return sorted({(id, term) for id, term in session.execute(terms)})

    def open_uses(self, session: Session, ids: Collection[int]) -> list[Use]:
        """Those that neither a person nor code can link."""
        uses = self.uses(session, ids)
        linked = link_terms(session, self.kind, uses)
        return [use for use in uses if use not in linked]

    def link(self, session: Session, ids: Collection[int], chosen: Mapping[Use, Link] | None = None) -> set[int]:
        """Links the terms of locked publications, and returns those whose links have changed.

        People come first, then code, then `chosen` by the model. Without `chosen`, its earlier choices stay.
        """
        model = self.model
        stored = select(model.id, model.publication_id, self.column(self.term), *map(self.column, self.columns))
        rows = session.connection().execute(stored.where(among(model.publication_id, ids))).all()
        links = {**(chosen or {}), **link_terms(session, self.kind, {(row[1], row[2]) for row in rows})}
        fields, names, source = attrgetter(*self.columns), [*self.columns.values()], [*self.columns].index("source")
        changes, changed = [], set()
        for row in rows:
            id, publication_id, term, old = row[0], row[1], row[2], row[3:]
            link = links.get((publication_id, term))
            if link is None and chosen is None and old[source] == "model":
                continue
            # What is linked to nothing keeps its own name.
            new = fields(link if link and link.name else Link(None, term, None, None, link.source if link else None))
            if new != old:
                changes.append(dict(zip(names, new, strict=True), id=id))
                changed.add(publication_id)
        update_rows(session, self.model, changes)
        return changed


DRUGS = TermTable(
    "drug",
    PublicationIntervention,
    "name",
    {"concept_id": "drug_id", "source": "link_source", "ncit_code": "ncit_concept_id"},
    ("link_publication_drugs",),
)
ADVERSE_EVENTS = TermTable(
    "adverse_event",
    AdverseEvent,
    "term",
    {"concept_id": "endpoint_id", "source": "classification_source", "name": "standardized_name"},
    ("classify_adverse_events",),
)
DISEASES = TermTable("disease", TrialDisease, "name", {"concept_id": "disease_id", "source": "link_source"})
ENDPOINTS = TermTable(
    "endpoint",
    TrialEndpoint,
    "name",
    {"concept_id": "endpoint_id", "source": "link_source"},
    ("llm_classify_publication_endpoints_domains", "llm_match_publication_endpoints"),
)
TABLES = {table.kind: table for table in (DRUGS, ADVERSE_EVENTS, DISEASES, ENDPOINTS)}
