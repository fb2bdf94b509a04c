"""Scores PICO components against the spans that people marked in the same abstracts."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from services.appraisal.pico import COMPONENTS, Pico

# A span's label, in our words or in those of the PICO-Corpus.
COMPONENT_OF = {name: name for name in COMPONENTS} | {"eligibility": "population", "control": "comparison"}
_FILLERS = frozenset("a an and as at by for from in of on or the to was were who with group groups arm arms".split())  # noqa: SIM905
_STEM = 5

# The texts marked for each component.
Marked = Mapping[str, Sequence[str]]


@dataclass
class Agreement:
    components: int = 0
    components_matched: int = 0
    spans: int = 0
    spans_matched: int = 0
    # Each paper's name with what was marked and what we gave.
    misses: list[tuple[str, list[str], str]] = field(default_factory=list)


def score(papers: Iterable[tuple[str, Marked, Pico | None]]) -> dict[str, Agreement]:
    """A span is matched when our text has half its words, and a component when half its distinct spans are.

    A missing or flagged answer matches nothing.
    """
    scores = {name: Agreement() for name in COMPONENTS}
    for paper, marked, pico in papers:
        for name, texts in marked.items():
            ours = pico.components[name] if pico else None
            given = ours.text if ours and ours.quote and not ours.flagged else ""
            spans = {stems for text in texts if (stems := _stems(text))}
            matched = sum(2 * len(stems & _stems(given)) >= len(stems) for stems in spans)
            agreement = scores[name]
            agreement.components += bool(spans)
            agreement.spans += len(spans)
            agreement.spans_matched += matched
            if 2 * matched < len(spans):
                agreement.misses.append((paper, list(dict.fromkeys(texts)), given))
            else:
                agreement.components_matched += bool(spans)
    return scores


def _stems(text: str) -> frozenset[str]:
    return frozenset(word[:_STEM] for word in re.findall(r"[^\W_]+", text.lower()) if word not in _FILLERS)
