"""The page numbers that a document prints, which often differ from the PDF's."""

import re
from collections.abc import Sequence

_NUMBER = re.compile(r"(?<![\w./-])\d{1,4}(?![\w-]|[.,]\d)")
_NAMED = re.compile(r"\bpage:?\s+(\d{1,4}|[ivx]{1,6})\b", re.IGNORECASE)
_ROMAN = re.compile(r"^\s*([ivx]{1,6})\s*$", re.MULTILINE)
_NEIGHBOURS = 4


def printed_numbers(margins: Sequence[str]) -> list[str | None]:
    """From each page's header and footer, the number that counts up in step with the pages around it."""
    offsets = [{int(number) - index for number in _NUMBER.findall(text)} for index, text in enumerate(margins)]
    printed: list[str | None] = []
    for index, text in enumerate(margins):
        near = offsets[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]
        votes = {offset: sum(offset in other for other in near) for offset in sorted(offsets[index])}
        best = max(votes, key=votes.__getitem__, default=None)
        if best is not None and votes[best] >= max(2, min(3, len(margins))):
            printed.append(str(index + best))
        else:
            named = _NAMED.search(text) or _ROMAN.search(text)
            printed.append(named[1] if named else None)
    return printed
