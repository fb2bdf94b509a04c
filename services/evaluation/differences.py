"""The keys in which an extracted fact differs from a labelled one. Numbers must be equal, and names alike."""

from collections.abc import Iterator

from services.checks.facts import AdverseEvent, Comparison, Fact, Measurement, Outcome
from services.checks.naming.timepoints import lengths_in
from services.checks.slots import unit_of
from services.evaluation.names import Names

NUMBERS = ("value", "percent", "n", "low", "high", "p")
# The text may give these far from the number, or only imply them, so either side may leave them out.
_OPTIONAL = ("total", "ci_level", "interval", "statistic", "p_op", "serious", "related")


def differences(label: Fact, fact: Fact, qualifiers: str, names: Names) -> tuple[str, ...]:
    return (*_numbers(label, fact), *_groups(label, fact, qualifiers, names), *_subject(label, fact, qualifiers, names))


def number(fact: Fact, key: str) -> float | str | None:
    """The format has no place for a limit such as "<1%", and a count's `n` only repeats its value."""
    if key == "percent" and isinstance(fact, AdverseEvent) and fact.percent_op and fact.n is not None:
        return None
    if key == "n" and isinstance(fact, Measurement) and fact.statistic == "count" and fact.n == fact.value:
        return None
    value: float | str | None = fact.get(key)
    return value


def _numbers(label: Fact, fact: Fact) -> Iterator[str]:
    yield from (key for key in NUMBERS if number(label, key) != number(fact, key))
    for key in _OPTIONAL:
        both = label.get(key), fact.get(key)
        if None not in both and both[0] != both[1]:
            yield key
    if label.get("measure") != fact.get("measure"):
        yield "measure"
    units = label.get("unit"), fact.get("unit")
    if units[0] and units[1] and unit_of(units[0]) != unit_of(units[1]):
        yield "unit"


def _groups(label: Fact, fact: Fact, qualifiers: str, names: Names) -> Iterator[str]:
    fact = fact.model_copy(update={"subgroup": names.without_phase(fact.subgroup)})
    # Labels that list no historical control cannot name it as the reference.
    if isinstance(fact, Comparison) and fact.versus in names.unlabelled_controls and not label.get("versus"):
        fact = fact.model_copy(update={"versus": None})
    ways = [fact]
    # Where subgroups are compared within one arm, the format makes that arm their parent.
    if fact.arm and fact.get("versus_subgroup") and not label.arm and names.holds(label.subgroup or "", fact.arm):
        ways.append(fact.model_copy(update={"arm": None, "subgroup": f"{fact.arm} → {fact.subgroup}"}))
    # Only a ratio has a direction.
    if isinstance(fact, Comparison) and fact.measure not in ("HR", "OR", "RR"):
        if fact.versus:
            ways.append(fact.model_copy(update={"arm": fact.versus, "versus": fact.arm}))
        if fact.versus_subgroup:
            ways.append(fact.model_copy(update={"subgroup": fact.versus_subgroup, "versus_subgroup": fact.subgroup}))
    yield from min((list(_groups_one_way(label, way, qualifiers, names)) for way in ways), key=len)


def _groups_one_way(label: Fact, fact: Fact, qualifiers: str, names: Names) -> Iterator[str]:
    yield from (k for k in ("arm", "versus") if not names.same_arm(label.get(k), fact.get(k)))
    if not _same_or_filed_elsewhere("subgroup", label, fact, qualifiers, names):
        yield "subgroup"
    first, second = label.get("versus_subgroup"), fact.get("versus_subgroup")
    if first and second and not names.same("subgroup", first, second):
        yield "versus_subgroup"


def _subject(label: Fact, fact: Fact, qualifiers: str, names: Names) -> Iterator[str]:
    if isinstance(label, Outcome) and isinstance(fact, Outcome):
        if not names.same("endpoint", label.endpoint or "", fact.endpoint or ""):
            yield "endpoint"
        if not _same_time(label, fact, qualifiers, names):
            yield "timepoint"
    elif isinstance(label, AdverseEvent) and isinstance(fact, AdverseEvent):
        if not names.same("term", _term(label), _term(fact)) and not names.same(
            "term", label.term or "", fact.term or ""
        ):
            yield "term"
        if _grades(label) != _grades(fact):
            yield "grade"


def _same_time(label: Outcome, fact: Outcome, qualifiers: str, names: Names) -> bool:
    first, second = (lengths_in(each.timepoint or "") or lengths_in(each.endpoint or "") for each in (label, fact))
    if first and second:
        return bool(first & second)
    if label.timepoint and names.holds(fact.endpoint or "", label.timepoint, share=1):
        return True
    return _same_or_filed_elsewhere("timepoint", label, fact, qualifiers, names)


def _same_or_filed_elsewhere(key: str, label: Fact, fact: Fact, qualifiers: str, names: Names) -> bool:
    """What one side calls a subgroup or timepoint, the other may make part of the endpoint, or a variant."""
    first, second = getattr(label, key), getattr(fact, key)
    if first and second:
        # A label may give only the last level of "Part A → low dose".
        spellings = (second, f"{second} {qualifiers}", second if "→" in first else second.rpartition("→")[2])
        return any(names.same(key, first, spelling) for spelling in spellings)
    if first or second:
        other, more = (fact, qualifiers) if first else (label, "")
        elsewhere = (other.get(name) for name in ("endpoint", "term", "timepoint", "subgroup", "arm"))
        return names.holds(" ".join([more, *filter(None, elsewhere)]), first or second)
    return True


def _term(event: AdverseEvent) -> str:
    """Totals have several spellings: "any adverse event" with `serious` is "serious adverse events"."""
    return " ".join([event.term or "", "serious" * bool(event.serious), "death" * (event.grade_min == 5)])


def _grades(event: AdverseEvent) -> tuple[int, int]:
    if event.grade_min is None and any(word in (event.term or "").lower() for word in ("death", "mortality", "died")):
        return 5, 5
    return event.grade_min or 1, event.grade_max or 5
