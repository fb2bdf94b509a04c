"""Where rows begin and end, when no rule says so."""

import re
from collections.abc import Sequence
from itertools import pairwise

from services.protocols.pdf.geometry import Box
from services.protocols.pdf.lines import Line
from services.protocols.soa.label import read_label
from services.protocols.soa.words import MARK

_LEADING = 1.3  # Lines of one paragraph are at most this many font sizes apart.


def marks_in(line: Line) -> list[Box]:
    return [phrase.box for phrase in line.phrases() if MARK.fullmatch(read_label([phrase]).text)]


def row_breaks(lines: Sequence[Line], dividers: Sequence[Box]) -> list[float]:
    """The heights at which a new row starts. A label may wrap, but a row has only one line of marks."""
    marked = [line for line in lines if marks_in(line)]
    pairs = list(pairwise(marked))
    inner = [rule.y for pair in pairwise(lines) if (rule := divider(*pair, dividers))]
    if sum(bool(divider(*pair, dividers)) for pair in pairs) >= 0.6 * len(pairs) and inner:
        return inner
    spaced = not any(is_tight(*pair) for pair in pairs)
    breaks = []
    has_marks = lines[0] in marked
    for above, line in pairwise(lines):
        wraps = is_tight(above, line) and (spaced or reads_on(above, line))
        rule = divider(above, line, dividers)
        if rule or (has_marks and line in marked) or not wraps:
            breaks.append(rule.y if rule else (above.box.bottom + line.box.top) / 2)
            has_marks = False
        has_marks |= line in marked
    return breaks


def divider(above: Line, below: Line, dividers: Sequence[Box]) -> Box | None:
    return next((rule for rule in dividers if above.base < rule.y < below.box.y), None)


def is_tight(above: Line, below: Line) -> bool:
    return below.base - above.base <= _LEADING * max(above.size, below.size)


def reads_on(above: Line, below: Line) -> bool:
    side_by_side = below.base - above.base < 0.8 * above.size
    open_ended = re.search(r"(?:[,/&-]|\b(?:and|or|of|for|with))$", above.phrases()[0].text)
    return bool(side_by_side or open_ended or re.match(r"[a-z]{2}|\(", below.text))
