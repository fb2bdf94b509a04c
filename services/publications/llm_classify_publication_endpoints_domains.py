"""Step 17: the domain groups of each endpoint, and whether it is reported as a milestone."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.bulk import among
from models.fact import Statistic, TrialOutcomeMeasure
from models.publication import Publication
from services.publications.fields import Confidence
from services.publications.term_step import open_terms
from services.question import Check, Question, Result, Schema
from services.step import ModelStep
from services.vocabularies.candidates import endpoint_catalog
from services.vocabularies.links import ENDPOINTS
from services.vocabularies.matching import Link, Use, link_terms
from services.vocabularies.qualifiers import TIMEPOINT
from services.workflow.subjects import merge_llm_data

KEY = "endpoint_domain_classifier"


class Group(Schema):
    name: str
    confidence: Confidence


class Domains(Schema):
    domain_groups: list[Group]
    is_time_to_event: bool


class ClassifyEndpointDomains(ModelStep[Publication, Domains]):
    name = "llm_classify_publication_endpoints_domains"
    after = ("post_process_publications",)
    can_skip = True
    answer = Domains
    keys = (KEY,)
    tier = "small"
    max_output_tokens = 2_000
    rejection = "named a group that was not offered"

    def questions(self, session: Session, page: Sequence[Publication]) -> Sequence[Question[Publication]]:
        groups = {group: [link.name for link in links[:5]] for group, links in endpoint_catalog(session).items()}
        return [
            Question(publication, term.question(groups=groups), (written, groups))
            for publication, written, term in open_terms(session, ENDPOINTS, page)
        ]

    def check(self, question: Question[Publication], answer: Domains) -> Check:
        _, groups = question.about
        unknown = [group.name for group in answer.domain_groups if group.name not in groups]
        return Check(fatal=[f'There is no group "{name}". Choose from {", ".join(groups)}.' for name in unknown])

    def llm_data(self, result: Result[Publication, Domains]) -> Mapping[str, Any]:
        """`write` fills the key, since it also holds the endpoints that code settles."""
        return {}

    def write(self, session: Session, results: Sequence[Result[Publication, Domains]]) -> None:
        ids = [result.subject.id for result in results]
        ENDPOINTS.link(session, ids)
        uses = ENDPOINTS.uses(session, ids)
        domains = {(r.subject.id, reply.question.about[0]): reply.answer for r in results for reply in r.replies}
        domains |= {use: _domains_of(link) for use, link in link_terms(session, "endpoint", uses).items()}
        at_fixed_time = _rates_at_a_fixed_time(session, ids)
        data: dict[int, dict[str, list[Any]]] = {id: {KEY: []} for id in ids}
        for id, name in uses:
            found = domains.get((id, name)) or Domains(domain_groups=[], is_time_to_event=False)
            is_milestone = found.is_time_to_event and (
                (id, name) in at_fixed_time or bool(TIMEPOINT.search(name.lower()))
            )
            groups = [group.model_dump() for group in found.domain_groups]
            data[id][KEY].append({"endpoint": name, "domain_groups": groups, "is_milestone": is_milestone})
        merge_llm_data(session, self, data)


def _domains_of(link: Link) -> Domains:
    timed = link.domain in ("survival", "progression", "recurrence") or str(link.name).startswith(
        ("Time ", "Duration ")
    )
    return Domains(domain_groups=[Group(name=link.domain, confidence=1)] if link.domain else [], is_time_to_event=timed)


def _rates_at_a_fixed_time(session: Session, ids: Sequence[int]) -> set[Use]:
    """Two parts of the test for a milestone. The third is that the endpoint is a time to an event."""
    measure = TrialOutcomeMeasure
    rates = select(measure.publication_id, measure.endpoint, measure.timepoint).where(
        among(measure.publication_id, ids), measure.statistic == Statistic.RATE
    )
    return {(id, name) for id, name, timepoint in session.execute(rates) if TIMEPOINT.search((timepoint or "").lower())}
