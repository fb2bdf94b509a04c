"""Scores PICO components against the spans that people marked in the same abstracts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from services.appraisal.pico import COMPONENTS, Pico
from services.checks.characters import fold
from services.checks.reading.abbreviations import defined_abbreviations, spellings
from services.checks.reading.words import stems

# A span's label, in our words or in those of the PICO-Corpus.
COMPONENT_OF = {name: name for name in COMPONENTS} | {"eligibility": "population", "control": "comparison"}


class Marked(NamedTuple):
    """A paper, with the texts that were marked in it for each component."""

    name: str
    abstract: str
    spans: Mapping[str, Sequence[str]]


@dataclass
class Agreement:
    components: int = 0
    components_matched: int = 0
    spans: int = 0
    spans_matched: int = 0
    # Each paper's name with what was marked and what we gave.
    misses: list[tuple[str, list[str], str]] = field(default_factory=list)


def score(papers: Iterable[tuple[Marked, Pico | None]]) -> dict[str, Agreement]:
    """A span is matched when our text has half its words, and a component when half its distinct spans are.

    An abbreviation that the abstract defines stands for its long form. A missing or flagged answer matches nothing.
    """
    scores = {name: Agreement() for name in COMPONENTS}
    for paper, pico in papers:
        abbreviations = defined_abbreviations(fold(paper.abstract))
        for name, texts in paper.spans.items():
            ours = pico.components[name] if pico else None
            given = ours.text if ours and ours.quote and not ours.flagged else ""
            spans, words = {span for text in texts if (span := stems(fold(text)))}, stems(fold(given))
            matched = sum(
                any(2 * len(spelling & words) >= len(spelling) for spelling in spellings(span, abbreviations))
                for span in spans
            )
            agreement = scores[name]
            agreement.components += bool(spans)
            agreement.spans += len(spans)
            agreement.spans_matched += matched
            if 2 * matched < len(spans):
                agreement.misses.append((paper.name, list(dict.fromkeys(texts)), given))
            else:
                agreement.components_matched += bool(spans)
    return scores
