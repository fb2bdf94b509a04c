"""Turns filters into SQL: a quick choice of the publications that may match, and the exact conditions on facts."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Exists,
    Text,
    and_,
    case,
    cast,
    exists,
    false,
    func,
    or_,
    select,
    text,
    true,
    union_all,
)
from sqlalchemy.dialects.postgresql import array
from sqlalchemy.orm import Session

from models.bulk import among
from models.fact import AdverseEvent
from models.publication import Publication, has_text
from models.review import FactReview
from models.study import (
    OVERALL,
    PublicationIntervention,
    SubgroupKind,
    TrialArm,
    TrialDisease,
    TrialEndpoint,
    TrialSubgroup,
)
from models.trial_report import TrialLink, TrialReport
from models.views import all_evidence
from services.evidence.biomarkers import has_biomarker
from services.evidence.filters import Filters, WantedResult
from services.evidence.terms import Column, Term
from services.lookup import collection_ids
from services.publications.registry_ids import canonical_registry_id

FACT = all_evidence.c


class Selection:
    def __init__(self, session: Session, filters: Filters) -> None:
        self.filters = filters
        self._session = session
        # A server with default settings would spend longer compiling the query than running it.
        session.execute(text("SET LOCAL jit = off"))
        self._on_publications: list[ColumnElement[bool]] = []
        self._on_facts: list[ColumnElement[bool]] = []
        self._results: list[tuple[Any, Column]] = []
        for name, typed in filters.given.items():
            getattr(self, f"_by_{name}")(typed)
        chosen = select(Publication.id, Publication.year).where(Publication.llm_data_processed, *self._on_publications)
        # Most publications have the wanted endpoint, so it is looked for last. OFFSET 0 holds the planner to that.
        paper = chosen.offset(0).subquery().c
        has_result = [exists().where(model.publication_id == paper.id, is_it) for model, is_it in self._results]
        listed = select(paper.id).where(or_(*has_result) if has_result else true())
        listed = listed.order_by(paper.year.desc().nulls_last(), paper.id.desc())
        # The newest first. Some may turn out to have no fact that matches.
        self.ids: list[int] = session.scalars(select(func.array(listed.scalar_subquery()))).one()

    def matches(self, ids: Collection[int]) -> ColumnElement[bool]:
        """The facts of these publications that pass the filters, whether they are left out or not."""
        return and_(among(FACT.publication_id, ids), *self._on_facts)

    def shows(self, ids: Collection[int]) -> ColumnElement[bool]:
        return and_(self.matches(ids), FACT.left_out.contained_by(sorted(self.filters.include)))

    def _require(self, *any_of: Exists) -> None:
        self._on_publications.append(or_(*any_of))

    def _by_search(self, words: str) -> None:
        # A common word reads most of the table in order, and announcing each block first takes a quarter of the time.
        self._session.execute(text("SET LOCAL effective_io_concurrency = 0"))
        self._on_publications.append(has_text(words))

    def _by_collection(self, name: str) -> None:
        self._on_publications.append(among(Publication.id, collection_ids(self._session, name)))

    def _by_trial(self, typed: str) -> None:
        self._require(_with(TrialLink, TrialLink.registry_id == (canonical_registry_id(typed) or typed)))

    def _by_phase(self, typed: str) -> None:
        self._require(_with(TrialReport, TrialReport.phase.in_(self.filters.phases)))

    def _by_line(self, typed: str) -> None:
        lines = array(self.filters.lines, type_=Text)
        self._require(_with(TrialSubgroup, TrialSubgroup.treatment_lines.bool_op("?|")(lines)))
        self._on_facts.append(FACT.treatment_lines.has_any(lines))

    def _by_drug(self, typed: str) -> None:
        given = PublicationIntervention
        drugs = [
            Term.find(self._session, "drug", drug).is_meant_by(given.name, given.drug_id) for drug in self.filters.drugs
        ]
        for is_drug in drugs:
            self._require(_with(given, is_drug))
        arms = select(given.arm).where(_is_own(given)).group_by(given.arm).having(*map(func.bool_or, drugs))
        arms = arms.correlate(all_evidence)
        # A result for all arms together is the drug's only if each arm had it.
        other_arm = exists().where(_is_own(TrialArm), TrialArm.name.not_in(arms))
        self._on_facts.append(or_(FACT.arm.in_(arms), FACT.versus.in_(arms), FACT.arm.is_(None) & ~other_arm))

    def _by_disease(self, typed: str) -> None:
        term = Term.find(self._session, "disease", typed)
        is_subtype = TrialDisease.subtype.is_not(None) & term.is_in(TrialDisease.subtype + " " + TrialDisease.name)
        is_disease = term.is_meant_by(TrialDisease.name, TrialDisease.disease_id) | is_subtype
        # A trial of a broader disease, such as solid tumors, may report this one as a cohort.
        # Those with liver metastases have no liver cancer. Only CASE keeps that slow pattern last.
        is_no_site = ~TrialSubgroup.name.regexp_match("metastas[ei]s|involvement", flags="i")
        is_cohort = (TrialSubgroup.kind == SubgroupKind.DISEASE) & case(
            (term.is_in(TrialSubgroup.name), is_no_site), else_=false()
        )
        either = union_all(
            select(TrialDisease.publication_id).where(is_disease), select(TrialSubgroup.publication_id).where(is_cohort)
        )
        self._on_publications.append(Publication.id.in_(either))
        # In a trial of several diseases, the other diseases' cohorts are not wanted.
        several = exists().where(_is_own(TrialDisease), is_disease.is_not(true()))
        cohort = exists().where(
            _is_own(TrialSubgroup), TrialSubgroup.name == FACT.subgroup, TrialSubgroup.kind == SubgroupKind.DISEASE
        )
        its_name = exists().where(_is_own(TrialDisease), is_disease, _holds(FACT.subgroup, TrialDisease.name))
        of_trial = exists().where(_is_own(TrialDisease), is_disease) & or_(
            ~cohort, ~several, term.is_in(FACT.subgroup), its_name
        )
        of_cohort = exists().where(_is_own(TrialSubgroup), TrialSubgroup.name == FACT.subgroup, is_cohort)
        self._on_facts.append(of_trial | of_cohort)

    def _by_biomarker(self, typed: str) -> None:
        marker = func.jsonb_array_elements(TrialDisease.biomarkers).column_valued("marker")
        named = func.concat_ws(" ", marker.op("->>")("name"), marker.op("->>")("status"))
        of_patients = (cast(TrialDisease.biomarkers, Text) != "[]") & select(marker).where(
            has_biomarker(named, typed)
        ).exists()
        of_subgroup = (TrialSubgroup.name != OVERALL) & has_biomarker(TrialSubgroup.name, typed)
        self._require(_with(TrialDisease, of_patients), _with(TrialSubgroup, of_subgroup))
        self._on_facts.append(has_biomarker(FACT.subgroup, typed) | exists().where(_is_own(TrialDisease), of_patients))

    def _by_endpoint(self, typed: str) -> None:
        # A reviewer may have added a result that the tables lack.
        self._results.append((FactReview, FactReview.stands))
        wanted = []
        for result in self.filters.results:
            toxicity = Term.find(self._session, "adverse_event", result.name) if result.name else None
            endpoint = Term.find(self._session, "endpoint", result.name) if result.name else None
            if not result.statistic and not (
                endpoint and endpoint.concept_ids and toxicity and not toxicity.concept_ids
            ):
                columns = AdverseEvent.term, AdverseEvent.endpoint_id, AdverseEvent.grade_min
                self._results.append((AdverseEvent, _is_toxicity(result, toxicity, *columns)))
                is_it = _is_toxicity(result, toxicity, FACT.term, FACT.concept_id, FACT.grade_min)
                wanted.append(and_(is_it, *(FACT[mark] for mark in result.marks)))
            if endpoint and not (result.least_grade or result.marks):
                self._results.append(
                    (TrialEndpoint, endpoint.is_meant_by(TrialEndpoint.name, TrialEndpoint.endpoint_id))
                )
                statistic = FACT.statistic == result.statistic if result.statistic else true()
                wanted.append(endpoint.is_meant_by(FACT.endpoint, FACT.concept_id) & statistic)
        self._on_facts.append(or_(false(), *wanted))


def _is_toxicity(
    result: WantedResult, term: Term | None, name: Column, id: Column, grade: Column
) -> ColumnElement[bool]:
    is_named = term.is_meant_by(name, id) if term else name.is_not(None)
    return (grade >= result.least_grade) & is_named if result.least_grade else is_named


def _with(model: Any, condition: Column) -> Exists:
    return exists().where(model.publication_id == Publication.id, condition)


def _is_own(model: Any) -> ColumnElement[bool]:
    return and_(model.publication_id == FACT.publication_id)


def _holds(whole: Column, part: Column) -> ColumnElement[bool]:
    return func.strpos(func.lower(whole), func.lower(part)) > 0
