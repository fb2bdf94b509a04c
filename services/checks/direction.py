"""Which way round a ratio is. Abstracts seldom say, so several signs are weighed against each other."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from services.checks.facts import Comparison, Measurement
from services.checks.naming.arms import Arms
from services.checks.naming.endpoint_names import SURVIVAL
from services.checks.naming.endpoints import Endpoints
from services.checks.naming.mentions import Labels, is_reference
from services.checks.patterns import WordPattern
from services.checks.placement import Spot
from services.checks.reading.figures import TIME_UNITS
from services.checks.slots import unit_of

# The weight of each sign. One that reaches DECISIVE against the fact flags it.
STATED, CLEAR_RESULTS, ROLES, WORDING, CLOSE_RESULTS, NAMED_FIRST = 10, 3, 2, 1.5, 1, 0.5
DECISIVE = 1

_RATIO = WordPattern(r"(?:[a-z]?[hor]rs?|ratios?|relative risk)\b")
_AGAINST = re.compile(
    r"(?: (?:group|arm|alone))? ?(?:vs?\.?|versus|to|over|/|:|(?:as )?compared (?:with|to)|relative to) ?(?:the )?"
)
_GOOD_TO_HAVE = re.compile(r"surviv|free|control|alive")


class Directions:
    def __init__(self, arms: Arms, endpoints: Endpoints, verified: list[tuple[Measurement, Spot]]) -> None:
        self.arms, self.endpoints = arms, endpoints
        self._results: dict[tuple[Labels, Labels, str | None], list[tuple[Measurement, Spot]]] = defaultdict(list)
        for fact, spot in verified:
            self._results[arms.named(fact.arm), endpoints.labels(fact), fact.subgroup].append((fact, spot))

    def weigh(self, ratios: list[tuple[Comparison, Spot]]) -> Iterator[tuple[float, float]]:
        """For each ratio, how strongly the text, and all signs together, say that `arm` is the numerator."""
        pairs = [(self.arms.named(fact.arm), self.arms.named(fact.versus)) for fact, _ in ratios]
        texts = [
            self._wording(arm, versus, spot) - self._wording(versus, arm, spot) + self._from_results(fact, spot)
            for (fact, spot), (arm, versus) in zip(ratios, pairs, strict=True)
        ]
        # A paper that plainly puts the control first in one ratio may do so in all.
        plain = {pair for pair, text in zip(pairs, texts, strict=True) if text >= WORDING}
        for (arm, versus), text in zip(pairs, texts, strict=True):
            roles = (versus <= self.arms.controls) - (arm <= self.arms.controls)
            yield text, text if roles < 0 and (arm, versus) in plain else text + ROLES * roles

    def _wording(self, first: Labels, second: Labels, spot: Spot) -> float:
        sentence, result = spot
        lower = sentence.lower
        mentions = self.arms.mentions(sentence)
        named = [start for start, _, _ in _RATIO.find(lower[: result.start])] if mentions else []
        earlier = max(
            (other.end for other in sentence.results if other.end <= result.start and other.compares), default=0
        )
        opens = sentence.brackets.around(result.start)[0]
        start = max(earlier, opens if opens >= 0 else named[0] if named else result.start)
        beside = [m for m in mentions if start <= m.start < result.start]
        for a, b in pairwise(beside):
            stated = (a.labels, b.labels) == (first, second) and _AGAINST.fullmatch(lower, a.end, b.start)
            if stated and not any(a.end < r.start < result.start and not r.is_bare for r in sentence.results):
                return STATED
        if named and [m.labels for m in beside if m.start > named[-1]] == [first]:
            return -WORDING if is_reference(beside[-1], lower) else CLEAR_RESULTS
        if any(m.labels == second and is_reference(m, lower) for m in mentions):
            return WORDING
        return NAMED_FIRST if [m.labels for m in mentions[:2]] == [first, second] else 0

    def _from_results(self, fact: Comparison, spot: Spot) -> float:
        """The arm with the longer survival has the lower hazard; the one with more events has the higher."""
        ours, theirs = (self._nearest(fact, name, spot) for name in (fact.arm, fact.versus))
        if not (ours and theirs and isinstance(fact.value, float)) or fact.value == 1:
            return 0
        (a, unit), (b, _) = ours, theirs
        first, second = self._size(a), self._size(b)
        if (
            (a.statistic, a.timepoint) != (b.statistic, b.timepoint)
            or first is None
            or second is None
            or first == second
        ):
            return 0
        if fact.timepoint and a.timepoint and fact.timepoint != a.timepoint:
            return 0
        name = (a.endpoint or "").lower()
        good = (
            bool(self.endpoints.labels(a) & SURVIVAL or _GOOD_TO_HAVE.search(name))
            and "event" not in name.split("free")[-1]
        )
        if unit in TIME_UNITS or (good and a.statistic == "rate" and a.timepoint):
            if fact.measure == "OR":
                return 0
            above_one = first < second
        elif good and a.statistic != "count":
            return 0
        else:
            above_one = first > second
        bounded = isinstance(fact.low, float) and isinstance(fact.high, float)
        clear = not fact.low <= 1 <= fact.high if bounded else fact.p is not None and fact.p <= 0.05  # type: ignore[operator]
        # A risk ratio is the one rate over the other, however close they are.
        quotients = (first / second, second / first) if fact.measure == "RR" and first * second > 0 else ()
        exact = any(abs(quotient - fact.value) < 0.02 for quotient in quotients)
        weight = CLEAR_RESULTS if clear or exact or not 0.7 < fact.value < 1 / 0.7 else CLOSE_RESULTS
        return weight if above_one == (fact.value > 1) else -weight

    def _nearest(self, fact: Comparison, arm: str | None, spot: Spot) -> tuple[Measurement, str | None] | None:
        at = spot.sentence.offset + spot.result.start
        found = self._results.get((self.arms.named(arm), self.endpoints.labels(fact), fact.subgroup), [])[:50]
        near = [(m, s) for m, s in found if abs(s.sentence.index - spot.sentence.index) <= 1]
        near = [(m, s) for m, s in near if self._size(m) is not None]
        if not near:
            return None
        measurement, where = min(
            near,
            key=lambda pair: (
                pair[1].sentence is not spot.sentence,
                abs(pair[1].sentence.offset + pair[1].result.start - at),
            ),
        )
        return measurement, where.result.unit or unit_of(measurement.unit or "")

    def _size(self, fact: Measurement) -> float | None:
        if fact.value == "not_reached":
            return float("inf")
        if not isinstance(fact.value, float) or fact.statistic != "count":
            return fact.value if isinstance(fact.value, float) else None
        sizes = [self.arms.arms[index].n for index in self.arms.named(fact.arm) if isinstance(index, int)]
        total = fact.total or (sizes[0] if sizes else None)
        return fact.value / total if total else None
