"""What code can tell of two rules' likeness."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from services.protocols.checks.wording import quantities, same_number, stated_quantities
from services.protocols.rules.rule import Rule
from services.protocols.topics import words_of

_VISIT_PREFIX = re.compile(r"(\S+?|All visits)\s?- ")
_FILLER = {"verify", "confirm", "ensure", "check", "that", "the", "was", "were", "is", "are", "for", "of", "a", "and"}
# The share of a golden rule's terms, by weight, that makes one of ours worth a second look.
_ALIKE = 0.5


class Index:
    """Our rules by their terms, where a rare term weighs most."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._terms = {rule: _terms(f"{rule.name} {rule.text}") for rule in rules}
        self._counts = Counter(term for terms in self._terms.values() for term in terms)

    def nearest(self, text: str, most: int) -> list[Rule]:
        shares = self._shares(text)
        return sorted(shares, key=lambda rule: (not _is_same_cell(text, rule), -shares[rule]))[:most]

    def with_key_terms(self, text: str) -> list[Rule]:
        """The few with the same visit and procedure, or with most of the same terms."""
        shares = self._shares(text)
        return [rule for rule in self.nearest(text, 3) if _is_same_cell(text, rule) or shares[rule] >= _ALIKE]

    def _shares(self, text: str) -> dict[Rule, float]:
        weights = {term: math.log(1 + len(self._terms) / (1 + self._counts[term])) for term in _terms(text)}
        whole = math.fsum(weights.values()) or 1
        return {
            rule: math.fsum(map(weights.__getitem__, terms & weights.keys())) / whole
            for rule, terms in self._terms.items()
        }


def numbers_lacking(golden: str, rules: Sequence[Rule]) -> list[str]:
    """The golden rule's numbers that none of ours has."""
    ours = [quantity for rule in rules for quantity in quantities(" ".join([rule.text, *rule.footnotes]))]
    prefix = _VISIT_PREFIX.match(golden)
    stated = stated_quantities(golden[prefix.end() :] if prefix else golden)
    return [str(each) for each in stated if not any(same_number(each, other) for other in ours)]


def _is_same_cell(text: str, rule: Rule) -> bool:
    prefix = _VISIT_PREFIX.match(text)
    if not (prefix and rule.kind == "procedure" and prefix[1] == rule.visit):
        return False
    name = _terms(rule.marks[0].activity.name)
    return 2 * len(name & _terms(text)) >= len(name)


def _terms(text: str) -> set[str]:
    return {word[:6] for word in words_of(text) - _FILLER}
