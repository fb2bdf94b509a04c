"""Lines a series up with a list of names: "respectively", "A vs B (5 vs 4)", "higher with A (17% vs 12%)"."""

import re
from itertools import pairwise

from services.checks.naming import links
from services.checks.naming.mentions import EACH, UNKNOWN, Mention, is_reference, listed
from services.checks.reading.sentence import Sentence
from services.checks.reading.series import Series

# The name is one of a pair, and the other was not recognised.
_AFTER_SIBLING = re.compile(r"(?:\w (?:and|or)(?: the)? |/)$")
_FROM = re.compile(r"\bfrom (?:a (?:median|mean) of )?$")
_BEFORE_SIBLING = re.compile(r"(?: \w+)?(?: \(n ?= ?\d+\))? (?:and|or) |/")


def line_up(
    sentence: Sentence,
    series: Series,
    leading: list[Mention],
    trailing: list[Mention],
    inherited: list[Mention],
    order: list[Mention],
    groups: bool,
    certain: bool,
) -> list[Mention] | None:
    """A name for each member, or None. `certain` says that the series is known to go through this kind of name."""
    lower = sentence.lower
    leading, trailing, inherited = _telling(leading), _telling(trailing), _telling(inherited)
    contrast = groups and bool(series.places(2, True)) and (certain or bool(series.versus))
    if len(trailing) > 1 and (names := _spread(_last_list(trailing, lower), series, groups)):
        return names
    if contrast and len(trailing) == 1 and not _after_bracket(sentence, series, trailing[0]):
        if not series.versus and ("respective" in lower or _BEFORE_SIBLING.match(lower, trailing[0].end)):
            return None  # it heads a list whose other names were not read
        others = [m for m in leading if m.labels != trailing[0].labels]
        return _spread([others[-1] if others else _unknown(trailing[0]), trailing[0]], series, groups)
    for candidates in (_last_list(leading, lower), _distinct([m for m in leading if m.firm or groups])):
        if len(candidates) > 1 and (names := _spread(candidates, series, groups)):
            return _contrasted(sentence, series, names) if contrast and len(names) == 2 else names
    named = _distinct(leading + trailing)
    if certain and leading and trailing and not groups and len(series.results) == 2:
        # "[ORR] was 80%, and 16% had [progressive disease]"
        return None if series.versus or leading[-1].labels & trailing[0].labels else [leading[-1], trailing[0]]
    if contrast and len(named) == 1:
        return _with_one_name(sentence, series, named[0], order)
    if named or not (certain or (contrast and order and order[0].start >= 0)):
        return None
    if contrast and len(_distinct(inherited)) == 1 and not (len(order) > 1 and order[0].start >= 0):
        return _with_one_name(sentence, series, inherited[0], order)
    return _spread(order, series, groups) or _spread(_distinct(sorted(inherited)), series, groups)


def _telling(mentions: list[Mention]) -> list[Mention]:
    """Without those that speak of all the names at once: "both arms", or the "PD-L1" before "PD-L1 high"."""
    return [m for m in mentions if m.labels != EACH and not any(other.labels < m.labels for other in mentions)]


def _spread(names: list[Mention], series: Series, groups: bool) -> list[Mention] | None:
    places = series.places(len(names), groups) if len(names) > 1 else None
    return [names[place] for place in places] if places else None


def _contrasted(sentence: Sentence, series: Series, names: list[Mention]) -> list[Mention] | None:
    """Two groups named before their numbers come in that order, unless the wording says otherwise."""
    first, second = names
    agrees = links.first_agrees(sentence.lower[: series.start], series)
    if sentence.brackets.around(first.start) == sentence.brackets.around(series.start) != sentence.brackets.outermost:
        return names
    if is_reference(first, sentence.lower) and not is_reference(second, sentence.lower):
        # "Compared with B, A was higher": authors go either way, so only the sizes can tell.
        return None if agrees is None else [second, first] if agrees else names
    return None if agrees is False and is_reference(second, sentence.lower) else names


def _with_one_name(sentence: Sentence, series: Series, name: Mention, order: list[Mention]) -> list[Mention] | None:
    """The number that the wording speaks of is the named group's; the other one is not."""
    before = sentence.lower[: series.start]
    if _AFTER_SIBLING.search(sentence.lower, 0, name.start) or _BEFORE_SIBLING.match(sentence.lower, name.end):
        return None
    first = False if _FROM.search(before) else links.first_agrees(before, series)
    if first is None and name.start > series.end:
        first = links.first_agrees(sentence.lower[series.end : name.start], series)
    if first is None:
        # With no word of size, the named group comes first only if it has done so before.
        if not (len(order) == 2 and order[is_reference(name, sentence.lower)].labels == name.labels):
            return None
        first = True
    if is_reference(name, sentence.lower):
        first = not first
    other = name._replace(labels=frozenset({("not", name.labels)}))
    return _spread([name, other] if first else [other, name], series, True)


def _after_bracket(sentence: Sentence, series: Series, mention: Mention) -> bool:
    return sentence.brackets.around(series.start)[1] < mention.start


def _last_list(mentions: list[Mention], lower: str) -> list[Mention]:
    last = mentions[:1]
    for first, second in pairwise(mentions):
        last = [*last, second] if listed(first, second, lower) else [second]
    return last


def _distinct(mentions: list[Mention]) -> list[Mention]:
    return list({mention.labels: mention for mention in mentions}.values())


def _unknown(mention: Mention) -> Mention:
    return mention._replace(labels=UNKNOWN)
