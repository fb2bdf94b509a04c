"""What an analyst asks for. The evidence page and `export evidence` take the same filters."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import get_args

from models.trial_report import Phase
from services.errors import WrongCall
from services.publications.treatment_context import Line

HELP = {
    "search": "Words of the title or abstract. Quotes make a phrase.",
    "collection": "Only the publications of this collection.",
    "drug": 'The arms that had this drug, by any of its names, or all of "this + that".',
    "disease": "Such as NSCLC. Its subtypes are included.",
    "biomarker": 'Such as EGFR or "HER2 positive".',
    "line": "Line of treatment: 1L, 2L, 3L, 2L+, adjuvant, maintenance...",
    "phase": "1, 2, 3 or 4. Phase 2 includes 1/2 and 2/3.",
    "endpoint": 'One or several, such as "median PFS, grade 3+ toxicity".',
    "trial": "A registry ID, such as NCT01234567.",
}
# Why a default view leaves a fact out, where that can be overruled. A hidden publication's facts are never shown.
INCLUDABLE = {
    "flagged": "Also the facts that failed a check.",
    "superseded": "Also the results that a later data cutoff replaces.",
    "retracted": "Also retracted publications.",
    "rejected": "Also the facts that a reviewer rejected.",
}
LINES: tuple[str, ...] = get_args(Line)

_LONGEST = 300
_ORDINALS = {"first": "1", "second": "2", "third": "3", "fourth": "4"}
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
_NUMBERED_LINE = re.compile(r"([1-4])(?:st|nd|rd|th)?(?:l|line)?(\+|orlater)?")
_NEXT_RESULT = re.compile(r"[,;]|\band(?=\s+(?:grade|median|toxicit|safety|serious))", re.IGNORECASE)
_NEXT_DRUG = re.compile(r"\s*(?:\+|\bplus\b)\s*", re.IGNORECASE)
_MARKS = {
    "serious": re.compile(r"\bserious\s+|\bS(?=AEs?\b)", re.IGNORECASE),
    "related": re.compile(r"(?:\b(?:treatment|drug)[- ]|(?<![\w-]))related\s+|\bTR(?=AEs?\b)", re.IGNORECASE),
}
_RESULT = re.compile(
    r"(?:(?P<statistic>median|mean)\s+)?"
    r"(?:grades?\s*(?:≥|>=)?\s*(?P<grade>[1-5])(?:\s*(?:\+|(?:[-–/]|to|or)\s*[1-5]|or\s+(?:worse|higher|more)))?\s*)?"
    r"(?:toxicity|toxicities|safety|adverse\s+events?|(?:TE)?AEs?|(?P<name>.*))",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class WantedResult:
    """An endpoint or a toxicity. With no name it is any toxicity."""

    name: str | None
    statistic: str | None = None
    least_grade: int | None = None
    # Of serious and related.
    marks: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Filters:
    # By the names in HELP. None is empty.
    given: Mapping[str, str]
    include: frozenset[str] = frozenset()

    @classmethod
    def of(cls, typed: Mapping[str, str | None], include: Iterable[str] = ()) -> "Filters":
        given = {name: value for name in HELP if (value := (typed.get(name) or "").replace("\x00", "").strip())}
        for name, value in given.items():
            if len(value) > _LONGEST:
                raise WrongCall(f"The {name} filter has more than {_LONGEST} characters. Shorten it.")
        for name, spell in (("line", _line), ("phase", _phase)):
            if name in given:
                given[name] = spell(given[name])
        return cls(given, frozenset(include) & INCLUDABLE.keys())

    @property
    def results(self) -> list[WantedResult]:
        pieces = filter(None, map(str.strip, _NEXT_RESULT.split(self.given.get("endpoint", ""))))
        return list(map(_wanted, pieces))

    @property
    def drugs(self) -> list[str]:
        """Those that one arm must all have had."""
        return list(filter(None, _NEXT_DRUG.split(self.given["drug"]))) or [self.given["drug"]]

    @property
    def lines(self) -> list[str]:
        """The labels of the groups that can hold patients in the wanted line: 2L is among 2L+, but not 3L+."""
        wanted = self.given["line"]
        return [line for line in LINES if line == wanted or set(_numbers(line)) & set(_numbers(wanted))]

    @property
    def phases(self) -> list[Phase]:
        return [phase for phase in Phase if self.given["phase"] in (phase, *phase.split("/"))]


def _wanted(typed: str) -> WantedResult:
    marks = frozenset(mark for mark, words in _MARKS.items() if words.search(typed))
    for words in _MARKS.values():
        typed = words.sub("", typed)
    said = _RESULT.fullmatch(typed.strip())
    assert said
    statistic = said["statistic"] and said["statistic"].lower()
    return WantedResult(said["name"] or None, statistic, int(said["grade"] or 0) or None, marks)


def _numbers(line: str) -> range:
    return range(int(line[0]), 9 if line.endswith("+") else int(line[0]) + 1) if line[0].isdigit() else range(0)


def _line(typed: str) -> str:
    line = re.sub(r"[\s-]", "", typed.lower())
    if numbered := _NUMBERED_LINE.fullmatch(re.sub("|".join(_ORDINALS), lambda word: _ORDINALS[word[0]], line)):
        line = f"{numbered[1]}L{'+' if numbered[2] else ''}"
    if line not in LINES:
        raise WrongCall(f"{typed} is no line of treatment. Choose from {', '.join(LINES)}.")
    return line


def _phase(typed: str) -> str:
    parts = re.split("[/-]", typed.lower().removeprefix("phase"))
    phase = "/".join(_ROMAN.get(part, part) for part in map(str.strip, parts))
    if phase not in list(Phase):
        raise WrongCall(f"{typed} is no phase. Choose from {', '.join(Phase)}.")
    return phase
