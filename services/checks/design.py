"""Checks of sample sizes and doses."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from services.checks.facts import Arm, Intervention, PublicationFacts
from services.checks.numbers import shown
from services.checks.reading import cues
from services.checks.reading.text import Text, plain
from services.checks.report import DesignProblem

# How many printings of one number, and how many other arms, are looked at.
MOST = 50

_AMOUNT = r"(?:[mμnk]?g|mcg|micro ?g(?:ram)?s?|milligrams?|grams?|c?gy|[mk]?i?u|units?|ml|[mgk]bq|mci|%)(?![a-z])"
_PER = r"(?: ?(?:/|per ) ?(?:m ?[(^]? *2\)?|square met(?:er|re)|kg|kilogram))?"
_UNIT = re.compile(_AMOUNT + _PER)
# The unit may come after the rest of a list or range: "80, 120 or 160 mg".
_UNIT_AFTER = re.compile(rf"(?:(?:,? (?:and|or|to) |, ?| ?[-/] ?)[\d.]*\d){{0,9}}[ -]*({_UNIT.pattern})")
_SPELLINGS = {
    "micro ?g(?:ram)?s?|mcg|^ug": "μg",
    "milligrams?": "mg",
    "kilogram": "kg",
    "grams?": "g",
    "square met(?:er|re)": "m2",
    "per ": "/",
    "^(?:iu|units?)": "u",
    "[ (^)]": "",
}
_N_IS = re.compile(r"\( ?n ?= ?(\d{1,9})\b(?!,\d)")
_JOINS_A_NAME = ("plus ", "+ ", "and ", "with ", "without ", "no ")


def check_design(publication: PublicationFacts) -> list[DesignProblem]:
    """The doses and sample sizes in `design` and `arms` that the title and abstract do not give."""
    return design_problems(publication, Text(publication.abstract))


def design_problems(publication: PublicationFacts, text: Text) -> list[DesignProblem]:
    found = list(_problems(publication, text))
    if found and publication.title:
        return list(_problems(publication, Text(f"{publication.abstract}\n{publication.title}")))
    return found


def _problems(publication: PublicationFacts, text: Text) -> Iterator[DesignProblem]:
    participants = publication.design.participants if publication.design else None
    if participants is not None and not _is_count(participants, text):
        yield DesignProblem("participants", f"The text does not print {shown(participants)} participants.")
    sized = _sized(text)
    for index, arm in enumerate(publication.arms):
        if problem := _size_problem(arm, publication.arms, sized, text):
            yield DesignProblem("n", problem, index)
        for place, drug in enumerate(arm.interventions):
            yield from (DesignProblem(key, problem, index, place) for key, problem in _dose_problems(drug, text))


def _is_count(value: float, text: Text) -> bool:
    return any(not cues.UNIT.match(text.lower, end) for end in text.ends_of(value))


def _size_problem(arm: Arm, arms: list[Arm], sized: dict[float, list[str]], text: Text) -> str | None:
    if arm.n is None:
        return None
    if not _is_count(arm.n, text):
        return f'The text does not print {shown(arm.n)} as the size of "{arm.name}".'
    before = sized.get(arm.n, [])[:MOST]
    if _ends_one(arm.name, before):
        return None
    for other in arms[:MOST]:
        if other.n != arm.n and other.name.lower() not in arm.name.lower() and _ends_one(other.name, before):
            return f'The text gives {shown(arm.n)} as the size of "{other.name}", not of "{arm.name}".'
    return None


def _sized(text: Text) -> dict[float, list[str]]:
    """The words before each "(n = 40)", by size."""
    found = defaultdict(list)
    for match in _N_IS.finditer(text.lower):
        found[float(match[1])].append(_without_suffix(text.lower[max(0, match.start() - 100) : match.start()]))
    return found


def _ends_one(name: str, phrases: list[str]) -> bool:
    name = _without_suffix(plain(name).lower())
    return any(p.endswith(f" {name}") and not p.removesuffix(name).endswith(_JOINS_A_NAME) for p in phrases)


def _without_suffix(name: str) -> str:
    return name.rstrip().removesuffix(" group").removesuffix(" arm").removesuffix(" alone")


def _dose_problems(drug: Intervention, text: Text) -> Iterator[tuple[str, str]]:
    for key in ("dose", "dose_min", "dose_max", "rp2d"):
        if (dose := getattr(drug, key)) is not None and (problem := _dose_problem(key, dose, drug, text)):
            yield problem
    if drug.dose_min is not None and drug.dose_max is not None and drug.dose_min > drug.dose_max:
        yield "dose_min", f"The lowest dose of {drug.name} is above its highest."


def _dose_problem(key: str, dose: float, drug: Intervention, text: Text) -> tuple[str, str] | None:
    """A unit that is not known here, such as AUC, is not checked; nor is a number that is printed with none."""
    stated = _UNIT.match(_spelled(drug.dose_unit or ""))
    units, bare = set(), False
    for end in islice(text.ends_of(dose), MOST):
        printed = _UNIT_AFTER.match(text.lower, end)
        if not stated or (printed and _spelled(printed[1]) == stated[0]):
            return None
        if printed and printed[1] != "%":
            units.add(_spelled(printed[1]))
        bare = bare or not (printed or cues.UNIT.match(text.lower, end))
    if units:
        return "dose_unit", f"The text gives {shown(dose)} in {' or '.join(sorted(units))}, not in {drug.dose_unit}."
    return None if bare else (key, f"The text does not print {shown(dose)} as a dose of {drug.name}.")


@lru_cache(maxsize=256)
def _spelled(unit: str) -> str:
    unit = plain(unit).lower()
    for pattern, spelling in _SPELLINGS.items():
        unit = re.sub(pattern, spelling, unit)
    return unit
