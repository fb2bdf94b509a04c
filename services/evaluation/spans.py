"""Scores the evidence against numbers marked in the text, as in the PICO corpus of Mutinda et al."""

import re
from collections.abc import Iterator

from services.checks.numbers import printed_numbers, shown
from services.evaluation.extracted import Extracted
from services.evaluation.labels import Labels
from services.evaluation.tally import Tally

# Standard deviations are marked too, but the evidence does not keep them.
_RESULT = re.compile(r"(iv|cv)-(?:bin-(?:abs|percent)|cont-(?:mean|median))")
_SIDES = {"iv": "intervention", "cv": "control", "experimental": "intervention", "control": "control"}


def score_spans(labels: Labels, extracted: Extracted, tally: Tally) -> None:
    marked = {
        (_SIDES[match[1]], shown(numbers[0].value))
        for span in labels.spans or ()
        if (match := _RESULT.fullmatch(span.label)) and (numbers := printed_numbers(span.text))
    }
    found = set(_results(extracted))
    numbers_marked, numbers_found = ({value for _, value in results} for results in (marked, found))
    tally.scores["result numbers"].add(len(numbers_marked & numbers_found), len(numbers_found), len(numbers_marked))
    tally.compare_sets(labels.id, "result numbers, by arm", {" ".join(r) for r in marked}, {" ".join(r) for r in found})


def _results(extracted: Extracted) -> Iterator[tuple[str, str]]:
    """The side and the number of each result that belongs to one arm."""
    sides = {arm.name: _SIDES.get(arm.kind or "", "other") for arm in extracted.facts.arms}
    for fact in (*extracted.facts.measurements, *extracted.facts.adverse_events):
        for key in ("value", "percent", "n"):
            if fact.arm and isinstance(value := fact.get(key), float):
                yield sides.get(fact.arm, "other"), shown(value)
