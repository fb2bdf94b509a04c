"""Scores one publication against every kind of label that it carries."""

from services.evaluation.extracted import Extracted
from services.evaluation.facts import score_facts
from services.evaluation.labels import Labels
from services.evaluation.spans import score_spans
from services.evaluation.tally import Tally
from services.evaluation.trials import score_trial


def score_publication(labels: Labels, extracted: Extracted, tally: Tally) -> None:
    if labels.has_facts:
        score_facts(labels, extracted, tally)
    if labels.spans is not None:
        score_spans(labels, extracted, tally)
    score_trial(labels, extracted, tally)
