"""Step 18: links endpoints to the catalog, choosing within the domain groups of step 17."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.bulk import among
from models.publication import Publication
from models.study import TrialEndpoint
from models.vocabulary import Concept
from services.publications import llm_classify_publication_endpoints_domains as domains
from services.publications.term_step import Choice, Term, TermStep, open_terms
from services.question import Result
from services.vocabularies.candidates import endpoint_catalog
from services.vocabularies.links import ENDPOINTS
from services.vocabularies.lookalikes import could_mean
from services.vocabularies.matching import Link
from services.workflow.subjects import merge_llm_data

KEY = "endpoint_matcher"


class MatchEndpoints(TermStep):
    name = "llm_match_publication_endpoints"
    after = (domains.ClassifyEndpointDomains.name,)
    can_skip = True
    keys = (KEY,)
    table = ENDPOINTS

    def offers(
        self, session: Session, page: Sequence[Publication]
    ) -> Iterator[tuple[Publication, str, Term, Sequence[Link]]]:
        catalog = endpoint_catalog(session)
        for publication, written, term in open_terms(session, ENDPOINTS, page):
            classified = {found["endpoint"]: found for found in publication.llm_data.get(domains.KEY, ())}
            # Without step 17 there is nothing to narrow the catalog by.
            groups = (
                {group["name"] for group in classified[written]["domain_groups"]} if written in classified else catalog
            )
            links = [link for group in sorted(groups) for link in catalog.get(group, ())]
            yield (
                publication,
                written,
                term,
                [link for link in links if could_mean("endpoint", term.name, str(link.name))],
            )

    def llm_data(self, result: Result[Publication, Choice]) -> Mapping[str, Any]:
        """`write` fills the key, since it also holds the endpoints that code settles."""
        return {}

    def write(self, session: Session, results: Sequence[Result[Publication, Choice]]) -> None:
        super().write(session, results)
        said = {
            (r.subject.id, reply.question.about.written): reply.answer.confidence
            for r in results
            for reply in r.replies
        }
        data: dict[int, dict[str, list[Any]]] = {result.subject.id: {KEY: []} for result in results}
        linked = (
            select(TrialEndpoint.publication_id, TrialEndpoint.name, TrialEndpoint.link_source, Concept.name)
            .outerjoin(Concept, Concept.id == TrialEndpoint.endpoint_id)
            .where(among(TrialEndpoint.publication_id, data))
            .order_by(TrialEndpoint.name)
        )
        for id, name, source, concept in session.execute(linked):
            match = {"endpoint": concept, "confidence": said.get((id, name), 1), "source": source}
            data[id][KEY].append({"outcome_measure": name, "matches": [match] if concept else []})
        merge_llm_data(session, self, data)
