"""The term and the grade of an adverse event."""

import re

from services.checks.facts import AdverseEvent, Fact
from services.checks.naming.aspect import Aspect
from services.checks.naming.binding import Binding
from services.checks.naming.mentions import Labels, Mention, merged, union
from services.checks.naming.vocabulary import COMMON
from services.checks.patterns import WordPattern
from services.checks.reading.grades import ANY_GRADE, grade_phrases, without_grades
from services.checks.reading.results import Result
from services.checks.reading.sentence import Sentence
from services.checks.reading.series import first_in_series
from services.checks.reading.text import Text, plain
from services.checks.reading.words import stems

# Toxicities that are known by sight, so that they are rivals even where no fact names them.
TOXICITY = WordPattern(
    r"""(?:(?=[a-z]{6,}+(?<=[asynm]))
           [a-z]+(?:penia|(?<!leuk)(?<!leuka)a?emia|itis|algia|rrho?ea|pathy|pno?ea|uria|phagia|tension|thyroidism)
        | nausea|vomiting|fatigue|rash|asthenia|alopecia|constipation|pyrexia|fever|pruritus|headache|anorexia
        | pneumonia|cough|o?edema|infections?)\b""",
    re.VERBOSE,
)
_TOTAL = WordPattern(
    r"(?=[asti])(?:(?:adverse|side|toxic)[ -](?:events?|effects?|reactions?)|toxicit(?:y|ies)|(?:t[re]|ir|s)?aes?)\b"
)
GENERAL_WORDS = stems(
    """any all adverse event effect reaction side toxicity toxic treatment drug study related emergent grade overall
    total TRAE TEAE due leading because"""
)
# Terms that count patients by what became of them, whatever the toxicity was.
_OUTCOMES = stems("serious death discontinuation withdrawal reduction interruption delay limiting DLT")
_ANY: Labels = frozenset({"any"})
_SAME_TOXICITY = (
    "neutropenia, decreased neutrophil count, decreased neutrophils",
    "thrombocytopenia, decreased platelet count, decreased platelets",
    "leukopenia, decreased white blood cell count, decreased white cell count, decreased leukocyte count",
    "lymphopenia, lymphocytopenia, decreased lymphocyte count",
    "anemia, decreased hemoglobin",
    "fever, pyrexia",
    "anorexia, decreased appetite",
    "hand-foot syndrome, palmar-plantar erythrodysesthesia, palmar-plantar erythrodysesthesia syndrome",
    "increased ALT, increased alanine aminotransferase",
    "increased AST, increased aspartate aminotransferase",
)
_SYNONYMS = {form: same for names in _SAME_TOXICITY for same in [set(map(stems, names.split(", ")))] for form in same}


class Terms(Aspect):
    key = "term"

    def __init__(self, text: Text, facts: list[Fact]) -> None:
        super().__init__(text)
        self._named: dict[str | None, Labels] = {None: frozenset()}
        names = {name: without_grades(plain(name)) for name in self.names_in(facts)}
        # Where facts use two synonyms, the trial counts them apart.
        self._forms = {stems(name) - GENERAL_WORDS for name in names.values()}
        self._named |= {name: self._learn(words) for name, words in names.items()}

    def labels(self, fact: Fact) -> Labels:
        return self._named[fact.get("term")]

    def find(self, sentence: Sentence) -> list[Mention]:
        named = list(self.vocabulary.mentions(sentence))
        lower = sentence.lower
        others = [Mention(start, end, frozenset({stems(lower[start:end])})) for start, end, _ in TOXICITY.find(lower)]
        # In "haematological toxicity", the last word is no total of its own.
        kinds = {mention.end + 1: mention.labels for mention in named if mention.firm}
        others += [Mention(start, end, kinds.get(start, _ANY), firm=False) for start, end, _ in _TOTAL.find(lower)]
        named += [other for other in others if not any(m.start < other.end and other.start < m.end for m in named)]
        return merged(named, sentence.lower)

    def contradicts(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        own = self.labels(fact)
        specific = [label for label in binding.labels if isinstance(label, frozenset) and not label & _OUTCOMES]
        if own == _ANY and not specific:
            graded = isinstance(fact, AdverseEvent) and (fact.serious or fact.grade_min == 5)
            return not graded and super().contradicts(fact, sentence, result, binding) and not binding.inherited
        # In "two deaths: sepsis (one) and pneumonia (one)", the toxicities are causes and each count is of deaths.
        if self._words(own) & _OUTCOMES and specific and (result.is_bare or own & union(self.mentions(sentence))):
            return False
        return super().contradicts(fact, sentence, result, binding)

    def outweighed(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        outcome = self._words(self.labels(fact)) & _OUTCOMES or self.labels(fact) == _ANY
        return not (binding.inherited and (outcome or self.may_have_own_name(sentence, result)))

    def is_absent(self, fact: Fact, sentence: Sentence) -> bool:
        """A toxicity is named in its number's sentence, or in the one before."""
        near = self.text.sentences[max(0, sentence.index - 1) : sentence.index + 1]
        return not self._words(self.labels(fact)) & _OUTCOMES and self._is_lacking(fact, sentence, near)

    def _learn(self, name: str) -> Labels:
        form = stems(name) - GENERAL_WORDS
        if not form - COMMON:
            return _ANY
        self.vocabulary.add(form, name, form)
        for synonym in _SYNONYMS.get(form, set()) - self._forms:
            self.vocabulary.add(form, name, synonym)
        return frozenset({form})


class Grades(Aspect):
    key = "grade"

    def labels(self, fact: Fact) -> Labels:
        if not isinstance(fact, AdverseEvent):
            return frozenset()
        if fact.grade_min is None:
            return frozenset({(1, fact.grade_max or 5)})
        highs = range(fact.grade_min, 6) if fact.grade_max is None else (fact.grade_max,)
        return frozenset((fact.grade_min, high) for high in highs)

    def stated(self, fact: Fact) -> str | None:
        if not isinstance(fact, AdverseEvent) or fact.grade_min is None:
            return None
        return "-".join(dict.fromkeys(str(grade) for grade in (fact.grade_min, fact.grade_max) if grade))

    def find(self, sentence: Sentence) -> list[Mention]:
        return [Mention(start, end, frozenset(ranges)) for start, end, ranges in grade_phrases(sentence.lower)]

    def contradicts(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        own = self.labels(fact)
        if own & binding.labels or not isinstance(fact, AdverseEvent):
            return False
        if stems(fact.term or "") & _OUTCOMES and (fact.grade_min in (None, 5) or binding.inherited):
            return False
        # "AEs (grade 3/4) were rash 20% (4%)": a grade in brackets speaks only of numbers in brackets.
        outside = sentence.brackets.around(result.start) == sentence.brackets.outermost
        if outside and all(sentence.brackets.around(m.start)[0] >= 0 for m in binding.mentions):
            return False
        if ANY_GRADE in own:
            # In "grade 3 and serious events occurred in 9% and 7%", the grade may be the first number's alone.
            starts = result.start, first_in_series(sentence, result).start
            if not binding.tight and any(sentence.lower.endswith(" and ", 0, start) for start in starts):
                return False
            return (
                not binding.inherited
                or bool(own & union(self.mentions(sentence)))
                or self._is_list(sentence, binding, result)
            )
        bare = any(
            figure.role == "estimate" and not figure.unit and figure.value == fact.grade_min
            for figure in sentence.figures
        )
        return not (bare and binding.inherited) and not (binding.inherited and "severe" in sentence.lower)

    def is_absent(self, fact: Fact, sentence: Sentence) -> bool:
        return False

    def _is_list(self, sentence: Sentence, binding: Binding, result: Result) -> bool:
        """Whether the result is an item of "the commonest grade 3 events were A (5%), B (4%) and C (2%)"."""
        said = sentence.lower[binding.mentions[-1].end : result.start]
        return bool(
            re.match(r"[^;()]*\b(?:were|included)\b(?!.*\b(?:were|was|occurred|had|with|while|whereas)\b)", said)
        )
