"""The question that a study addresses: its population, intervention, comparison and outcome."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, WithJsonSchema

from models.appraisal import PicoExtraction
from models.publication import Publication
from services.appraisal.pico import NOT_STATED, Component, Pico, SampleSize
from services.appraisal.reading import Reading
from services.appraisal.step import ReadingStep
from services.checks.numbers import printed_numbers
from services.publications.fields import Count, Words
from services.question import Check, Question, Schema
from services.step import Condition, Skip

SCALE = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)


class ComponentAnswer(Schema):
    text: str | None
    quote: str | None
    confidence: Annotated[float, Field(ge=0, le=1), WithJsonSchema({"type": "number", "enum": list(SCALE)})]


class SampleSizeAnswer(Schema):
    counts: list[Count]
    quote: str


class PicoAnswer(Schema):
    population: ComponentAnswer
    intervention: ComponentAnswer
    comparison: ComponentAnswer
    outcome: ComponentAnswer
    study_type: Words | None
    sample_size: SampleSizeAnswer | None


class ExtractPico(ReadingStep[PicoAnswer]):
    name = "extract_pico"
    answer = PicoAnswer
    table = PicoExtraction
    max_output_tokens = 6_000

    def conditions(self) -> Sequence[Condition]:
        own_report = Skip(when=Publication.confidential.is_(True), because="it is your own report, not a study")
        return [own_report, *super().conditions()]

    def check(self, question: Question[Publication], answer: PicoAnswer) -> Check:
        reading: Reading = question.about
        pico = Pico(
            population=_component("population", answer.population, reading),
            intervention=_component("intervention", answer.intervention, reading),
            comparison=_component("comparison", answer.comparison, reading),
            outcome=_component("outcome", answer.outcome, reading),
            study_type=answer.study_type or None,
            sample_size=_sample_size(answer.sample_size, reading),
            read=reading.read,
        )
        return Check(pico.problems, findings=pico)


def _component(name: str, given: ComponentAnswer, reading: Reading) -> Component:
    text = " ".join((given.text or "").split())
    if text.lower().rstrip(".") in ("", "null", NOT_STATED.lower()):
        return Component()
    quote, problems = reading.verify(name, text, given.quote)
    # Not every server holds a model to the scale.
    confidence = 0.0 if problems else max(step for step in SCALE if step <= given.confidence)
    return Component(text=text, confidence=confidence, quote=quote, problems=problems)


def _sample_size(given: SampleSizeAnswer | None, reading: Reading) -> SampleSize | None:
    if given is None or not any(given.counts):
        return None
    quote, problems = reading.verify("sample_size", "", given.quote)
    if quote:
        printed = printed_numbers(quote.text)
        missing = [count for count in given.counts if not any(number.reads_as(count) for number in printed)]
        problems += [f"sample_size: its quote does not print {count}." for count in missing]
    # A total that is given along with its parts is not added to them.
    total, largest = sum(given.counts), max(given.counts)
    return SampleSize(
        n=largest if len(given.counts) > 2 and total == 2 * largest else total, quote=quote, problems=problems
    )
