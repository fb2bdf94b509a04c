"""Decides whether two people's names for an arm, endpoint, subgroup, timepoint or toxicity are the same thing."""

import re
from collections.abc import Iterable

from services.checks.facts import Arm, PublicationFacts
from services.checks.naming.endpoint_names import endpoint_code, standard_endpoints
from services.checks.naming.mentions import union
from services.checks.naming.toxicities import GENERAL_WORDS
from services.checks.reading.abbreviations import spellings
from services.checks.reading.grades import without_grades
from services.checks.reading.text import Text, plain
from services.checks.reading.words import stems

# The share of the shorter name's words that the longer must hold.
ALIKE = 0.5

_PHASE = re.compile(r"^phase (?:\d|i+)[ab]?(?: → |$)", re.IGNORECASE)
_EVENTS = re.compile(r"\bevents?\b|\bor death", re.IGNORECASE)


class Names:
    """For one publication, whose abstract defines the abbreviations and whose labels hold the rival names."""

    def __init__(self, labels: PublicationFacts, extracted: PublicationFacts) -> None:
        self._abbreviations = Text(extracted.abstract or labels.abstract).abbreviations
        self._labelled = {
            key: {name for _, _, fact in labels.facts() if (name := fact.get(key))}
            for key in ("endpoint", "subgroup", "versus_subgroup", "timepoint", "term")
        }
        self._labelled["subgroup"] |= self._labelled["versus_subgroup"]
        self._arms = self._pair_arms(labels.arms, extracted.arms)
        outside = {arm.name for arm in extracted.arms if arm.kind not in ("experimental", "control")}
        self.unlabelled_controls = outside - self._arms.keys()
        self._one_arm = len(labels.arms) == 1

    def same_arm(self, label: str | None, extracted: str | None) -> bool:
        """In a single-arm trial, naming the arm or not is all one."""
        if self._one_arm and len(self._arms) <= 1 and (extracted is None or extracted in self._arms):
            return True
        return label == (self._arms.get(extracted, extracted) if extracted else None)

    def same(self, key: str, label: str, extracted: str) -> bool:
        """Alike, and no other labelled name is more so: "high dose" is not "low dose" where both are labelled."""
        likeness = self._likeness(key, label, extracted)
        return likeness[0] >= ALIKE and all(self._likeness(key, r, extracted) <= likeness for r in self._labelled[key])

    def without_phase(self, subgroup: str | None) -> str | None:
        """Where the labels do not tell a trial's phases apart, "Phase 2" is its whole population."""
        if not subgroup or any("phase" in name.lower() for name in self._labelled["subgroup"]):
            return subgroup
        return _PHASE.sub("", subgroup) or None

    def holds(self, words: str, name: str, share: float = ALIKE) -> bool:
        """Whether that share of a name stands among some other words."""
        return any(
            len(spelling & other) >= share * len(spelling)
            for spelling in self._spellings(name)
            for other in self._spellings(words)
        )

    def _likeness(self, key: str, first: str, second: str) -> tuple[float, float]:
        if key == "endpoint" and (likeness := _standard_likeness(first, second)):
            return likeness
        if key in ("endpoint", "term"):
            first, second = without_grades(plain(first)), without_grades(plain(second))
        ignored = GENERAL_WORDS if key == "term" else frozenset()
        return max(_overlap(a - ignored, b - ignored) for a in self._spellings(first) for b in self._spellings(second))

    def _spellings(self, name: str) -> set[frozenset[str]]:
        return spellings(stems(plain(name)), self._abbreviations)

    def _pair_arms(self, labelled: list[Arm], extracted: list[Arm]) -> dict[str, str]:
        """The labelled name of each extracted arm. The likeliest pairs are made first, and each arm is used once."""
        ranked = sorted(((self._arm_likeness(a, b), a.name, b.name) for a in labelled for b in extracted), reverse=True)
        paired: dict[str, str] = {}
        for likeness, label, name in ranked:
            if name not in paired and label not in paired.values() and (likeness or len(labelled) == len(extracted)):
                paired[name] = label
        return paired

    def _arm_likeness(self, first: Arm, second: Arm) -> float:
        drugs = (_words(drug.name for drug in arm.interventions) | _words([arm.name]) for arm in (first, second))
        same_size = first.n is not None and first.n == second.n
        return 2 * self._likeness("arm", first.name, second.name)[1] + _overlap(*drugs)[1] + same_size / 2


def _standard_likeness(first: str, second: str) -> tuple[float, float] | None:
    """For endpoints whose words may differ though they mean the same: "OS" and "overall survival"."""
    codes = endpoint_code(first), endpoint_code(second)
    if all(codes):
        return (1, 1) if codes[0] == codes[1] else (0, 0)
    named = [union(m for m in standard_endpoints(plain(name).lower()) if m.firm) for name in (first, second)]
    if named[0] & named[1]:
        return 1, 0.5
    # "PFS events" is also written as what it counts: "progression or death".
    counts_events = _EVENTS.search(first) and _EVENTS.search(second) and bool(named[0]) != bool(named[1])
    return (1, 0.5) if counts_events else None


def _words(names: Iterable[str]) -> frozenset[str]:
    return stems(plain(" ".join(names)))


def _overlap(first: frozenset[str], second: frozenset[str]) -> tuple[float, float]:
    """The shared words as a share of the shorter name's, and of both names' together."""
    if not (first and second):
        return (1, 1) if first == second else (0, 0)
    shared = len(first & second)
    return shared / min(len(first), len(second)), shared / len(first | second)
