"""Scores PICO components against the spans that were marked in the same abstract."""

from services.appraisal.pico import COMPONENTS, Pico
from services.checks.characters import fold
from services.checks.reading.abbreviations import defined_abbreviations, spellings
from services.checks.reading.words import stems
from services.evaluation.labels import Labels
from services.evaluation.tally import Disagreement, Tally

# The PICO corpus has its own names for two of them.
_COMPONENT_OF = {name: name for name in COMPONENTS} | {"eligibility": "population", "control": "comparison"}


def score_pico(labels: Labels, abstract: str, pico: Pico | None, tally: Tally) -> None:
    """A span is matched when our text has half its words, and a component when half its distinct spans are.

    An abbreviation that the abstract defines stands for its long form. A missing or flagged answer matches nothing.
    """
    abbreviations = defined_abbreviations(fold(abstract))
    whole, each_span = tally.scores["PICO components"], tally.scores["PICO spans"]
    for name in COMPONENTS:
        marked = [span.text for span in labels.spans or () if _COMPONENT_OF.get(span.label) == name]
        if not (spans := {words for text in marked if (words := stems(fold(text)))}):
            continue
        ours = pico.components[name] if pico else None
        given = ours.text if ours and ours.quote and not ours.flagged else None
        words = stems(fold(given or ""))
        matched = sum(any(2 * len(way & words) >= len(way) for way in spellings(span, abbreviations)) for span in spans)
        is_right = 2 * matched >= len(spans)
        for score in (whole, tally.scores[f"PICO {name}"]):
            score.add(is_right, given is not None, 1)
        each_span.add(matched, 0, len(spans))
        if not is_right:
            label = "; ".join(dict.fromkeys(marked))
            tally.disagreements.append(Disagreement(labels.id, name, "differs" if given else "missed", label, given))
