"""The lean workflow's first step: steps 1, 4 and 13 in one call, with the same keys."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from models.publication import Publication
from services.publications.areas import Area
from services.publications.classify_intent import ClassifyIntent
from services.publications.documents import document_of
from services.publications.extract_trial_identifier import (
    ExtractTrialIdentifier,
    Identification,
    printed_registry_ids,
    unreadable,
)
from services.publications.intents import Intent
from services.publications.therapeutic_area_filter import Filing, TherapeuticAreaFilter
from services.question import Result
from services.step import Condition, ModelStep, Skip

REPLACED = (ExtractTrialIdentifier, TherapeuticAreaFilter, ClassifyIntent)


class Triage(Intent, Identification):
    therapeutic_areas: list[Area]


class TriagePublication(ModelStep[Publication, Triage]):
    name = "triage_publication"
    workflow = "publications_lean"
    answer = Triage
    keys = tuple(key for step in REPLACED for key in step.keys)
    max_output_tokens = 6_000

    @cached_property
    def prompt(self) -> str:
        """Its own opening, then the rules of the steps that it replaces, so that both workflows judge alike."""
        rules = (step().prompt.partition("\n\n")[2] for step in REPLACED)
        return super().prompt + "".join(f"\n# Part {number}\n\n{text}" for number, text in enumerate(rules, 1))

    def conditions(self) -> Sequence[Condition]:
        first = ExtractTrialIdentifier.name
        return [*unreadable(), Skip(when=self.has_output_of(first), because=f"{first} has answered")]

    def document(self, subject: Publication) -> str:
        return document_of(subject, registry_ids=printed_registry_ids(subject))

    def llm_data(self, result: Result[Publication, Triage]) -> Mapping[str, Any]:
        answer = result.answer
        filing = Filing(therapeutic_areas=answer.therapeutic_areas)
        return answer.llm_data(result.subject) | filing.llm_data() | answer.classification()
