"""A document's main claims, and the questions that would test them."""

from typing import Annotated

from pydantic import Field, StringConstraints

from models.appraisal import CounterfactualAnalysis
from models.publication import Publication
from services.appraisal.counterfactual import LEVELS, Analysis, Claim, Level, ResearchQuestion
from services.appraisal.reading import Reading
from services.appraisal.step import ReadingStep
from services.publications.fields import Name
from services.question import Check, Question, Schema

Sentences = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=3_000)]


# The lists allow more than the prompt asks for: their limits only keep a runaway answer from setting off searches.
class QuestionAnswer(Schema):
    question: Sentences
    reasoning: Sentences
    search_keywords: list[Name] = Field(min_length=1, max_length=16)
    priority: Level


class ClaimAnswer(Schema):
    claim: Sentences
    quote: str
    topic_keywords: list[Name] = Field(max_length=8)
    questions: list[QuestionAnswer] = Field(min_length=1, max_length=6)


class AnalysisAnswer(Schema):
    main_claims: list[ClaimAnswer] = Field(max_length=10)
    overall_assessment: str
    confidence_level: Level


class AnalyzeCounterfactuals(ReadingStep[AnalysisAnswer]):
    name = "analyze_counterfactuals"
    answer = AnalysisAnswer
    table = CounterfactualAnalysis
    tier = "reasoning"
    max_output_tokens = 16_000

    def check(self, question: Question[Publication], answer: AnalysisAnswer) -> Check:
        reading: Reading = question.about
        claims, questions = [], []
        for number, given in enumerate(answer.main_claims, 1):
            quote, problems = reading.verify(f"Claim {number}", given.claim, given.quote)
            claims.append(Claim(number=number, text=given.claim, quote=quote, problems=problems))
            target = {"claim_number": number, "target_claim": given.claim, "topic_keywords": given.topic_keywords}
            questions += [ResearchQuestion.model_validate(dict(asked) | target) for asked in given.questions]
        analysis = Analysis(
            document_title=question.subject.title or "Untitled document",
            main_claims=claims,
            counterfactual_questions=sorted(questions, key=lambda asked: LEVELS.index(asked.priority)),
            overall_assessment=answer.overall_assessment.strip(),
            confidence_level=answer.confidence_level,
            read=reading.read,
        )
        return Check([problem for claim in claims for problem in claim.problems], findings=analysis)
