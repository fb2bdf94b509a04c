"""A document's claims, and the questions whose answers could overturn them."""

import re
from collections.abc import Iterable
from typing import Literal, get_args

from services.appraisal.shapes import Dated, Quoted, Shape, TextRead

Level = Literal["HIGH", "MEDIUM", "LOW"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Claim(Quoted):
    # From 1, the most important.
    number: int
    text: str


class ResearchQuestion(Shape):
    question: str
    reasoning: str
    claim_number: int
    target_claim: str
    # Names for what the claim is about, which all its questions share.
    topic_keywords: list[str]
    search_keywords: list[str]
    priority: Level

    @property
    def keywords(self) -> list[str]:
        return [*self.topic_keywords, *self._other_keywords]

    @property
    def broad_query(self) -> str:
        """For PubMed: any of the keywords."""
        return _any_of(self.keywords)

    @property
    def query(self) -> str:
        """For PubMed: the topic, and any of the other keywords."""
        groups = _any_of(self.topic_keywords), _any_of(self._other_keywords)
        return " AND ".join(f"({group})" for group in groups if group)

    @property
    def _other_keywords(self) -> list[str]:
        topic = {keyword.lower() for keyword in self.topic_keywords}
        return [keyword for keyword in self.search_keywords if keyword.lower() not in topic]


class Analysis(Dated):
    document_title: str
    main_claims: list[Claim]
    # The most urgent first.
    counterfactual_questions: list[ResearchQuestion]
    overall_assessment: str
    confidence_level: Level
    read: TextRead
    flagged_left_out: int = 0

    @property
    def high_priority_questions(self) -> list[ResearchQuestion]:
        return [question for question in self.counterfactual_questions if question.priority == "HIGH"]

    @property
    def queries(self) -> list[str]:
        return [question.query for question in self.counterfactual_questions]

    def questions_on(self, claim: Claim) -> list[ResearchQuestion]:
        return [question for question in self.counterfactual_questions if question.claim_number == claim.number]

    def without_flagged(self) -> "Analysis":
        """The same without the claims that the document was not shown to make, and without their questions."""
        claims = {claim.number: claim for claim in self.main_claims if not claim.flagged}
        questions = [question for question in self.counterfactual_questions if question.claim_number in claims]
        kept = {"main_claims": list(claims.values()), "counterfactual_questions": questions}
        left_out = self.flagged_left_out + len(self.main_claims) - len(claims)
        return self.model_copy(update=kept | {"flagged_left_out": left_out})


def _any_of(keywords: Iterable[str]) -> str:
    """Each in quotes and without PubMed's own signs, so that no keyword can act as an operator or a field tag."""
    phrases = (" ".join(re.sub(r'["“”()\[\]*#&|:`]', " ", keyword).split()) for keyword in keywords)
    return " OR ".join(f'"{phrase}"' for phrase in phrases if phrase)
