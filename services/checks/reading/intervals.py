"""Finds the pairs of figures that bound a confidence interval or a range."""

import re
from typing import NamedTuple

from services.checks.reading import cues
from services.checks.reading.figures import Figure

_DASH = re.compile(r" *[-~] *\+?")
_TO = re.compile(r" *to *\+?")
_LISTED = re.compile(r" *(?:[,;:/]|and) *\+?")
_OPENS = re.compile(r"(?:[(\[]|^[,;:]) *\+?$")
_CLOSES = re.compile(r" *[)\];]")


class Interval(NamedTuple):
    low: Figure
    high: Figure
    kind: str | None  # CI, range or IQR, where the text says so right here
    level: float | str | None
    listed: bool  # one of several printed together, which belong to as many estimates


def read_intervals(figures: list[Figure], lower: str) -> dict[Figure, Interval]:
    """The intervals by their low bound. Their figures take the roles `low` and `high`."""
    intervals: dict[Figure, Interval] = {}
    for index, low in enumerate(figures):
        if low.role not in ("estimate", "ratio", "aside"):
            continue
        before = figures[index - 1] if index else None
        level = before.value if before and before.role == "level" and len(low.gap) < 35 else None
        kind = cues.interval_kind(low.gap[-45:]) or ("CI" if level and not low.gap.strip(" ,:=[(])") else None)
        high = figures[index + 1] if index + 1 < len(figures) else None
        if high and high.role != "level" and _bounds(low, high, kind, before, lower):
            listed = bool(before and before.role == "high" and not kind and cues.LIST.fullmatch(low.gap))
            low.role, high.role = "low", "high"
            intervals[low] = Interval(low, high, kind, level, listed)
        elif kind and len(low.values) == 3:
            # "CI 12,18" is two bounds with no space between them.
            low.role = "low"
            intervals[low] = Interval(low, low, kind, level, False)
    return intervals


def _bounds(low: Figure, high: Figure, kind: str | None, before: Figure | None, lower: str) -> bool:
    if len(high.gap) > 8 or high.role in ("p", "grade") or (low.role == "aside" and not kind):
        return False
    if _DASH.fullmatch(high.gap):
        # "It fell (32-27%)" is two results.
        falls = isinstance(low.value, float) and isinstance(high.value, float) and low.value > high.value >= 0
        after_level = before and before.role == "level"
        return bool(kind) or not (high.role == "timepoint" or (falls and high.unit and not after_level))
    if _TO.fullmatch(high.gap):
        follows = before and (before.role == "level" or (before.role == "high" and low.gap == " and "))
        return bool(kind or _OPENS.search(low.gap) or follows)
    if not _LISTED.fullmatch(high.gap):
        return False
    if kind:
        # "CL, 12/150" is a count of some group CL.
        return "/" not in high.gap or bool(before and before.role == "level")
    # "7.4 (5.6, 9.0)" has no cue, but the estimate lies between the two.
    if not (before and _OPENS.search(low.gap) and _CLOSES.match(lower, high.stop) and high.gap.strip() in ",;"):
        return False
    values = [value for value in (low.value, before.value, high.value) if isinstance(value, float)]
    return values == sorted(values) and before.role in ("estimate", "ratio") and high.unit in (None, before.unit)
