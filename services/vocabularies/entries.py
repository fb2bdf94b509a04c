"""What every vocabulary file is read into."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

from services.vocabularies.lookalikes import has_code_name, is_safe_synonym
from services.vocabularies.spelling import Kind

# Longer names are chemical formulae, which no abstract prints.
LONGEST_SYNONYM = 80
LONGEST_NAME = 300


class Rank(IntEnum):
    """How far a name is trusted. Code links a term when the best rank among its names points at one concept."""

    OWN = 0
    STARTER = 1
    PREFERRED = 2
    SYNONYM = 3
    HINT = 4  # only ever offered to the model


@dataclass
class Entry:
    kind: Kind
    name: str
    synonyms: list[str] = field(default_factory=list)
    codes: dict[str, str] = field(default_factory=dict)
    domain: str | None = None


@dataclass(frozen=True)
class Vocabulary:
    """Loading one replaces the names that the same `source` gave before."""

    source: str
    entries: list[Entry]
    rank: Rank = Rank.PREFERRED

    @property
    def is_published(self) -> bool:
        return self.rank is Rank.PREFERRED

    def ranked_names(self, entry: Entry) -> Iterator[tuple[str, Rank]]:
        yield entry.name, self.rank
        for synonym in dict.fromkeys(entry.synonyms):
            if not self.is_published:
                yield synonym, self.rank
            elif len(synonym) <= LONGEST_SYNONYM:
                is_safe = _phrase(synonym) not in self._families and is_safe_synonym(entry.kind, synonym, entry.name)
                yield synonym, Rank.SYNONYM if is_safe else Rank.HINT

    @cached_property
    def _families(self) -> set[tuple[str, ...]]:
        """Drug synonyms that are also part of another drug's name, as "epothilone" is of "epothilone D"."""
        drugs = [entry for entry in self.entries if entry.kind == "drug"]
        owners = {_phrase(name): drug for drug in drugs for name in drug.synonyms if not has_code_name(name)}
        families = set()
        for drug in drugs:
            for words in map(_phrase, (drug.name, *drug.synonyms)):
                parts = (words[start : start + size] for size in (1, 2) for start in range(len(words)))
                families |= {part for part in parts if part != words and owners.get(part, drug) is not drug}
        return families


def _phrase(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", name.lower()))


def split_names(cell: str) -> list[str]:
    return [name.strip() for name in cell.split("|") if name.strip()]
