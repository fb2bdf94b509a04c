"""Timepoints: lengths of time, in any unit, and moments that are named in words ("final analysis")."""

from functools import lru_cache

from services.checks.facts import Fact, Measurement
from services.checks.naming.aspect import Aspect
from services.checks.naming.binding import Binding
from services.checks.naming.endpoint_names import SURVIVAL, endpoint_code
from services.checks.naming.mentions import UNKNOWN, Labels, Mention, union
from services.checks.reading.figures import Figure, read_figures
from services.checks.reading.results import Result
from services.checks.reading.sentence import Sentence
from services.checks.reading.text import Text, plain
from services.checks.reading.words import stems

_HOURS = {"years": 8766, "months": 730.5, "weeks": 168, "days": 24, "hours": 1, "minutes": 1 / 60}
# "The 5-day group" is no time.
_OF_TREATMENT = (" group", " arm", " course", " regimen", " schedule", " cycle")
# Too common a word to name a time by itself: "change from baseline".
_BASELINE = stems("baseline")
_UNSTATED: Labels = frozenset({"unstated"})


def hours(figure: Figure) -> float | None:
    if figure.unit not in _HOURS or isinstance(figure.value, str):
        return None
    return round(figure.value * _HOURS[figure.unit], 2)


@lru_cache(maxsize=1024)
def lengths_in(name: str) -> Labels:
    """The lengths of time that a name holds, in hours, so that "1 year" equals "month 12"."""
    name = plain(name)
    return frozenset(map(hours, read_figures(name, name.lower()))) - {None}


class Timepoints(Aspect):
    key = "timepoint"

    def __init__(self, text: Text, facts: list[Fact]) -> None:
        super().__init__(text)
        self._named: dict[str | None, Labels] = {}
        for name in self.names_in(facts):
            self._named[name] = self._learn(plain(name))
        self.used = frozenset().union(*self._named.values())

    def labels(self, fact: Fact) -> Labels:
        if name := fact.get("timepoint"):
            return self._named[name]
        # A survival rate means nothing without its time.
        rate = isinstance(fact, Measurement) and fact.statistic == "rate" and not fact.n
        return _UNSTATED if rate and endpoint_code(fact.get("endpoint") or "") in SURVIVAL else frozenset()

    def find(self, sentence: Sentence) -> list[Mention]:
        times = [
            Mention(figure.start, figure.stop, frozenset({length}), firm=figure.role in ("timepoint", "follow_up"))
            for figure in sentence.figures
            if figure.unit and (length := hours(figure)) is not None
            if figure.role == "timepoint" or length in self.used
            if not sentence.lower.startswith(_OF_TREATMENT, figure.stop)
        ]
        if _BASELINE in self.used and (at := sentence.lower.find("at baseline")) >= 0:
            times.append(Mention(at + len("at "), at + len("at baseline"), frozenset({_BASELINE})))
        return sorted([*times, *self.vocabulary.mentions(sentence)], key=lambda mention: mention.start)

    def contradicts(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        own = self.labels(fact)
        timed = own == _UNSTATED or any(isinstance(label, float) for label in own)
        # A length of time and a moment in words may both hold, unless the sentence ties the number to one of the two.
        paired = binding.tight and bool(own & union(self.mentions(sentence)))
        rivals = [m for m in binding.mentions if paired or any(isinstance(x, float) for x in m.labels) == timed]
        # A time in the fact's other names is no rival: "those free of relapse at 2 years".
        said = lengths_in(f"{fact.subgroup}; {fact.get('endpoint')}") if own != _UNSTATED else frozenset()
        if own == _UNSTATED:
            rivals = [m for m in rivals if m.start not in {f.start for f in sentence.figures if f.role == "follow_up"}]
        if not rivals or any(m.start == result.start for m in rivals) or union(rivals) & (UNKNOWN | said):
            return False
        # A time that opens the sentence ("At 5 years of follow-up, ...") holds for all that follows.
        first = self.mentions(sentence)[0]
        opens = not any(figure.start == first.start and figure.role == "timepoint" for figure in sentence.figures)
        if own & first.labels and opens and timed and first.start < result.start:
            return False
        return super().contradicts(fact, sentence, result, binding._replace(mentions=rivals))

    def outweighed(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        """A time that was said of an earlier result still refutes one that the sentence never names."""
        own, rival = self.labels(fact), self._words(binding.labels)
        # "After the first year" may be printed as "thereafter".
        return not binding.inherited or not (own == _UNSTATED or (rival and rival < self._words(own)))

    def is_absent(self, fact: Fact, sentence: Sentence) -> bool:
        lengths = [label for label in self.labels(fact) if isinstance(label, float)]
        return bool(lengths) and not any(
            self.text.prints(round(length / per, 2)) for length in lengths for per in _HOURS.values()
        )

    def _learn(self, name: str) -> Labels:
        if lengths := lengths_in(name):
            return lengths
        self.vocabulary.add(stems(name), name)
        return frozenset({stems(name)})
