"""Subgroups. Each level of "NSCLC → Squamous" is read on its own, because only names at one level are rivals."""

import re
from functools import lru_cache

from services.checks.facts import Fact
from services.checks.naming.aspect import Aspect
from services.checks.naming.binding import Binding
from services.checks.naming.mentions import EVERYONE, Labels, Mention, merged, union
from services.checks.naming.vocabulary import Form
from services.checks.reading.results import Result
from services.checks.reading.sentence import Sentence
from services.checks.reading.text import Text, plain
from services.checks.reading.words import stems

DEEPEST_LEVEL = 2

_EVERYONE = re.compile(
    r"""\b(?:(?:overall|entire|whole|total|full)\ (?:study\ |trial\ )?(?:population|cohort|group|sample)
        | all\ (?:\w+\ )?(?:patients|participants|comers) | itt | intent(?:ion)?[ -]to[ -]treat
        | overall(?=[,;:)]|\ and\b|$))""",
    re.VERBOSE,
)


class Subgroups(Aspect):
    key = "subgroup"
    groups = True

    def __init__(self, text: Text, names: dict[Form, str]) -> None:
        super().__init__(text)
        self._forms = frozenset(names)
        for form, name in names.items():
            self.vocabulary.add(form, name)

    def labels(self, fact: Fact) -> Labels:
        named = _named(fact)
        return frozenset(form for form in named if form in self._forms) if named else EVERYONE

    def find(self, sentence: Sentence) -> list[Mention]:
        found = list(self.vocabulary.mentions(sentence))
        if found:
            found += [Mention(*match.span(), EVERYONE, firm=False) for match in _EVERYONE.finditer(sentence.lower)]
        return merged(found, sentence.lower)

    def contradicts(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        own = self.labels(fact)
        if own == EVERYONE and not binding.tight:
            return False
        # A rival that the fact itself also names is no rival, unless the sentence tells the two apart.
        said = stems(plain(" ".join(str((fact.get(key) or "")) for key in ("subgroup", "arm", "endpoint", "term"))))
        if own & union(m for m in self.mentions(sentence) if m.firm):
            said -= self._words(own)
        if any(stems(sentence.cased[m.start : m.end]) <= said for m in binding.mentions if m.labels != EVERYONE):
            return False
        return super().contradicts(fact, sentence, result, binding)

    def outweighed(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        return True


def subgroup_levels(text: Text, facts: list[Fact]) -> list[Subgroups]:
    """A name that some facts nest and others do not is read at its deepest level."""
    deepest: dict[Form, tuple[int, str]] = {}
    for fact in facts:
        for subgroup in (fact.subgroup, fact.get("versus_subgroup")):
            for level, (form, name) in enumerate(_path(subgroup).items()):
                deepest[form] = max(deepest.get(form, (0, name)), (min(level, DEEPEST_LEVEL), name))
    levels = sorted({level for level, _ in deepest.values()})
    return [Subgroups(text, {form: name for form, (at, name) in deepest.items() if at == level}) for level in levels]


def _named(fact: Fact) -> list[Form]:
    return [*_path(fact.subgroup), *_path(fact.get("versus_subgroup"))]


@lru_cache(maxsize=4096)
def _path(subgroup: str | None) -> dict[Form, str]:
    names = (plain(part).strip() for part in re.split("→|->", subgroup or ""))
    return {stems(name): name for name in names if stems(_EVERYONE.sub("", name.lower()))}
