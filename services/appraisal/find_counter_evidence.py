"""Searches for the papers that a document's questions call for, and has each judged against its claims.

Each paper is a question of its own, so searching again after an import buys only the papers that are new.
"""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.appraisal import CounterEvidenceSearch, CounterfactualAnalysis
from models.bulk import among
from models.publication import Publication
from services.appraisal.analyze_counterfactuals import AnalyzeCounterfactuals
from services.appraisal.counter_evidence import Candidate, Judgement, Search, Stance
from services.appraisal.counterfactual import Analysis
from services.appraisal.marks import candidate_of
from services.appraisal.reading import Reading
from services.appraisal.search import candidates_for
from services.appraisal.search_index import index_size, update_index
from services.appraisal.step import AppraisalStep, whole_number
from services.errors import WrongCall
from services.question import Check, Question, Result, Schema
from services.step import Condition, Skip

# For a paper that has full text but no abstract.
_MOST_CHARACTERS = 20_000


class JudgementAnswer(Schema):
    claim: int
    stance: Stance
    quote: str | None
    reason: str | None


class Judgements(Schema):
    judgements: list[JudgementAnswer]
    same_study: bool


class _About(NamedTuple):
    analysis: Analysis
    candidate: Candidate
    reading: Reading
    searched: int


class FindCounterEvidence(AppraisalStep[Judgements]):
    name = "find_counter_evidence"
    after = (AnalyzeCounterfactuals.name,)
    answer = Judgements
    table = CounterEvidenceSearch
    default_options: ClassVar[Mapping[str, str]] = {"candidates": "5", "pubmed": "no"}
    max_output_tokens = 4_000
    page_size = 25
    usual_questions = 12
    slow_questions = True
    rejection = "did not judge each claim once"

    @classmethod
    def clean_option(cls, name: str, value: str) -> str:
        if name == "candidates":
            return whole_number(name, value, 1, 50)
        if value.lower() not in ("yes", "no", "true", "false"):
            raise WrongCall(f"{name} must be yes or no, not {value}.")
        return "yes" if value.lower() in ("yes", "true") else "no"

    def conditions(self) -> Sequence[Condition]:
        return [
            Skip(when=~self.has_output_of(AnalyzeCounterfactuals.name), because="it has no text to take claims from")
        ]

    def questions(self, session: Session, page: Sequence[Publication]) -> Sequence[Question[Publication]]:
        update_index(session)
        questions = []
        for subject in page:
            # A row whose analysis has just been retracted is no longer this job's, and nothing of it is stored.
            if stored := session.get(CounterfactualAnalysis, subject.id):
                analysis = Analysis.model_validate(stored.result).without_flagged()
                searched = self._searched(session, subject)
                papers = self._papers(session, subject, analysis)
                questions += [self._question(subject, analysis, paper, searched) for paper in papers]
        return questions

    def check(self, question: Question[Publication], answer: Judgements) -> Check:
        about: _About = question.about
        numbers = [claim.number for claim in about.analysis.main_claims]
        if sorted(given.claim for given in answer.judgements) != numbers:
            return Check(fatal=[f"Give exactly one judgement for each claim: {', '.join(map(str, numbers))}."])
        judgements = [_judgement(given, about) for given in answer.judgements]
        candidate = about.candidate.model_copy(update={"judgements": judgements, "same_trial": answer.same_study})
        return Check([problem for judgement in judgements for problem in judgement.problems], findings=candidate)

    def result_of(self, session: Session, result: Result[Publication, Judgements]) -> Search:
        replies, subject = result.replies, result.subject
        return Search(
            searched=replies[0].question.about.searched if replies else self._searched(session, subject),
            pubmed=self._asks_pubmed(subject),
            candidates=[reply.check.findings for reply in replies],
        )

    def _papers(self, session: Session, subject: Publication, analysis: Analysis) -> list[Publication]:
        count, by_claim = int(self.options["candidates"]), map(analysis.questions_on, analysis.main_claims)
        ids = {id for questions in by_claim for id in candidates_for(session, questions, count, subject.id)}
        papers = list(session.scalars(select(Publication).where(among(Publication.id, ids)).order_by(Publication.id)))
        if self._asks_pubmed(subject):
            # It brings the XML reader with it.
            from services.appraisal.pubmed import pubmed_papers

            known = {name for paper in (subject, *papers) for name in _names_of(paper)}
            papers += [p for p in pubmed_papers(session, subject, analysis, count) if known.isdisjoint(_names_of(p))]
        return papers

    def _question(
        self, subject: Publication, analysis: Analysis, paper: Publication, searched: int
    ) -> Question[Publication]:
        reading = Reading(paper, None if paper.abstract else _MOST_CHARACTERS)
        claims = "".join(f"{claim.number}. {claim.text}\n" for claim in analysis.main_claims)
        text = f"<claims>\nFrom: {analysis.document_title}\n{claims}</claims>\n<paper>\n{reading.text}</paper>"
        return Question(subject, text, _About(analysis, candidate_of(paper), reading, searched))

    def _searched(self, session: Session, subject: Publication) -> int:
        """A paper is in the index itself, and a report is not."""
        return max(index_size(session) - (not subject.confidential), 0)

    def _asks_pubmed(self, subject: Publication) -> bool:
        """Keywords give away what a report is about, so a confidential one's stay on this machine."""
        return self.options["pubmed"] == "yes" and not subject.confidential


def _names_of(paper: Publication) -> list[object]:
    """What shows that two records are one paper. A DOI alone does not: a meeting's abstracts share theirs."""
    return [name for name in (paper.pmid, paper.abstract, paper.doi and (paper.doi, paper.title[:20].lower())) if name]


def _judgement(given: JudgementAnswer, about: _About) -> Judgement:
    if given.stance == "unrelated":
        return Judgement(claim_number=given.claim, stance=given.stance)
    claims = " ".join(f"{claim.number} {claim.text}" for claim in about.analysis.main_claims)
    quote, problems = about.reading.verify(f"Claim {given.claim}", given.reason or "", given.quote, also=claims)
    return Judgement(claim_number=given.claim, stance=given.stance, reason=given.reason, quote=quote, problems=problems)
