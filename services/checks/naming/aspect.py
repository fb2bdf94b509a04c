"""What all kinds of name have in common: how a fact's own name is held against what the sentence says."""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import ClassVar

from services.checks.facts import Fact
from services.checks.naming.binding import Binding
from services.checks.naming.mentions import UNKNOWN, Labels, Mention, union
from services.checks.naming.vocabulary import COMMON, Vocabulary
from services.checks.reading.abbreviations import spellings
from services.checks.reading.results import Result
from services.checks.reading.sentence import Sentence
from services.checks.reading.series import first_in_series
from services.checks.reading.text import Text
from services.checks.reading.words import stems

_CONNECTIVES = stems("vs versus compared than whereas while as it")
_NEW_CLAUSE = re.compile(r"(?:\b(?:was|were|of|in) |[(:] ?)$")
_NOUN = re.compile(
    r" (?:patients )?(?!(?:in|for|with|of|on|among|at|after|and|vs?|versus|compared|as|patients)\b)[a-z]"
)
_ABBREVIATION = re.compile(r"\b(?=[a-z]{0,3}[A-Z]{2})\w")


class Aspect(ABC):
    """One way in which a fact says what its number is of: its arm, its endpoint, its grade."""

    key: ClassVar[str]
    groups: ClassVar[bool] = False

    def __init__(self, text: Text) -> None:
        self.text = text
        self.vocabulary = Vocabulary(text, negatable=self.groups)
        self._mentions: dict[Sentence, list[Mention]] = {}

    @abstractmethod
    def labels(self, fact: Fact) -> Labels:
        """What the fact says. Empty when there is nothing to check."""

    @abstractmethod
    def find(self, sentence: Sentence) -> list[Mention]: ...

    def stated(self, fact: Fact) -> str | None:
        name: str | None = fact.get(self.key)
        return name

    def names_in(self, facts: list[Fact]) -> list[str]:
        return [name for name in {fact.get(self.key): None for fact in facts} if name is not None]

    def mentions(self, sentence: Sentence) -> list[Mention]:
        if sentence not in self._mentions:
            self._mentions[sentence] = self.find(sentence)
        return self._mentions[sentence]

    def contradicts(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        """Whether the sentence gives the result to something else. In doubt, it does not."""
        own, given = self.labels(fact), binding.labels
        if any(isinstance(label, tuple) and label[0] == "not" for label in given):
            return self.key == "arm" and all(isinstance(label, tuple) and label[1] == own for label in given)
        if own & given or given & UNKNOWN or self._paraphrased(own, sentence, result, binding):
            return False
        if self._is_spelled_out(fact, sentence, binding):
            return False
        if own & union(self.mentions(sentence)):
            # The "no" of "no patient withdrew or died" may speak of several things.
            return self.groups or not result.is_aside
        if not self.groups and self._is_abbreviated(fact, sentence, binding):
            return False
        return any(mention.firm for mention in binding.mentions) and self.outweighed(fact, sentence, result, binding)

    def outweighed(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        """Whether a firm rival is enough, when the sentence never names what the fact does."""
        return not binding.inherited

    def may_have_own_name(self, sentence: Sentence, result: Result) -> bool:
        """Whether words that were not understood stand where the result's name would."""
        first = first_in_series(sentence, result)
        start, _ = _surroundings(sentence, first)
        before = stems(sentence.cased[start : first.start].rpartition(")")[2]) - _CONNECTIVES
        return bool(before and _NEW_CLAUSE.search(sentence.lower, start, first.start)) or bool(
            _NOUN.match(sentence.lower, result.end)
        )

    def is_absent(self, fact: Fact, sentence: Sentence) -> bool:
        """Whether the text lacks every telling word of the fact's name."""
        near = self.text.sentences[max(0, sentence.index - 30) : sentence.index + 30]
        return bool(self.stated(fact)) and self._is_lacking(fact, sentence, near)

    def _is_lacking(self, fact: Fact, sentence: Sentence, where: list[Sentence]) -> bool:
        name, telling = self.stated(fact) or "", self._words(self.labels(fact)) - COMMON
        if not telling or any(word[:5] in each.lower for word in telling for each in where):
            return False
        # Either side may abbreviate what the other spells out.
        initials = {word[0] for word in telling}
        if _ABBREVIATION.search(name) or initials.intersection(map(str.lower, _ABBREVIATION.findall(sentence.cased))):
            return False
        defined = self.text.abbreviations
        if any(telling & long for stem, _, _ in sentence.words for _, long in defined.get(stem, ())):
            return False
        return not any(stem in telling for each in where for stem, _, _ in each.words)

    def _paraphrased(self, own: Labels, sentence: Sentence, result: Result, binding: Binding) -> bool:
        """Whether a word that sets the fact's name apart stands by the result, outside any name that was read."""
        apart = self._words(own) - self._words(binding.labels)
        if not apart:
            return False
        start, end = _surroundings(sentence, result)
        mentions = self.mentions(sentence)
        counts = {other.start for other in sentence.results if other.is_bare and sentence.lower[other.start].isalpha()}
        return any(
            stem in apart
            and at not in counts
            and (start <= at < result.start or result.end <= at < end)
            and not any(mention.start <= at < mention.end for mention in mentions)
            for stem, at, _ in sentence.words
        )

    def _is_spelled_out(self, fact: Fact, sentence: Sentence, binding: Binding) -> bool:
        """Whether the rivals' words add up to the fact's name, which none holds: "a [fatal] event ([sepsis])"."""
        words = self._words(self.labels(fact)) & stems(self.stated(fact) or "")
        printed = [stems(sentence.cased[mention.start : mention.end]) for mention in binding.mentions]
        held = any(words <= self._words(frozenset({label})) for label in binding.labels)
        return not held and words <= set().union(*printed) and bool(words)

    def _is_abbreviated(self, fact: Fact, sentence: Sentence, binding: Binding) -> bool:
        """Whether the rival is the fact's own name in the text's letters: "complete biochemical response (CBR)"."""
        defined = self.text.abbreviations
        letters = (stems(sentence.cased[mention.start : mention.end]) for mention in binding.mentions)
        written_out = [name for short in letters for name in spellings(short, defined) - {short}]
        return any(own <= name for own in spellings(stems(self.stated(fact) or ""), defined) for name in written_out)

    def _words(self, labels: frozenset[Hashable]) -> set[str]:
        return {word for label in labels for word in self.vocabulary.words.get(label, ())}


def _surroundings(sentence: Sentence, result: Result) -> tuple[int, int]:
    """From the result before to the result after."""
    others = [other for other in sentence.results if not (other.is_aside or other.is_bare)]
    start = max((other.end for other in others if other.end <= result.start), default=0)
    return start, min((other.start for other in others if other.start >= result.end), default=len(sentence.lower))
