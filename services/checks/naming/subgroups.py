"""Subgroups. Each level of "NSCLC → Squamous" is read on its own, because only names at one level are rivals."""

import re
from collections import defaultdict
from functools import lru_cache

from services.checks.facts import Fact
from services.checks.naming.aspect import Aspect
from services.checks.naming.binding import Binding
from services.checks.naming.mentions import EVERYONE, UNKNOWN, Labels, Mention, merged, union
from services.checks.naming.vocabulary import COMMON, Form
from services.checks.reading.results import Result
from services.checks.reading.sentence import Sentence
from services.checks.reading.text import Text, plain
from services.checks.reading.words import stems

DEEPEST_LEVEL = 2
# How many sentences away a subgroup is looked for.
NEAR = 20

_EVERYONE = re.compile(
    r"""\b(?:(?:overall|entire|whole|total|full)\ (?:study\ |trial\ )?(?:population|cohort|group|sample)
        | all\ (?:\w+\ )?(?:patients|participants|comers) | itt | intent(?:ion)?[ -]to[ -]treat
        | overall(?=[,;:)]|\ and\b|$))""",
    re.VERBOSE | re.IGNORECASE,
)
# The words that were found are only the start of some other name.
_NAME_GOES_ON = re.compile(
    r" (?!(?:patients|groups?|subgroups?|cohorts?|population|disease|tumou?rs|and|or|vs?|versus|compared|w\w+"
    r"|ha[ds])\b)[a-z]{3}"
)


class Subgroups(Aspect):
    key = "subgroup"
    groups = True

    def __init__(self, text: Text, names: dict[Form, str], paths: set[tuple[Form, ...]]) -> None:
        super().__init__(text)
        self._children: dict[tuple[Form, ...], set[Form]] = defaultdict(set)
        for path in paths:
            if path[-1] in names:
                self._children[path[:-1]].add(path[-1])
        self._forms = frozenset(names)
        for form, name in names.items():
            self.vocabulary.add_with_parts(form, name)

    def labels(self, fact: Fact) -> Labels:
        named = _named(fact)
        return self._forms.intersection(named) or (EVERYONE if not named or named in self._children else frozenset())

    def find(self, sentence: Sentence) -> list[Mention]:
        found = list(self.vocabulary.mentions(sentence))
        if found:
            found += [Mention(*match.span(), EVERYONE, firm=False) for match in _EVERYONE.finditer(sentence.lower)]
        return merged(found, sentence.lower)

    def contradicts(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        own = self.labels(fact)
        if own == EVERYONE:
            # A fact that stops at a parent is wrong only where the text plainly speaks of one of its children.
            named = _named(fact)
            of_child = (
                bool(named) and not (binding.inherited or result.compares) and binding.labels <= self._children[named]
            )
            goes_on = _NAME_GOES_ON.match(sentence.lower, binding.mentions[0].end)
            if not (of_child or (binding.tight and not named and not goes_on)):
                return False
        elif fact.get("versus_subgroup") and len(own) == 2:
            # The other side of a comparison may go unsaid, but not the first, where a third subgroup is named.
            present = union(self.mentions(sentence))
            unsaid = present.isdisjoint(_path(fact.subgroup)) and not present & UNKNOWN
            if unsaid and any(m.firm and not m.labels & own for m in binding.mentions):
                return True
        # A rival that the fact itself also names is no rival, unless the sentence tells the two apart.
        said = stems(plain(" ".join(str(fact.get(key) or "") for key in ("subgroup", "arm", "endpoint", "term"))))
        if own & union(m for m in self.mentions(sentence) if m.firm):
            said -= self._words(own)
        rivals = (stems(sentence.cased[m.start : m.end]) for m in binding.mentions if m.labels != EVERYONE)
        if any(rival & said if own == EVERYONE and not fact.subgroup else rival and rival <= said for rival in rivals):
            return False
        return super().contradicts(fact, sentence, result, binding)

    def outweighed(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        return True

    def is_absent(self, fact: Fact, sentence: Sentence) -> bool:
        """Also when the text comes to this subgroup only later."""
        own, at = self.labels(fact), sentence.index
        if super().is_absent(fact, sentence):
            return True
        if own == EVERYONE or own & union(self.mentions(sentence)):
            return False
        earlier, later = self.text.sentences[max(0, at - NEAR) : at + 1], self.text.sentences[at + 1 : at + NEAR]
        telling = self._words(own) - COMMON
        if not telling or any(stem in telling for before in earlier[-3:] for stem, _, _ in before.words):
            return False
        named_before, named_later = (
            any(own & m.labels and m.firm for s in side for m in self.mentions(s)) for side in (earlier, later)
        )
        return named_later and not named_before


def subgroup_levels(text: Text, facts: list[Fact]) -> list[Subgroups]:
    """A name that some facts nest and others do not is read at its deepest level."""
    deepest: dict[Form, tuple[int, str]] = {}
    for fact in facts:
        for subgroup in (fact.subgroup, fact.get("versus_subgroup")):
            for level, (form, name) in enumerate(_path(subgroup).items()):
                deepest[form] = max(deepest.get(form, (0, name)), (min(level, DEEPEST_LEVEL), name))
    levels = sorted({level for level, _ in deepest.values()})
    paths = {tuple(_path(fact.subgroup)) for fact in facts} - {()}
    return [Subgroups(text, {f: name for f, (at, name) in deepest.items() if at == level}, paths) for level in levels]


def _named(fact: Fact) -> tuple[Form, ...]:
    return (*_path(fact.subgroup), *_path(fact.get("versus_subgroup")))


@lru_cache(maxsize=4096)
def _path(subgroup: str | None) -> dict[Form, str]:
    names = (plain(part).strip() for part in re.split("→|->", subgroup or ""))
    return {stems(name): name for name in names if stems(_EVERYONE.sub("", name))}
