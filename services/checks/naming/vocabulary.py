"""Finds the names that facts use in a sentence, whole or in part and in any word order."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache

from services.checks.naming.mentions import UNKNOWN, Mention
from services.checks.reading.abbreviations import spellings
from services.checks.reading.sentence import Sentence
from services.checks.reading.text import Text
from services.checks.reading.words import Word, stems

Form = frozenset[str]

# One of these alone names nothing, unless it plainly stands for a group: "in the control arm".
COMMON = stems(
    """no high higher low lower dose doses treatment therapy control standard study trial total overall all any other
    disease cancer tumor tumour cell cells positive negative increased decreased count level levels grade related
    adverse event events toxicity toxic effects syndrome disorder disorders reaction time duration change score
    incidence response survival risk analysis after before first second prior previous months weeks years days
    from during mg combination intervention care free status expression baseline least 1 > < due leading per"""
)
_STANDS_FOR_GROUP = re.compile(
    r"-?(?:,? (?:and|or|vs?\.?|versus) (?:[\w-]+ ){1,3}?|[ -](?:[\w-]+ )?)(?:group|arm|cohort)"
)
_HEADS_A_PAIR = re.compile(r"-? (?:and|or|vs?\.?|versus) (?:low|high|neg|pos)|[,:]? [\d(]|\)")
_BARRIER = re.compile(r"[;:(\[]|%,|\b(?:vs?|versus|than|compared|over|but|was|were|had|in the)\b")
_PART = re.compile(r"[^():\s][^():]*")
_LIST_WORD = re.compile(r",|\b(?:and|or)\b")
_JOINTS = ("/", "+ ", " plus ")
_JOINED = re.compile(r"(?:/| ?\+ ?| plus )\w")
_NEGATED = re.compile(r"(?:n(?<!\wn)o(?:n|t(?: \w+)?)?|without|absence of)[ -]?$")


class Vocabulary:
    def __init__(self, text: Text, *, negatable: bool = False) -> None:
        """In a `negatable` one, "without X" is some other group than X."""
        self._text = text
        self._negatable = negatable
        self._labels: dict[Form, set[Hashable]] = defaultdict(set)
        self._forms: dict[str, set[Form]] = defaultdict(set)
        self._with_list_word: set[Form] = set()
        self.words: dict[Hashable, set[str]] = defaultdict(set)

    def add(self, label: Hashable, name: str, form: Form | None = None) -> None:
        """Teach it that `name`, or the given stems of it, means `label`."""
        for spelling in spellings(stems(name) if form is None else form, self._text.abbreviations):
            self._labels[spelling].add(label)
            self.words[label] |= spelling
            for word in spelling:
                self._forms[word].add(spelling)
            if _LIST_WORD.search(name):
                self._with_list_word.add(spelling)

    def add_with_parts(self, label: Hashable, name: str) -> None:
        """A name such as "Arm A (docetaxel)" is also each of its halves."""
        self.add(label, name)
        if len(parts := _PART.findall(name)) == 2:
            for part in parts:
                self.add(label, part)

    def knows(self, form: Form) -> bool:
        return form in self._labels

    def mentions(self, sentence: Sentence) -> Iterator[Mention]:
        if not self._forms:
            return
        words, known, end = sentence.words, self._forms, 0
        for index in [index for index, word in enumerate(words) if word[0] in known]:
            if (start := words[index][1]) >= end:
                found, forms, end = self._longest(words, index, sentence.lower)
                if mention := self._mention(start, end, found, forms, sentence.lower):
                    yield mention

    def _longest(self, words: list[Word], first: int, lower: str) -> tuple[Form, set[Form], int]:
        """The longest run of words that one name holds. It crosses other words only to complete that name."""
        stem, _, end = words[first]
        found, forms = frozenset({stem}), self._forms[stem]
        best, skipped, crossed = (found, forms, end), 0, False
        for stem, start, stop in words[first + 1 : first + 15]:
            narrowed = forms & self._forms[stem] if stem in self._forms and stem not in found else None
            if not narrowed:
                if (skipped := skipped + 1) > 2 or stem in self._forms:
                    break
                continue
            gap = lower[end:start]
            if _BARRIER.search(gap) or (skipped and ("%" in gap or _LIST_WORD.search(gap))):
                break
            if skipped or _LIST_WORD.search(gap):
                crossed = True
                if found in self._labels and not (narrowed & self._with_list_word or "plus" in gap or "+" in gap):
                    break
            found, forms, end, skipped = found | {stem}, narrowed, stop, 0
            if not crossed or found in self._labels:
                best = (found, forms, end)
        return best

    def _mention(self, start: int, end: int, found: Form, forms: set[Form], lower: str) -> Mention | None:
        whole = found in self._labels
        if not (_is_telling(found) or ((whole or self._negatable) and len(found) > 1)):
            if lower[start].isdigit() or found <= {"no", ">", "<"}:
                return None
            heads_a_pair = self._negatable and whole and _HEADS_A_PAIR.match(lower, end)
            if not (heads_a_pair or self._stands_for_group(lower, end)):
                return None
        if self._negatable and _NEGATED.search(lower, max(0, start - 20), start):
            return Mention(start, end, UNKNOWN)
        # In "A/X", where X was not understood, A may be a piece of any name that holds it.
        piece = self._negatable and (_JOINED.match(lower, end) or lower.endswith(_JOINTS, 0, start))
        labels = (
            self._labels[found] if whole and not piece else {label for form in forms for label in self._labels[form]}
        )
        if not whole:
            # Part of a longer name may hold the whole of a shorter one.
            labels = labels.union(*(self._labels[form] for word in found for form in self._forms[word] if form < found))
        firm = whole or self._stands_for_group(lower, end) or any(2 * len(found) > len(form) for form in forms)
        return Mention(start, end, frozenset(labels), firm)

    def _stands_for_group(self, lower: str, end: int) -> bool:
        return self._negatable and bool(_STANDS_FOR_GROUP.match(lower, end))


@lru_cache(maxsize=4096)
def _is_telling(found: Form) -> bool:
    """Whether the words hold an uncommon one, or a threshold."""
    numbers = {word for word in found if word[0].isdigit()}
    return bool(found - COMMON - numbers or (numbers and len(found) > 1))
