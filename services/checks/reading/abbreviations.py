"""The abbreviations that a text defines, as in "best supportive care (BSC)"."""

import re
from collections import defaultdict
from typing import NamedTuple

from services.checks.reading.words import stems

_SHORT = re.compile(r"[(\[]([A-Za-z][\w/+-]{1,11})(?=[)\];,])")
_CLAUSE_START = re.compile(r"[.;:()\[\]]")


class Abbreviation(NamedTuple):
    short: frozenset[str]
    long: frozenset[str]


def defined_abbreviations(cased: str) -> dict[str, list[Abbreviation]]:
    """Each abbreviation, filed under one stem of its short form and one of its long form."""
    found = set()
    for match in _SHORT.finditer(cased):
        if not match[1][1:].islower():
            before = _CLAUSE_START.split(cased[max(0, match.start() - 90) : match.start()])[-1]
            found.add(Abbreviation(stems(match[1]), stems(_long_form(match[1].removesuffix("s"), before))))
    filed = defaultdict(list)
    for abbreviation in found:
        if abbreviation.short and abbreviation.long:
            for form in abbreviation:
                filed[min(form)].append(abbreviation)
    return filed


def spellings(name: frozenset[str], abbreviations: dict[str, list[Abbreviation]]) -> set[frozenset[str]]:
    """The name, and the name with each defined abbreviation written out or put in."""
    found = {name}
    for word in name:
        for short, long in abbreviations.get(word, ()):
            if short <= name:
                found |= {name - short | long, name - long | short}
            elif long <= name:
                found.add(name - long | short)
    return found


def _long_form(short: str, before: str) -> str:
    """The shortest end of `before` that holds the letters in order, the first one starting a word."""
    lower, letters = before.lower(), [letter for letter in short.lower() if letter.isalnum()]
    at = len(lower)
    for letter in reversed(letters[1:]):
        at = lower.rfind(letter, 0, max(at, 0))
    while (at := lower.rfind(letters[0], 0, max(at, 0))) > 0 and lower[at - 1].isalnum():
        pass
    return before[at:] if at >= 0 and len(before[at:].split()) <= len(letters) + 3 else ""
