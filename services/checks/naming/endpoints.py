"""Endpoints: the standard ones, and those that facts name in the text's own words."""

import re
from functools import lru_cache

from services.checks.facts import Fact
from services.checks.naming.aspect import Aspect
from services.checks.naming.binding import Binding
from services.checks.naming.endpoint_names import RESPONSE, SURVIVAL, endpoint_code, standard_endpoints
from services.checks.naming.mentions import Labels, Mention, merged, union
from services.checks.reading.figures import TIME_UNITS
from services.checks.reading.grades import without_grades
from services.checks.reading.results import Result
from services.checks.reading.sentence import Sentence
from services.checks.reading.text import Text, plain
from services.checks.reading.words import stems

_TIME = re.compile(r"\b\d+[ -](?:year|month|week|day)s?\b", re.I)


class Endpoints(Aspect):
    key = "endpoint"

    def __init__(self, text: Text, facts: list[Fact]) -> None:
        super().__init__(text)
        self._named: dict[str | None, Labels] = {None: frozenset()}
        for name in self.names_in(facts):
            self._named[name] = self._learn(name)

    def labels(self, fact: Fact) -> Labels:
        return self._named[fact.get("endpoint")]

    def find(self, sentence: Sentence) -> list[Mention]:
        return merged([*standard_endpoints(sentence.lower), *self.vocabulary.mentions(sentence)], sentence.lower)

    def contradicts(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        own = self.labels(fact)
        # In "for patients with [stable disease] it was 9 months", the response names the patients.
        timed = result.unit in TIME_UNITS or result.measure == "HR"
        if binding.labels <= RESPONSE and timed and not own <= RESPONSE:
            return False
        if binding.inherited and self.may_have_own_name(sentence, result):
            return False
        # In "44 months with a [PSA response]", the rival is the fact's own subgroup.
        subgroup = stems(plain(fact.subgroup or ""))
        if subgroup and all(stems(sentence.cased[m.start : m.end]) & subgroup for m in binding.mentions):
            return False
        return super().contradicts(fact, sentence, result, binding)

    def outweighed(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        own, given = self.labels(fact), binding.labels
        # Where all responses are of one kind, that is the response rate; and disease control is a sum of kinds.
        if ("ORR" in own and given & {"CR", "PR"}) or (own & {"DCR", "CBR"} and "SD" in given and len(given) > 1):
            return False
        if all(isinstance(label, str) for label in own):
            return any(isinstance(label, str) for label in given) and not (own <= SURVIVAL and "death" in given)
        # A trial's own endpoint goes by many names, "response" among them, but not by a standard survival's.
        unnamed = self._words(own).isdisjoint(stem for stem, _, _ in sentence.words)
        return given <= SURVIVAL and unnamed and not binding.inherited

    def is_absent(self, fact: Fact, sentence: Sentence) -> bool:
        # A text may speak of an endpoint without naming it ("had died"), so only a rival can refute one.
        return False

    def _learn(self, name: str) -> Labels:
        labels, words = _meaning(name)
        if words:
            self.vocabulary.add(stems(words), words)
        return labels


@lru_cache(maxsize=1024)
def _meaning(name: str) -> tuple[Labels, str]:
    """An endpoint's labels and, unless it is a standard one, the words to look for."""
    name = _TIME.sub("", without_grades(plain(name)))
    if code := endpoint_code(name):
        return frozenset({code}), ""
    form = stems(name)
    return union(standard_endpoints(name.lower())) | {form} | form & {"death"} if form else frozenset(), name
