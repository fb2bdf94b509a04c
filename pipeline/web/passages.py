"""Cuts an abstract wherever a quote, an uncovered result or a heading starts or ends."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from services.exports.facts import Json

_USUAL = "Background|Purpose|Objective|Introduction|Aim|Design|Method|Result|Finding|Conclusion|Interpretation|Funding"
_HEADING = re.compile(
    rf"(?:^|(?<=[.)] ))(?:[A-Z][A-Z ,/&-]{{3,50}}|(?:(?:Patient|Material)s and )?(?=[A-Zm])(?i:{_USUAL})s?):(?= )",
    re.MULTILINE,
)


class Piece(NamedTuple):
    start: int
    text: str
    # Any of heading, quoted, uncovered and chosen.
    marks: list[str]


def pieces(
    abstract: str, facts: Sequence[Json], omissions: Sequence[Json] = (), chosen: str | None = None
) -> list[Piece]:
    """`chosen` is the key of the fact whose quote stands out."""
    located = [fact for fact in facts if "quote_start" in fact]
    spans = [
        *((*match.span(), "heading") for match in _HEADING.finditer(abstract)),
        *(
            (fact["quote_start"], fact["quote_end"], "chosen" if fact["key"] == chosen else "quoted")
            for fact in located
        ),
        *((omission["start"], omission["end"], "uncovered") for omission in omissions),
    ]
    cuts = sorted({0, len(abstract), *(offset for start, end, _ in spans for offset in (start, end))})
    return [
        Piece(cut, abstract[cut:stop], sorted({mark for start, end, mark in spans if start <= cut < end}))
        for cut, stop in pairwise(cuts)
    ]
