"""Scores extracted facts, and the trial's design, against labelled ones."""

from collections import defaultdict

from services.checks.facts import KINDS, Fact, Kind, PublicationFacts
from services.checks.numbers import shown
from services.checks.placement import main_number
from services.evaluation.differences import NUMBERS, differences, number
from services.evaluation.extracted import Extracted
from services.evaluation.names import Names
from services.evaluation.tally import Disagreement, Tally

ALL_FACTS = "all facts"


def verified(kind: str) -> str:
    return f"{kind}, verified"


def score_facts(labels: PublicationFacts, extracted: Extracted, tally: Tally) -> None:
    names = Names(labels, extracted.facts)
    for kind in KINDS:
        _score_kind(kind, labels, extracted, names, tally)
    if labels.design:
        labelled = _design(labels)
        keys = {item.partition(" ")[0] for item in labelled}
        found = {item for item in _design(extracted.facts) if item.partition(" ")[0] in keys}
        tally.compare_sets(labels.id, "design", labelled, found)
    if "registry_ids" in labels.model_fields_set:
        tally.compare_sets(labels.id, "registry IDs", set(labels.registry_ids), set(extracted.facts.registry_ids))


def _score_kind(kind: Kind, labels: PublicationFacts, extracted: Extracted, names: Names, tally: Tally) -> None:
    labelled: list[Fact] = getattr(labels, kind)
    found = extracted.of_kind(kind)
    pairs = _pair(labelled, found, names)
    right = [index for index, (_, keys) in pairs.items() if not keys]
    passed = {index for index, (_, verdict, _) in enumerate(found) if verdict != "flagged"}
    for name in (kind, ALL_FACTS):
        tally.scores[name].add(len(right), len(found), len(labelled))
        tally.scores[verified(name)].add(len(passed.intersection(right)), len(passed), len(labelled))

    taken = {label for label, _ in pairs.values()}
    missed = (label for index, label in enumerate(labelled) if index not in taken)
    tally.disagreements += (Disagreement(labels.id, kind, "missed", _described(label), None) for label in missed)
    for index, (fact, verdict, _) in enumerate(found):
        if index not in pairs:
            tally.disagreements.append(Disagreement(labels.id, kind, "extra", None, _described(fact), (), verdict))
        elif keys := pairs[index][1]:
            label = _described(labelled[pairs[index][0]])
            tally.disagreements.append(Disagreement(labels.id, kind, "differs", label, _described(fact), keys, verdict))


def _pair(
    labelled: list[Fact], found: list[tuple[Fact, str | None, str]], names: Names
) -> dict[int, tuple[int, tuple[str, ...]]]:
    """Each extracted fact's label, and the keys that differ. Facts pair only where one has the other's main number."""
    holding = defaultdict(set)
    for index, labelled_fact in enumerate(labelled):
        for key in NUMBERS:
            holding[number(labelled_fact, key)].add(index)
    holding.pop(None, None)
    candidates = [
        (differences(labelled[label], fact, qualifiers, names), index, label)
        for index, (fact, _, qualifiers) in enumerate(found)
        for label in holding[main_number(fact)[1]] | holding[number(fact, "n") or main_number(fact)[1]]
    ]
    pairs: dict[int, tuple[int, tuple[str, ...]]] = {}
    taken = set()
    for keys, index, label in sorted(candidates, key=lambda each: (len(each[0]), each[1], each[2])):
        if index not in pairs and label not in taken:
            pairs[index] = label, keys
            taken.add(label)
    return pairs


def _design(publication: PublicationFacts) -> set[str]:
    stated = publication.design.model_dump(exclude_none=True, exclude={"disease"}) if publication.design else {}
    return {f"{key} {_shown(value)}" for key, value in stated.items()}


def _described(fact: Fact) -> str:
    stated = fact.model_dump(exclude_none=True, exclude={"quote", "interval", "ci_level"})
    return ", ".join(f"{key} {_shown(value)}" for key, value in stated.items())


def _shown(value: object) -> str:
    return shown(value) if isinstance(value, float) else str(value)
