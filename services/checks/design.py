"""Checks of doses and sample sizes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from services.checks.facts import Arm, Intervention, PublicationFacts
from services.checks.numbers import scan, shown
from services.checks.reading import cues
from services.checks.reading.text import Text, plain
from services.checks.report import DesignProblem

_AMOUNT = r"(?:[mμnk]?g|mcg|micro ?g(?:ram)?s?|milligrams?|grams?|c?gy|[mk]?i?u|units?|ml|[mgk]bq|mci|%)"
_PER = r"(?: ?(?:/|per ) ?(?:m ?[(^]? *2\)?|square meter|kg|kilogram))?"
# The unit may come after the rest of a list or range: "80, 120 or 160 mg".
_UNIT_AFTER = re.compile(rf"(?:(?:,? (?:and|or|to) |, ?| ?[-/] ?)[\d.,]*\d){{0,9}}[ -]*({_AMOUNT}(?![a-z]){_PER})")
_UNIT = re.compile(rf"{_AMOUNT}(?![a-z]){_PER}")
_SPELLINGS = {
    "micro ?g(?:ram)?s?|mcg|^ug": "μg",
    "milligrams?": "mg",
    "kilogram": "kg",
    "grams?": "g",
    "square meter": "m2",
    "per ": "/",
    r"[ (^)]": "",
}


def check_design(publication: PublicationFacts) -> list[DesignProblem]:
    """The doses and sample sizes in `design` and `arms` that the title and abstract do not give."""
    return design_problems(publication, Text(publication.abstract))


def design_problems(publication: PublicationFacts, text: Text) -> list[DesignProblem]:
    source = _Source(f"{text.lower}\n{plain(publication.title or '').lower()}")
    found = []
    participants = publication.design.participants if publication.design else None
    if participants is not None and not source.counts(participants):
        found.append(DesignProblem("participants", f"The text does not print {shown(participants)} participants."))
    for index, arm in enumerate(publication.arms):
        if problem := _size_problem(arm, publication.arms, source):
            found.append(DesignProblem("n", problem, index))
        for place, drug in enumerate(arm.interventions):
            found += [DesignProblem(key, problem, index, place) for key, problem in _dose_problems(drug, source)]
    return found


class _Source:
    def __init__(self, lower: str) -> None:
        self.lower = lower

    @cached_property
    def ends(self) -> dict[float, list[int]]:
        """Where each number ends."""
        found = defaultdict(list)
        for _, end, values in scan(self.lower):
            for value in values:
                found[value].append(end)
        return found

    def counts(self, value: float) -> bool:
        return any(not cues.UNIT.match(self.lower, end) for end in self.ends.get(value, ()))


def _size_problem(arm: Arm, arms: list[Arm], source: _Source) -> str | None:
    if arm.n is None:
        return None
    if not source.counts(arm.n):
        return f'The text does not print {shown(arm.n)} as the size of "{arm.name}".'
    # Sizes are swapped when this one is printed right after another arm's name, and never after its own.
    holders = [other for other in arms[:20] if other.n != arm.n and _follows(other.name, arm.n, source)]
    if holders and not _follows(arm.name, arm.n, source) and holders[0].name.lower() not in arm.name.lower():
        return f'The text gives {shown(arm.n)} as the size of "{holders[0].name}", not of "{arm.name}".'
    return None


_N_IS = re.compile(r"(?: alone| group| arm)* ?[(\[] ?n ?= ?[\d,]+$")


def _follows(name: str, size: float, source: _Source) -> bool:
    """Whether the text says "name (n = size)"."""
    name = re.sub(" (?:group|arm|alone)$", "", plain(name).lower())
    for end in source.ends.get(size, ())[:20]:
        if match := _N_IS.search(source.lower, max(0, end - 30), end):
            before = source.lower[max(0, match.start() - len(name) - 8) : match.start()]
            if before.endswith(f" {name}") and not before.removesuffix(name).endswith(
                ("plus ", "+ ", "with ", "out ", "no ")
            ):
                return True
    return False


def _dose_problems(drug: Intervention, source: _Source) -> Iterator[tuple[str, str]]:
    stated = _UNIT.match(_spelled(plain(drug.dose_unit or "").lower()))
    for key in ("dose", "dose_min", "dose_max", "rp2d"):
        if (dose := getattr(drug, key)) is None:
            continue
        ends = source.ends.get(dose, ())
        units = [_spelled(match[1]) if (match := _UNIT_AFTER.match(source.lower, end)) else None for end in ends[:50]]
        dosed = {unit for unit in units if unit and (unit != "%" or (stated and stated[0] == "%"))}
        if not ends or (stated and not dosed and all(cues.UNIT.match(source.lower, end) for end in ends[:50])):
            yield key, f"The text does not print {shown(dose)} as a dose of {drug.name}."
        elif stated and dosed and stated[0] not in dosed:
            yield "dose_unit", f"The text gives {shown(dose)} in {' or '.join(sorted(dosed))}, not in {drug.dose_unit}."
            return
    if drug.dose_min is not None and drug.dose_max is not None and drug.dose_min > drug.dose_max:
        yield "dose_min", f"The lowest dose of {drug.name} is above its highest."


def _spelled(unit: str) -> str:
    for pattern, spelling in _SPELLINGS.items():
        unit = re.sub(pattern, spelling, unit)
    return unit
