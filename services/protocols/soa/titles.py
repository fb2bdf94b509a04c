"""A table's title, from the lines above it."""

import re
from collections.abc import Sequence

from services.protocols.pdf.lines import Line
from services.protocols.soa.label import read_label
from services.protocols.soa.words import CAPTION, CONTINUED, NUMBERED_HEADING, TITLE, key

_LOOK_BACK = 8  # Lines. A short introduction may stand between a heading and its table.


def find_title(above: Sequence[Line]) -> Sequence[Line]:
    """The nearest caption or schedule heading, with the lines that it wraps onto; else any heading."""
    above = above[-_LOOK_BACK:]
    for index in reversed(range(len(above))):
        if _is_title(above[index]):
            first, last = index, index + 1
            while first and _is_wrapped(above[first - 1], above[first]) and not CAPTION.match(above[first].text):
                first -= 1
            while last < len(above) and _is_wrapped(above[last - 1], above[last]):
                last += 1
            return above[first:last]
    headings = [line for line in above if line.bold and (line is above[-1] or NUMBERED_HEADING.match(line.text))]
    return headings[-1:]


def title_text(lines: Sequence[Line]) -> str:
    return read_label(lines).text


def same_title(first: str, later: str) -> bool:
    """Whether a table under `later` can be the rest of one under `first`."""
    numbers = [CAPTION.match(title) for title in (first, later)]
    if numbers[0] and numbers[1] and first.split()[:2] != later.split()[:2] and _number(first) != _number(later):
        return False
    bare_first, bare_later = (key(CONTINUED.sub("", title)) for title in (first, later))
    return bare_later in bare_first or bool(CONTINUED.search(later) and (not first or bare_first in bare_later))


def _number(title: str) -> str:
    return key(title.split()[1])


def _is_title(line: Line) -> bool:
    text = line.text
    if not (CAPTION.match(text) or TITLE.search(text)):
        return False
    sentence = text[0].islower() or re.search(r"\b(?:is|are|will|see|shown|refer)\b", text, re.IGNORECASE)
    return line.bold or not (sentence or text.endswith(".") or len(text) > 110)


def _is_wrapped(above: Line, below: Line) -> bool:
    alike = above.bold and below.bold and abs(above.size - below.size) < 0.5
    return alike and below.base - above.base < 1.5 * below.size
