"""Whether a procedure's rules say the same at all its visits."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from services.protocols.rules.rule import Rule
from services.protocols.soa.words import key
from services.protocols.topics import POSITION

_HOURS = r"(\d+)[\s-]h(?:ours?|rs?)?\b"
# What has one value for a procedure, unless the protocol says otherwise for some visit.
_FACTS = {
    "position": POSITION,
    "hours of fasting": re.compile(rf"\bfast\w*[^.\d]{{0,30}}{_HOURS}|{_HOURS}[^.\d]{{0,12}}\bfast", re.IGNORECASE),
    "minutes of rest": re.compile(r"\brest\w*[^.\d]{0,40}(\d+) min|(\d+) minutes? (?:of )?rest", re.IGNORECASE),
}


def consistency(rules: Sequence[Rule]) -> dict[str, Any]:
    families = defaultdict(list)
    for rule in rules:
        if rule.kind == "procedure":
            families[key(rule.marks[0].activity.name)].append(rule)
    reports = [_family(family) for family in families.values()]
    return {
        "families": len(reports),
        "inconsistent": sum(bool(report["inconsistencies"]) for report in reports),
        "procedures": reports,
    }


def _family(rules: list[Rule]) -> dict[str, Any]:
    visits_by_detail = defaultdict(list)
    for rule in rules:
        for detail in rule.details:
            visits_by_detail[detail.text].append(rule.visit)
    return {
        "procedure": rules[0].marks[0].activity.name,
        "rules": [rule.id for rule in rules],
        "details_at_every_visit": [text for text, visits in visits_by_detail.items() if len(visits) == len(rules)],
        "details_at_some_visits": {text: at for text, at in visits_by_detail.items() if len(at) < len(rules)},
        "inconsistencies": list(_contradictions(rules)),
    }


def _contradictions(rules: list[Rule]) -> Iterator[str]:
    """Two details or footnotes that give a fact with no value in common."""
    texts = dict.fromkeys(text for rule in rules for text in (*(each.text for each in rule.details), *rule.footnotes))
    for fact, pattern in _FACTS.items():
        given = [{found[found.lastindex or 0].lower() for found in pattern.finditer(text)} for text in texts]
        if (given := [values for values in given if values]) and not set.intersection(*given):
            yield f"The {fact} differs: {', '.join(sorted(set.union(*given)))}."
