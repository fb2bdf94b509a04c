"""Lays out hazard ratios on a log scale. Nothing is pooled: a row is one printed result."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

from services.exports.facts import Json

_TICKS = (0.1, 0.25, 0.5, 1, 2, 4, 10)
# The percentage of the width that is left free at each end.
_MARGIN = 4


@dataclass(frozen=True)
class Mark:
    """Places are percentages of the width. A bound is None where none is printed."""

    fact: Json
    at: float
    low: float | None
    high: float | None
    # Whether it reaches past the scale.
    is_cut: bool


class Forest:
    def __init__(self, ratios: Sequence[Json]) -> None:
        figures = [fact[key] for fact in ratios for key in ("value", "low", "high") if isinstance(fact.get(key), float)]
        self._least = max((tick for tick in _TICKS if tick <= min([0.5, *figures])), default=_TICKS[0])
        self._most = min((tick for tick in _TICKS if tick >= max([2, *figures])), default=_TICKS[-1])
        self.ticks = {tick: self._place(tick) for tick in _TICKS if self._least <= tick <= self._most}
        # The commonest endpoint first.
        self.by_endpoint: dict[str, list[Mark]] = {}
        for fact in ratios:
            self.by_endpoint.setdefault(fact.get("standardized_name") or fact["endpoint"], []).append(self._mark(fact))
        self.by_endpoint = dict(sorted(self.by_endpoint.items(), key=lambda group: -len(group[1])))

    def _mark(self, fact: Json) -> Mark:
        printed = {key: fact[key] for key in ("value", "low", "high") if isinstance(fact.get(key), float)}
        places = {key: self._place(figure) for key, figure in printed.items()}
        is_cut = not all(self._least <= figure <= self._most for figure in printed.values())
        return Mark(fact, places["value"], places.get("low"), places.get("high"), is_cut)

    def _place(self, ratio: float) -> float:
        share = log(min(max(ratio, self._least), self._most) / self._least) / log(self._most / self._least)
        return round(_MARGIN + share * (100 - 2 * _MARGIN), 2)
